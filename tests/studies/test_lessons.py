import numpy as np
import pytest
from scipy.stats import mannwhitneyu

from swarmlab.studies.lessons import LESSONS


@pytest.mark.parametrize("name", LESSONS)
def test_each_conclusion_holds_on_seeds_that_the_page_does_not_show(name):
    lesson = LESSONS[name]
    evidence = lesson.evidence(range(1000, 1150 if lesson.is_search else 1020))
    for measure, larger in lesson.shows.items():
        left, right = evidence[measure]
        if larger == "neither":
            assert 1 / 3 < np.median(left) / np.median(right) < 3, measure
        else:
            assert mannwhitneyu(left, right, alternative="greater" if larger == "left" else "less").pvalue < 0.01, (
                measure
            )


@pytest.mark.parametrize("name", LESSONS)
def test_the_run_that_a_lesson_opens_on_shows_its_conclusion(name):
    lesson = LESSONS[name]
    for measure, ((left,), (right,)) in lesson.evidence(range(lesson.seed, lesson.seed + 1)).items():
        assert lesson.shows[measure] in ("neither", "left" if left > right else "right" if right > left else ""), (
            measure
        )
