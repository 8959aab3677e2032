"""Work that runs in other processes, at low priority, so that the server stays free to answer sliders.

There is a lane for each length of work, so that a long job never makes a short one wait.
"""

import os
import signal
import struct
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing, suppress
from multiprocessing.shared_memory import SharedMemory
from typing import Any

import psutil
from joblib.externals.loky import ProcessPoolExecutor

Work = Callable[..., Any]  # called with one argument, `progress=`
_NEWS = struct.Struct("f80s")  # the share done and the stage. They follow one byte, which asks the job to stop.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Stopped(Exception):
    """Nobody wants the job's result any more."""


class Lane:
    def __init__(self, workers: int, limit: float, imports: str) -> None:
        self.workers, self.imports = workers, imports
        self.limit = limit  # seconds of processor time: on a busy machine a job of low priority mostly waits
        self._pool: Any = None
        self._lock = threading.Lock()
        self._latest: weakref.WeakValueDictionary[str, Job] = weakref.WeakValueDictionary()

    def start(self, work: Work, owner: str | None = None) -> "Job | None":
        """None while an earlier job of `owner` is still in this lane: nobody gets more than one place in it."""
        with self._lock:
            if owner and (earlier := self._latest.get(owner)) and not earlier.future.done():
                return None
            board = SharedMemory(create=True, size=1 + _NEWS.size)
            try:
                future = self._submit(_perform, work, board.name, self.limit)
            except BrokenExecutor:  # a worker was killed, most likely for its memory
                self._pool = None
                future = self._submit(_perform, work, board.name, self.limit)
            job = Job(future, board)
            if owner:
                self._latest[owner] = job
            return job

    def warm_up(self) -> None:
        with self._lock:
            if self._pool is None:
                self._submit(int)

    def _submit(self, *call: Any) -> Future[Any]:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self.workers,
                timeout=1800,
                env=_ONE_THREAD,
                initializer=_settle_in,
                initargs=(self.imports, os.getpid()),
            )
            # The pool waits for its jobs at exit, in a hook that its first job registers and that `atexit` comes after.
            self._pool.submit(int)
            threading._register_atexit(self._pool.shutdown, kill_workers=True)  # type: ignore[attr-defined]
        return self._pool.submit(*call)


class Job:
    """A piece of work in a lane. It stops when `stop` is called, when it is forgotten, or when the server ends."""

    def __init__(self, future: Future[Any], board: SharedMemory) -> None:
        self.future, self._board = future, board
        self.stop = weakref.finalize(self, _ask_to_stop, board)
        future.add_done_callback(lambda _: board.unlink())

    def news(self) -> tuple[float, str]:
        share, stage = _NEWS.unpack_from(_bytes(self._board), 1)
        return min(max(share, 0.0), 1.0), stage.rstrip(b"\0").decode(errors="ignore") or "waiting for its turn"

    def result(self) -> Any:
        try:
            return self.future.result()
        except BrokenExecutor:
            raise ValueError(
                "The work ended suddenly, most likely for lack of memory. Try something smaller."
            ) from None


def _bytes(board: SharedMemory) -> Any:
    return board.buf


def _ask_to_stop(board: SharedMemory) -> None:
    _bytes(board)[0] = 1


def _settle_in(imports: str, server: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server then ends this one
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    threading.Thread(target=_end_with, args=(psutil.Process(server),), daemon=True).start()
    for module in imports.split():
        __import__(module)


def _end_with(server: psutil.Process) -> None:
    while server.is_running():
        time.sleep(1)
    os._exit(0)


def _perform(work: Work, board_name: str, limit: float) -> Any:
    deadline = time.process_time() + limit
    with closing(SharedMemory(board_name)) as board:

        def progress(share: float, stage: str) -> None:
            if _bytes(board)[0]:
                raise Stopped
            if time.process_time() > deadline:
                raise ValueError(
                    f"This was stopped after {limit:g} seconds of work, so that the server stays free for others. "
                    "Choose smaller settings, or use the command line, which has no limit."
                )
            _NEWS.pack_into(_bytes(board), 1, share, stage.encode())

        progress(0, "starting")
        return work(progress=progress)
