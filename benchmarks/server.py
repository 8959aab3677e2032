"""A dashboard on loopback, for the benchmarks that need one."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil


@contextmanager
def dashboard() -> Iterator[tuple[str, psutil.Process]]:
    """Its host and port, and its process."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "swarmlab", "--port", str(port)]
    server = subprocess.Popen(
        command, env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}, stdout=subprocess.DEVNULL
    )
    try:
        for _ in range(3000):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.02)
        yield f"127.0.0.1:{port}", psutil.Process(server.pid)
    finally:
        server.terminate()
        server.wait(30)


def family(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children(recursive=True)]
