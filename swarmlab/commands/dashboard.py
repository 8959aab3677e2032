"""`swarmlab`: serve the dashboard."""

import runpy
import sys
from argparse import Namespace

from swarmlab.paths import APP_FOLDER


def run(options: Namespace) -> None:
    if options.port is not None and not 0 < options.port < 65536:
        raise ValueError(f"--port must be between 1 and 65535, not {options.port}.")
    flags = ["--server.address", options.host]
    flags += ["--server.port", str(options.port)] * (options.port is not None)
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")
