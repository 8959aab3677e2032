import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, max_examples=20, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

MAIN = sys.modules["__main__"]


@pytest.fixture(autouse=True)
def real_main_module():
    """AppTest leaves its page as `__main__`, which a process spawned by a later test would run again."""
    sys.modules["__main__"] = MAIN


@pytest.fixture
def rng():
    """A generator of the test's own, so that its data do not depend on which tests ran before it."""
    return np.random.default_rng(0)
