"""The piecewise test function of the AFSA-WNN paper."""

import numpy as np

from swarmlab.search.box import Array


def piecewise(x: Array) -> Array:
    """Two straight pieces and a damped wave, on [−10, 10]."""
    wave = 10 * np.exp(-0.05 * x - 0.5) * np.sin((0.03 * x + 0.7) * x)
    return np.select([x < -2, x < 0], [-2.186 * x - 12.864, 4.246 * x], wave)
