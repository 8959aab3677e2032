import numpy as np
import pandas as pd
import pytest

import swarmlab
from swarmlab import AFSA, BAS, BP, PSO, landscape, minimize
from swarmlab.data.splits import holdout
from swarmlab.studies.comparison import run_comparison
from swarmlab.studies.network_studies import does_search_help, sweep_network
from swarmlab.studies.recipe import Recipe
from swarmlab.studies.reliability import reliability
from swarmlab.studies.statistics import holm, paired_interval, rank_verdict
from swarmlab.studies.study import Runner
from swarmlab.studies.training import load_dataset

METHODS = {"beetle": BAS(), "fish": AFSA(), "=pso": PSO()}
LAND = landscape("rastrigin", 3, shifted=True)


def test_each_row_is_one_call_of_minimize_on_any_number_of_workers():
    runs = swarmlab.compare(METHODS, LAND, range(3, 7), 300)
    assert list(runs) == ["method", "seed", "fun", "nfev"]
    assert (runs["nfev"] == 300).all()
    for label, seed, fun, _ in runs.itertuples(index=False):
        assert minimize(LAND, LAND.bounds, METHODS[label], seed, max_evals=300).fun == fun
    pd.testing.assert_frame_equal(swarmlab.compare(METHODS, LAND, range(3, 7), 300, n_jobs=2), runs)


def test_an_interrupted_study_keeps_its_runs_and_goes_on(tmp_path):
    def interrupt(share, stage):
        if share > 0.55:
            raise KeyboardInterrupt

    journal = tmp_path / "runs.csv"
    with pytest.raises(KeyboardInterrupt):
        run_comparison(METHODS, LAND, range(4), 200, Runner(1, interrupt, journal))
    journal.write_bytes(journal.read_bytes() + b"fish,2,half a li")
    for left in (6, 0):
        runner = Runner(journal=journal)
        resumed = run_comparison(METHODS, LAND, range(4), 200, runner).runs
        assert len(runner.finished) == left
        pd.testing.assert_frame_equal(
            resumed, run_comparison(METHODS, LAND, range(4), 200, Runner()).runs, check_exact=True
        )


def test_a_journal_is_not_trusted_for_other_settings_and_another_file_is_not_touched(tmp_path):
    run_comparison({"a": BAS()}, LAND, range(2), 99, Runner(journal=tmp_path / "runs.csv"))
    runner = Runner(journal=tmp_path / "runs.csv")
    run_comparison({"a": BAS(c=2)}, LAND, range(2), 99, runner)
    assert len(runner.finished) == 2
    (tmp_path / "mine.csv").write_bytes(b"x,y\n1,2")
    with pytest.raises(ValueError, match="something other"):
        run_comparison(METHODS, LAND, range(2), 99, Runner(journal=tmp_path / "mine.csv"))
    assert (tmp_path / "mine.csv").read_bytes() == b"x,y\n1,2"


def test_the_summary_of_a_maximised_landscape_calls_the_largest_best():
    found = run_comparison({"fish": AFSA()}, landscape("sinc"), range(5), 60, Runner(), curves=True)
    row, values = found.summary().iloc[0], found.runs["fun"]
    assert (row["best"], row["worst"], row["standard deviation"]) == pytest.approx(
        (values.max(), values.min(), values.std())
    )
    assert found.by_method("curve")["fish"][:, -1].tolist() == values.tolist()


def test_a_run_that_finds_no_finite_value_is_the_worst_not_the_end():
    runs = swarmlab.compare({"timid": BAS(step=0.001)}, "log(x) + y", range(8), 30)
    assert np.isinf(runs["fun"]).any()
    assert np.isfinite(runs["fun"]).any()


def test_holms_correction_on_a_case_worked_by_hand():
    assert holm(np.array([0.04, 0.01, 0.03, 0.9])) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_the_verdict_tells_a_real_difference_from_luck():
    base = np.arange(30.0)
    verdict = rank_verdict({"slow": base + 40, "quick": base, "twin": base + 0.5})
    assert verdict.startswith("quick really does better than slow (")
    assert verdict.endswith("luck could explain its lead over twin.")
    assert "luck" in rank_verdict({"a": np.zeros(9), "b": np.zeros(9)})


def test_equal_methods_are_rarely_called_different():
    rng = np.random.default_rng(0)
    alarms = sum("really" in rank_verdict(dict(zip("abcd", rng.normal(size=(4, 20)), strict=True))) for _ in range(100))
    assert alarms <= 9


def test_the_paired_interval_is_students_and_widens_when_splits_overlap():
    assert paired_interval(np.array([1.0, 2, 3]), 0) == pytest.approx((2, 2 - 2.484, 2 + 2.484), abs=1e-3)
    assert paired_interval(np.array([1.0, 2, 3]), 1)[2] == pytest.approx(2 + 2 * 2.484, abs=1e-3)


def test_reliability_counts_the_seeds_that_reach_the_minimum():
    land = landscape("styblinski_tang")
    reached = sum(land.search(BAS(), seed).fun < -78.2323 for seed in range(30))
    assert 0 < reliability(land, BAS()).successes == reached < 30
    assert len(reliability(land, BAS(), seconds=0).curves) == 1


def test_a_sweep_measures_its_winner_again_on_fresh_seeds():
    land = landscape("sphere")
    found = swarmlab.sweep(BAS(), land, {"step": [0.001, 5], "eta": [0.5, 0.9, 1]}, range(5))
    assert found.summary().iloc[found.best, :2].tolist() == ["5", "0.9"]
    assert found.fresh_score == np.median([land.search(BAS(step=5, eta=0.9), seed).fun for seed in range(5, 10)])


def test_a_network_sweep_chooses_without_the_test_rows():
    x = np.random.default_rng(0).uniform(-3, 3, 60)
    frame, recipe = pd.DataFrame({"x": x, "y": np.sin(2 * x)}), Recipe(BP(), None)
    first = sweep_network(load_dataset(frame), recipe, {"hidden": [1, 6]})
    frame.loc[holdout(load_dataset(frame), 0).test, "y"] += 10
    second = sweep_network(load_dataset(frame), recipe, {"hidden": [1, 6]})
    assert first.best == 1
    assert first.scores.tolist() == second.scores.tolist()
    assert second.fresh_score == pytest.approx(10, abs=0.2)


def test_each_row_of_the_search_study_is_a_fit_with_that_seed():
    study = does_search_help(load_dataset("gasoline_nir"), Recipe(BP(), BAS()), repeats=3, runner=Runner(2))
    losses, alone = study.losses(), swarmlab.fit("gasoline_nir", seed=2).metrics.query("rows == 'test'")
    assert len(losses) == 5
    assert [losses[name][2] for name in alone["model"]] == pytest.approx(alone["RMSE"].tolist())
    difference = study.summary().set_index("method")["difference"]["BP with BAS"]
    assert difference == pytest.approx(np.mean(losses["BP with BAS"] - losses["BP alone"]))
