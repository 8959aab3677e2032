"""The pages through AppTest, which runs their Python but no JavaScript."""

import pytest
from streamlit.testing.v1 import AppTest

import swarmlab
from swarmlab.networks.model_file import model_text
from swarmlab.paths import APP_FOLDER
from swarmlab.studies.lessons import LESSONS
from swarmlab.ui.compare_page import STUDIES
from swarmlab.ui.frame import PAGES, plain

CSV = "\n".join(["n;![](x);=1+1", *(f"{i};{i * 7 % 31},5;{(i * 7 % 31) ** 2}" for i in range(31))]).encode()


def visit(page, **query):
    app = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=120).switch_page(PAGES[page])
    app.query_params.update({name: str(value) for name, value in query.items()})
    return fine(app.run())


def fine(app):
    assert not app.exception
    return app


def clean(app):
    assert not [each.value for each in (*app.exception, *app.error)]
    return app


def words(app):
    return " ".join(each.value for each in (*app.markdown, *app.caption))


def players(app):
    return [each.proto.bytes for each in app.get("bidi_component")]


def press(app, label):
    return fine(next(button for button in app.button if button.label.startswith(label)).click().run())


def upload(app, role, name, content):
    return fine(app.file_uploader(f"file {role}").set_value((name, content, "application/octet-stream")).run())


@pytest.mark.parametrize("page", PAGES)
def test_each_page_opens_with_no_error_or_note(page):
    app = clean(visit(page))
    assert not app.warning
    assert len(players(app)) == (page not in ("Compare", "Predict"))


def test_a_link_gives_the_run_that_python_gives():
    app = visit("Beetle", landscape="x^2 + sin(3y)", bounds="-1,2;0,pi", maximize="true", eta=0.9, seed=3, x0="1,1")
    land = swarmlab.landscape("x^2 + sin(3y)", bounds=[(-1, 2), (0, 3.141592653589793)], maximize=True)
    assert app.metric[0].value == f"{land.search(swarmlab.BAS(eta=0.9), 3, x0=[1, 1]).fun:.6g}"


def test_the_url_after_changes_reproduces_the_run():
    app = visit("Fish")
    app.slider("n_fish").set_value(17).run()
    app.selectbox("landscape").set_value("schwefel").run()
    query = {name: value if isinstance(value, str) else value[0] for name, value in app.query_params.items()}
    assert query["visual"] == "342"  # it kept its share of the box: 3.5 of 10.24, now of 1,000
    assert players(visit("Fish", **query)) == players(app)


def test_bad_values_in_a_link_are_ignored_with_a_note():
    app = clean(
        visit("Fish", landscape="__import__('os')", n_fish=10**9, visual="nan", x0="99,99", colour="red", seed=4)
    )
    assert all(name in app.warning[0].value for name in ("landscape", "n_fish", "visual", "x0", "colour"))
    assert players(app) == players(visit("Fish", seed=4))


def test_exact_values_can_be_typed_and_reset():
    app = visit("Fish")
    opening = players(app)
    app.toggle("typing").set_value(True).run()
    app.text_input("crowding typed").set_value("0.6180339").run()
    app.text_input("try_number typed").set_value("many").run()
    assert "whole number" in app.toast[0].value
    assert "crowding=0.6180339" in str(app.query_params).replace("': '", "=").replace("': ['", "=")
    assert players(press(app, "Reset")) == opening


def test_a_typo_is_pointed_at_while_the_last_formula_keeps_playing():
    app = visit("Beetle", landscape="x^2")
    before = players(app)
    fine(app.text_input("formula").set_value("x + cso(x)").run())
    assert "cos" in app.error[0].value
    assert app.code[0].value.endswith("\n    ^")
    assert players(app) == before


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("Beetle", {"method": "bas"}),
        ("Beetle", {"method": "bso", "landscape": "sine_ramp"}),
        ("Fish", {"landscape": "easom"}),
        ("BP network", {"sample": "piecewise", "trainer": "gd"}),
        ("Wavelet network", {"sample": "piecewise", "trainer": "gd", "iterations": 3}),
    ],
)
def test_both_ends_of_every_slider_give_a_picture(page, query):
    app = visit(page, **query)
    ends = {
        slider.key.removesuffix(" stepped"): (slider.options[0], slider.options[-1]) for slider in app.select_slider
    }
    ends |= {slider.key: (slider.min, slider.max) for slider in app.slider}
    for name, pair in ends.items():
        for end in pair:
            app.query_params = query | {name: str(end).replace(",", "").removesuffix(".0")}
            clean(app.run())
            assert not any("Ignored" in note.value for note in app.warning)
            assert players(app) or players(press(app, "Train")), name
            assert "nan" not in words(app).lower().split()


