"""Whether a difference is real."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import scipy

from swarmlab.search.box import Array

LEVEL = 0.05


def holm(p: Array) -> Array:
    """p-values corrected for being several, by Holm's step-down method."""
    order = np.argsort(p)
    corrected = np.empty(len(p))
    corrected[order] = np.minimum(np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)), 1)
    return corrected


def rank_verdict(losses: Mapping[str, Array]) -> str:
    """One sentence on whether the method that ranks best really beats the others. Smaller losses are better.

    The leader is picked after seeing the data, so the correction counts every pair, not only the leader's.
    """
    if len(losses) < 2 or min(map(len, losses.values())) < 2:
        return "Telling a real difference from luck needs at least two methods and several seeds."
    pooled = np.sort(np.concatenate(list(losses.values())))
    ranks = {name: (pooled.searchsorted(v) + pooled.searchsorted(v, "right")) / 2 for name, v in losses.items()}
    leader = min(ranks, key=lambda name: ranks[name].mean())
    pairs = list(combinations(ranks, 2))
    raw = [scipy.stats.mannwhitneyu(ranks[a], ranks[b]).pvalue for a, b in pairs]
    corrected = dict(zip(map(frozenset, pairs), holm(np.nan_to_num(raw, nan=1)), strict=True))
    p = {name: corrected[frozenset((leader, name))] for name in ranks if name != leader}
    beaten = [name for name in p if p[name] < LEVEL and np.sign(ranks[leader][:, None] - ranks[name]).sum() < 0]
    level = [name for name in p if name not in beaten]
    luck, test = f"luck could explain its lead over {_joined(level)}", "Mann–Whitney test, Holm's correction"
    if not beaten:
        return f"{leader} ranks first, but {luck} ({test}, p ≥ {np.floor(100 * min(p.values())) / 100:.2f})."
    bound = np.ceil(1000 * max(p[name] for name in beaten)) / 1000
    return f"{leader} really does better than {_joined(beaten)} ({test}, p ≤ {bound:.3f}){f'; {luck}' * bool(level)}."


def paired_interval(differences: Array, test_over_train: float) -> tuple[float, float, float]:
    """The mean difference over repeated splits, and its 95% interval.

    Splits share rows, so the variance carries Nadeau and Bengio's correction: 1/n grows by test rows / training rows.
    """
    n, mean = len(differences), float(np.mean(differences))
    half = scipy.stats.t.ppf(1 - LEVEL / 2, n - 1) * np.std(differences, ddof=1) * np.sqrt(1 / n + test_over_train)
    return mean, mean - half, mean + half


def _joined(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
