import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a dashboard, served by SWARMLAB_COMMAND if that is set, as it is to test an installed copy."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    installed = os.environ.get("SWARMLAB_COMMAND")
    command = [installed] if installed else [sys.executable, "-m", "swarmlab"]
    server = subprocess.Popen(
        [*command, "--port", str(port)],
        cwd=tmp_path_factory.mktemp("elsewhere") if installed else None,
        env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"},
    )
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            break
        time.sleep(0.1)
    yield f"http://127.0.0.1:{port}/"
    server.terminate()
    server.wait(30)


@pytest.fixture
def page(browser, site):
    """A projector's screen. A test fails if its page throws an error or asks another host for anything."""
    page = browser.new_page(viewport={"width": 1366, "height": 768}, base_url=site)
    page.set_default_timeout(60_000)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.route(
        lambda url: url.startswith("http") and not url.startswith(site),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert not faults
