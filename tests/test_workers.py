import os
import subprocess
import sys
import time

import pytest

from swarmlab.workers import Lane, Stopped


def closures():
    """Made in a function, so that they are sent to a worker whole, not by the name of this module."""

    def endless(progress):
        while True:
            progress(0.5, "half way")

    def held_up(progress):
        time.sleep(0.5)
        progress(1, "done")
        return 42

    return endless, held_up, lambda progress: 42, lambda progress: os._exit(1)


ENDLESS, HELD_UP, ANSWER, CRASH = closures()


def test_a_job_reports_can_be_stopped_and_holds_its_owners_only_place():
    lane = Lane(1, 60, "")
    job = lane.start(ENDLESS, "pupil")
    while job.news() != (0.5, "half way"):
        assert not job.future.done()
        time.sleep(0.01)
    assert lane.start(ANSWER, "pupil") is None
    waiting = lane.start(ANSWER, "another pupil")
    job.stop()
    with pytest.raises(Stopped):
        job.result()
    assert waiting.result() == 42


def test_a_job_that_is_forgotten_or_too_long_or_crashes_frees_its_lane():
    lane = Lane(1, 0.3, "")
    with pytest.raises(Stopped):
        lane.start(ENDLESS).future.result()
    with pytest.raises(ValueError, match=r"stopped after 0\.3 seconds"):
        lane.start(ENDLESS).result()
    with pytest.raises(ValueError, match="ended suddenly"):
        lane.start(CRASH).result()
    assert lane.start(ANSWER).result() == 42


def test_time_spent_waiting_for_the_processor_does_not_count_against_a_job():
    assert Lane(1, 0.3, "").start(HELD_UP).result() == 42


def test_a_program_ends_without_waiting_for_its_jobs():
    program = (
        "import time; from swarmlab.workers import Lane\n"
        "job = Lane(1, 600, '').start(lambda progress: time.sleep(600))\n"
        "while job.news()[1] != 'starting': time.sleep(0.01)"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120, check=True)
    assert b"Traceback" not in ended.stderr
