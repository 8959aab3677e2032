"""Single steps worked by hand, with the dice loaded."""

from types import SimpleNamespace

import numpy as np
import pytest

from swarmlab import AFSA, BAS, BSAS, BSO, PSO, MomentumBAS, landscape
from swarmlab.search.afsa import FALL_BACK, FOLLOW, FORAGE, SWARM
from swarmlab.search.box import Box
from swarmlab.search.objective import Objective, Problem


def moves(method, x, f=lambda x: (x * x).sum(axis=1)):
    """Every heading is (0.6, 0.8), every try lies at (−0.5, 0) visuals, and every stride is half a step."""
    x = np.array(x, dtype=float)
    box = Box([(-20, 20)] * 2)
    objective = Objective(Problem(f, box, True, False), 100, None)
    chance = SimpleNamespace(
        box=box,
        directions=lambda n: np.tile([0.6, 0.8], (n, 1)),
        offsets=lambda n: np.tile([-0.5, 0], (n, 1)),
        rng=SimpleNamespace(random=lambda n: np.full(n, 0.5)),
    )
    return method.moves(objective, chance, x, objective(x)), objective


def test_one_beetle_step():
    walk, objective = moves(BAS(step=2, c=2, eta=0.5), [[3, 4]])
    move = next(walk)
    np.testing.assert_allclose(move.antennae, [[3.3, 4.4], [2.7, 3.6]])
    np.testing.assert_allclose(move.smells, [5.5**2, 4.5**2])
    np.testing.assert_allclose(move.positions, [[1.8, 2.4]])
    assert objective.nfev == 4
    assert next(walk).step == 1


def test_the_beetle_steps_even_uphill_and_its_step_shrinks_to_the_floor():
    walk, _ = moves(BAS(step=15, eta=0.5, min_step=1), [[3, 4]])
    assert next(walk).values == pytest.approx([100])
    assert [next(walk).step for _ in range(3)] == [8, 4.5, 2.75]


def test_the_choosy_beetle_stays_and_shrinks_its_step_only_after_a_failure():
    walk, _ = moves(BSAS(step=16, eta=0.5), [[3, 4]])
    first, second, third = next(walk), next(walk), next(walk)
    assert (first.values[0], second.values[0]) == pytest.approx((25, 9))
    assert (first.step, second.step, third.step) == (16, 8, 8)


def test_momentum_carries_the_last_move_on():
    walk, _ = moves(MomentumBAS(step=1, eta=1), [[3, 4]])
    assert [next(walk).values[0] for _ in range(2)] == pytest.approx([4**2, (4 - 1.7) ** 2])


def test_bso_without_antennae_is_pso():
    land = landscape("ackley")
    assert np.array_equal(land.search(BSO(blend=1)).trace.positions, land.search(PSO()).trace.positions)


def test_one_step_of_a_school():
    school = [[0, 1], [0, 3], [10, 0], [-10, 0]]
    swim, objective = moves(AFSA(n_fish=4, visual=4, step=2, try_number=1, decay=0.5), school)
    move = next(swim)
    # Fish 0 is the best and stays; 1 sees it and follows; 2 tastes (8, 0), which is better; 3 tastes (−12, 0).
    assert move.behaviour.tolist() == [FALL_BACK, FOLLOW, FORAGE, FALL_BACK]
    assert move.seen.tolist() == [1, 1, 0, 0]
    np.testing.assert_allclose(move.targets, [[0, 1], [0, 1], [8, 0], [0, 1]])
    np.testing.assert_allclose(move.positions, [[0, 1], [0, 2], [9, 0], [-10 + 10 / 101**0.5, 1 / 101**0.5]])
    assert objective.nfev == 4 + 2 + 3 + 5  # the start, two centres, three tries, and four moves with one tried twice
    assert (next(swim).visual, next(swim).step) == (2, 0.5)


def test_a_fish_that_may_follow_or_swarm_keeps_the_better_move():
    move = next(moves(AFSA(n_fish=3, visual=9, step=20, crowding=1), [[0, 3], [1, 0], [-2, 0]])[0])
    assert move.behaviour[0] == SWARM
    np.testing.assert_allclose(move.positions[0], [-0.5, 0])  # it stops at the centre, which beats the leader's 1


def test_a_crowded_fish_forages_and_a_standard_one_then_wanders():
    move = next(moves(AFSA(n_fish=2, visual=4, step=2, crowding=0.5, modified=False), [[0, 1], [0, 3]])[0])
    assert move.crowded.all()
    assert move.tried.tolist() == [5, 5]
    np.testing.assert_allclose(move.positions, [[-1, 1], [-1, 3]])
