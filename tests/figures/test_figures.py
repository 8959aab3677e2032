import io
import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from PIL import Image

import swarmlab
from swarmlab import AFSA, BAS, landscape
from swarmlab.figures import relief
from swarmlab.figures.exports import as_gif, as_html, as_table
from swarmlab.figures.fit_charts import fit_charts, training_charts
from swarmlab.figures.paper import image
from swarmlab.figures.run import Run
from swarmlab.figures.screen import figure, surface
from swarmlab.figures.study_charts import convergence_chart, outcome_chart, sweep_chart
from swarmlab.search import METHODS
from swarmlab.studies.comparison import run_comparison
from swarmlab.studies.study import Runner

HOSTILE = "<b>$x$ ![](x)</b>"


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("subject", ["himmelblau", "sine_ramp", "log(x) + y^2"])
def test_a_scene_puts_every_agent_where_the_trace_does(name, subject):
    run = Run(landscape(subject), METHODS[name](iterations=6), seed=4)
    result = run.result()
    scene, box = run.scene(result), run.land.box
    shares = (scene["runs"][0]["positions"] + scene["anchor"])[..., : box.dim]
    np.testing.assert_allclose(box.low + shares * box.ranges, result.trace.positions, atol=1e-5)
    assert Image.open(io.BytesIO(as_gif(run))).n_frames == 7


def test_the_numbers_in_a_fishs_story_are_true():
    run = Run(landscape("rastrigin"), AFSA(iterations=15, visual=2, step=0.5, try_number=9))
    result = run.result()
    drawn, positions = run.scene(result)["runs"][0], result.trace.positions[:-1]
    numbers, visual = drawn["numbers"], drawn["lengths"]["visual"][:, None, None]
    apart = np.linalg.norm(positions[:, :, None] - positions[:, None], axis=3)
    assert np.array_equal(numbers["seen"], (apart <= visual).sum(axis=2) - 1)
    np.testing.assert_allclose(numbers["value"][:-1], run.land(positions))
    targets = result.x + drawn["targets"] * 10.24
    np.testing.assert_allclose(numbers["target"], run.land(targets), atol=1e-3)
    move, fish = (drawn["behaviour"] == 2).nonzero()
    food = positions[move, fish] + drawn["tries"][move, fish, numbers["tried"][move, fish] - 1] / 127 * visual[move, 0]
    np.testing.assert_allclose(food, targets[move, fish], atol=0.01)


def test_the_undefined_part_of_a_map_is_blank():
    shades = relief.window(landscape("log(x) + y"), np.zeros(2), 1, 10)["shades"].reshape(10, 10)
    assert (shades == relief.UNDEFINED).all(axis=0).tolist() == [True] * 5 + [False] * 5


@pytest.mark.parametrize(
    "run",
    [
        Run(landscape("ackley"), BAS(eta=0.9), 3, (1.5, -2.0)),
        Run(landscape("x*sin(y)", bounds=[(0, 2), (-1, 4)], maximize=True), AFSA(modified=False), 1, None, 500),
    ],
)
def test_the_exported_python_and_csv_give_the_same_numbers(run):
    scope, result = {}, run.result()
    exec(run.code(), scope)
    assert np.array_equal(scope["result"].trace.positions, result.trace.positions)
    table = pd.read_csv(io.StringIO(as_table(run)))
    assert np.array_equal(table[["x", "y"]], result.trace.positions.reshape(-1, 2))
    assert go.Figure(surface(run)).data[-1].z[0] == result.fun


def test_the_offline_player_names_no_other_host():
    assert "http" not in as_html(Run(landscape("sphere"), BAS())).split("atob(")[0]


def test_a_result_plays_in_a_notebook_only_where_it_can_be_drawn():
    assert "<iframe" in swarmlab.minimize(lambda x: x @ x, [(-1, 1)] * 2, BAS())._repr_html_()
    assert landscape("sphere", 3).search(BAS())._repr_html_() is None


@pytest.fixture(scope="module")
def hostile():
    x = np.random.default_rng(0).uniform(-3, 3, 40)
    return swarmlab.fit(pd.DataFrame({"<script>": x, HOSTILE: np.sin(x)}), "wnn")


def test_users_text_stays_text_on_screen_on_paper_and_in_the_report(hostile):
    chart = fit_charts(hostile, HOSTILE)["fit"]
    assert "<" not in json.dumps(figure(chart).to_dict()["layout"]["yaxis"])
    assert HOSTILE in "".join(ElementTree.fromstring(image(chart, "svg")).itertext())
    page = swarmlab.report(hostile, "<i>.csv")
    assert not any(tag in page for tag in ("<b>", "<script>", "<i>"))
    assert "&lt;b&gt;" in page


def test_the_overlay_holds_the_actual_values_and_both_networks(hostile):
    table = fit_charts(hostile, HOSTILE)["fit"].table()
    assert table["series"].unique().tolist() == ["actual", "WNN with AFSA", "WNN alone"]
    actual = table[table["series"] == "actual"]
    np.testing.assert_allclose(actual[HOSTILE], np.sin(actual["<script>"]))


def test_every_kind_of_chart_is_valid_plotly_and_prints_at_full_size(hostile):
    found = run_comparison({"a": BAS(), "b": AFSA()}, landscape("sphere"), range(3), 99, Runner(), curves=True)
    grids = ({"eta": [0.8, 0.9]}, {"eta": [0.8, 0.9], "c": [1, 5]})
    series = swarmlab.fit("sunspots_yearly", search=None, horizon=2)
    charts = [convergence_chart(found), outcome_chart(found), *training_charts(hostile).values()]
    charts += [sweep_chart(swarmlab.sweep(BAS(), found.land, grid, range(2))) for grid in grids]
    for chart in [*charts, *fit_charts(series, "sunspots").values()]:
        assert go.Figure(figure(chart).to_dict()).data
        assert Image.open(io.BytesIO(image(chart, "png"))).width == 1890
        assert len(chart.table())
