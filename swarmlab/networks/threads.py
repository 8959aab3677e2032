"""One BLAS thread while any fit runs: the matrices are small, and the rounding then does not depend on the cores."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
_fits = 0  # the limit holds for the whole process, so the first fit sets it and the last lifts it


@cache
def _controller() -> ThreadpoolController:
    import_module("scipy.linalg")  # it brings a BLAS of its own, which must be loaded to be found
    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    global _fits
    with _lock:
        if not _fits:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _fits += 1
    try:
        yield
    finally:
        with _lock:
            _fits -= 1
            if not _fits:
                _limit.close()
