import io
import subprocess
import sys

import pandas as pd
import pytest

import swarmlab
from swarmlab.cli import main
from swarmlab.studies import trials


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


def test_fit_then_predict_gives_what_python_gives(run, tmp_path):
    status, out, _ = run(
        "fit tecator_meat_nir --target fat --target water --hidden 3 --eta 0.9 --seed 2 --out m.json --report r.html"
    )
    expected = swarmlab.fit(
        "tecator_meat_nir", swarmlab.BP(hidden=3), swarmlab.BAS(eta=0.9), 2, targets=["fat", "water"]
    )
    assert (status, out) == (0, f"{expected}\n")
    assert "ridge regression" in (tmp_path / "r.html").read_text(encoding="utf-8")
    rows = pd.read_csv(io.StringIO(run("predict m.json tecator_meat_nir")[1]))
    assert list(rows)[-2:] == ["predicted_fat", "predicted_water"]
    assert rows["predicted_fat"].tolist() == expected.model.predict("tecator_meat_nir")["predicted_fat"].tolist()


def test_a_file_in_another_encoding_is_named_and_then_read(run, tmp_path):
    lines = ["温度,=1+1", *(f"{x / 7},{x * x}" for x in range(20))]
    (tmp_path / "t.csv").write_bytes("\n".join(lines).encode("gbk"))
    assert "--encoding" in run("fit t.csv")[2]
    assert run("fit t.csv --encoding GBK --out m.json")[0] == 0
    assert run("predict m.json t.csv --encoding GBK")[1].startswith("温度,'=1+1,warning,predicted_=1+1\n")


def test_a_series_forecasts_past_its_end(run):
    run("fit sunspots_yearly --horizon 2 --search none --out m.json")
    forecast = pd.read_csv(io.StringIO(run("predict m.json sunspots_yearly --forecast")[1]))
    assert forecast["year"].tolist() == [2009, 2010]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fit nothing.csv", "Cannot open"),
        ("fit gasoline_nir --target octan", 'Did you mean "octane"'),
        ("fit gasoline_nir --eta 2", "eta must be"),
        ("fit gasoline_nir --visual 2", 'BAS has no setting "visual"'),
        ("fit gasoline_nir --seed -1", "seed must be"),
        ("fit gasoline_nir --out no/m.json", "no existing folder"),
        ("fit t.csv --predictions t.csv", "would destroy"),
        ("fit", "required"),
        ("predict none.json gasoline_nir", "could not be opened"),
        ("compare x+sinn(y)", 'Did you mean "sin"'),
        ("compare --method ants", "one of bas"),
        ("compare --eta 0.9", "--method bas:eta=0.9"),
        ("compare --sweep colour=1,2", "no setting"),
        ("compare --seeds 0", "--seeds must be"),
        ("--port 70000", "--port must be"),
    ],
)
def test_a_mistake_gives_one_line_and_a_failing_status(run, line, message):
    status, out, error = run(line)
    assert status != 0
    assert out == ""
    assert error.count("\n") == 1
    assert message in error


def test_compare_writes_the_runs_that_python_gives(run):
    status, out, _ = run(
        "compare ackley --dim 4 --shifted --method bas:eta=0.9,c=2 --method de --seeds 3 --max-evals 200 --out r.csv"
    )
    methods = {"bas:eta=0.9,c=2": swarmlab.BAS(eta=0.9, c=2), "de": "de"}
    expected = swarmlab.compare(methods, swarmlab.landscape("ackley", 4, shifted=True), range(3), 200)
    assert status == 0
    assert "Mann–Whitney" in out
    assert pd.read_csv("r.csv")["fun"].tolist() == expected["fun"].tolist()


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("compare sphere --sweep step=1,5 --sweep eta=0.5,0.9 --seeds 3 --max-evals 99", "3 fresh seeds"),
        ("compare --data gasoline_nir --sweep hidden=1,2 --folds 2", "10 test rows"),
        ("compare --data gasoline_nir --splits 2", "95% interval"),
    ],
)
def test_each_study_runs_and_concludes(run, line, phrase):
    assert phrase in run(line)[1]


def test_an_interrupted_study_prints_its_finished_runs(run, monkeypatch):
    finish = trials.SearchTrial.run

    def until_seed_two(trial, progress):
        if trial.seed == 2:
            raise KeyboardInterrupt
        return finish(trial, progress)

    monkeypatch.setattr(trials.SearchTrial, "run", until_seed_two)
    status, out, _ = run("compare --jobs 1")
    assert status == 130
    assert pd.read_csv(io.StringIO(out))["seed"].tolist() == [0, 1]


def test_a_dask_cluster_gives_the_same_results(run):
    from distributed import LocalCluster

    line = "compare --method bas --method afsa --seeds 4 --max-evals 200"
    with LocalCluster(
        n_workers=1, host="127.0.0.1", dashboard_address=None, worker_dashboard_address="127.0.0.1:0"
    ) as cluster:
        assert run(f"{line} --scheduler {cluster.scheduler_address}")[:2] == run(line)[:2]
        assert cluster.scheduler.n_tasks > 0


def test_help_and_searching_load_nothing_heavy():
    code = "import sys, swarmlab, swarmlab.cli; swarmlab.landscape('sphere').search('bas'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pandas", "sklearn", "streamlit", "plotly", "scipy.optimize"} & set(loaded)