@pytest.mark.parametrize(
    ("page", "tabs", "labels"),
    [
        ("Beetle", "Beetle", ["3-D view", "How it works", "Download"]),
        ("Wavelet network", "network", ["Search and training", "Data", "Download", "How it works"]),
    ],
)
def test_each_tab_has_content(page, tabs, labels):
    app = visit(page)
    for label in labels:
        app.session_state[f"tabs {tabs}"] = label
        assert next(tab for tab in clean(app.run()).tabs if tab.label == label).children


def test_a_network_page_shows_the_metrics_that_python_gives():
    shown = visit("BP network", sample="wine_cultivar", hidden=4, seed=2).dataframe[0].value
    assert shown.equals(swarmlab.fit("wine_cultivar", swarmlab.BP(hidden=4), seed=2).summary())


def test_one_click_gives_the_published_settings_and_their_caveat():
    app = press(visit("BP network"), "Published")
    app = app if players(app) else press(app, "Train")
    assert "301 candidates" in app.warning[0].value
    assert app.dataframe[0].value.equals(swarmlab.fit("gasoline_nir", *swarmlab.BP.published()).summary())


def test_an_upload_survives_sliders_and_other_pages_and_is_private():
    app = clean(upload(visit("BP network"), "data", "*mine*.csv", CSV))
    assert app.dataframe[0].value.iloc[1].tolist() == [1, 7.5, 49]
    assert "row numbers" in words(app)
    trained = players(clean(app.slider("hidden").set_value(3).run()))
    query = dict(app.query_params)
    assert "1+1" not in str(query)
    app.switch_page(PAGES["Beetle"]).run()
    assert players(clean(app.switch_page(PAGES["BP network"]).run())) == trained
    stranger = visit("BP network", sample="upload", hidden=3)
    assert not players(stranger)
    assert not stranger.dataframe


def test_a_file_that_does_not_decode_offers_the_encodings():
    app = upload(visit("BP network"), "data", "t.csv", CSV.decode().replace("n;", "温度;").encode("gbk"))
    assert "encoding" in app.error[0].value
    assert "温度" in clean(app.selectbox("encoding of data").set_value("GBK").run()).dataframe[0].value


def test_a_saved_model_predicts_uploaded_rows(tmp_path):
    (tmp_path / "t.csv").write_bytes(CSV)
    model = swarmlab.fit(tmp_path / "t.csv").model
    app = upload(upload(visit("Predict"), "model", "m.json", model_text(model).encode()), "rows", "t.csv", CSV)
    assert clean(app).dataframe[1].value["predicted_=1+1"].equals(model.predict(tmp_path / "t.csv")["predicted_=1+1"])
    assert "damaged" in upload(app, "model", "m.json", b"{").error[0].value


@pytest.mark.parametrize("study", STUDIES)
def test_each_study_reaches_a_conclusion(study):
    app = clean(visit("Compare", study=study, splits=2, folds=2, seeds=3))
    app = clean(press(app, "Run the study")) if any("Run the study" in b.label for b in app.button) else app
    assert players(app) if study == "race" else app.get("plotly_chart")


def test_a_study_too_large_for_the_page_gets_its_time_and_its_command():
    app = visit("Compare", landscape="ackley", dim=50, max_evals=200_000, seeds=200, methods="bas,de")
    assert "would take about" in app.error[0].value
    assert app.code[0].value == (
        "swarmlab compare --out=runs.csv --method=bas --method=de --max-evals=200000 --seeds=200 "
        "--dim=50 --shifted ackley"
    )


@pytest.mark.parametrize("name", LESSONS)
def test_a_lessons_link_opens_on_the_full_page_with_nothing_ignored(name):
    lesson = LESSONS[name]
    app = clean(visit(lesson.page, **lesson.link(1)))
    assert not any("Ignored" in note.value for note in app.warning)
    assert players(app)


def test_next_leads_through_the_lessons():
    app = clean(press(visit("Lessons", lesson="fish-modified"), "Next"))
    assert app.subheader[0].value == LESSONS["bp-few-nodes"].question
    assert len(players(app)) == 2


def test_only_ordinary_words_reach_markdown_unguarded():
    assert plain('It has "octane" (row 14), -0.5.') == 'It has "octane" (row 14), -0.5.'
    assert plain("![](x) a`b :red[c] www.x.org\n# d") == "` ![](x) ` `` a`b `` ` :red[c] ` ` www.x.org ` ` # ` d"
