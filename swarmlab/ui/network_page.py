"""The body of the BP and Wavelet network pages."""

from functools import partial

import streamlit as st

from swarmlab.data.samples import SAMPLES
from swarmlab.data.writing import as_csv
from swarmlab.figures.fit_charts import fit_charts, training_charts
from swarmlab.figures.fit_scene import assess_to_play
from swarmlab.figures.report import report
from swarmlab.networks.model_file import model_text
from swarmlab.networks.settings import WNN, NetworkSettings
from swarmlab.studies.assessment import Assessment
from swarmlab.studies.recipe import Recipe
from swarmlab.studies.training import assessment_seconds, train_alone
from swarmlab.ui import controls, display, jobs, recipe_controls, uploads
from swarmlab.ui.frame import PAGES, explained, how_it_works, plain
from swarmlab.ui.link import linked
from swarmlab.ui.table_picker import TablePicker


def show(kind: type[NetworkSettings], sample: str) -> None:
    with linked(kind.title, {"sample": sample}) as link:
        stage, side = st.columns([3.2, 1], gap="medium")
        with side.container(key="controls"):
            picker = TablePicker(link, stage.container(), sample)
            recipe = recipe_controls.choose(link, kind, picker.data)
            seed = controls.seed(link)
    if (data := picker.data) is None:
        return
    with stage:
        about = f"**{SAMPLES[picker.source].title}.** {SAMPLES[picker.source].hint}" if picker.public else ""
        st.container(key="headline").markdown(about or f"**{kind.title}** on {plain(picker.name)}")
        trained, seconds = None, assessment_seconds(data, recipe)
        quick = seconds <= jobs.QUICK_SECONDS  # then the picture does not wait for the network without the search
        with st.container(), explained():
            work = partial(assess_to_play, data, recipe, seed, whole=not quick)
            trained = jobs.result(
                kind.title, (data.digest, recipe, seed), work, seconds, verb="Train", public=picker.public
            )
        if trained is None:
            display.notes(data.notes)
            _command(picker, recipe, seed)
            return
        result, scene = trained
        st.session_state.setdefault("trained", {})[kind.title] = result.model
        display.player(scene)
        if quick and recipe.search:
            key, alone = (data.digest, recipe.network, seed), partial(train_alone, data, recipe, seed)
            result = result.beside(jobs.result(f"{kind.title} alone", key, alone, public=picker.public))
        with st.container(key="below"):
            _findings(result)
            _details(result, picker)


def _findings(result: Assessment) -> None:
    network, fit = result.recipe.network, result.fit
    chosen = ""
    if isinstance(network, WNN) and result.recipe.search and network.searches_nodes:
        chosen = f" The search chose **{fit.network.nodes} nodes** of at most {network.hidden}."
    st.markdown(f"**{plain(result.verdict[0])}** {plain(' '.join(result.verdict[1:]))}{chosen}")
    for note in fit.notes:
        st.warning(plain(note), icon=":material/info:")
    display.table(result.summary())
    st.caption(plain(result.heading) + " Another split can reverse a small difference: the Compare page repeats it.")
    display.notes(note for note in result.notes if note not in fit.notes)


def _details(result: Assessment, picker: TablePicker) -> None:
    label, tab = display.lazy_tabs("network", ["Fit", "Search and training", "Data", "Download", "How it works"])
    with tab:
        if label == "Fit":
            targets = result.model.targets
            display.charts(fit_charts(result, st.selectbox("Show", targets) if len(targets) > 1 else targets[0]))
            if result.forecast is not None:
                display.table(result.forecast)
        elif label == "Search and training":
            display.charts(training_charts(result))
        elif label == "Data" and picker.table:
            uploads.preview(picker.table)
        elif label == "Download":
            _downloads(result, picker)
        else:
            how_it_works(type(result.recipe.network).__name__.lower())


def _downloads(result: Assessment, picker: TablePicker) -> None:
    with st.container(horizontal=True):
        display.download("Model", "model.json", partial(model_text, result.model))
        display.download("Predictions", "predictions.csv", lambda: as_csv(result.predictions()))
        display.download("Report", "report.html", jobs.later(partial(report, result, picker.name)))
        if (forecast := result.forecast) is not None:
            display.download("Forecast", "forecast.csv", partial(as_csv, forecast))
        st.page_link(PAGES["Predict"], label="Predict new rows", icon=":material/arrow_forward:")
    _command(picker, result.recipe, result.seed)


def _command(picker: TablePicker, recipe: Recipe, seed: int) -> None:
    st.caption("The same on the command line:")
    display.command("fit", picker.name, *picker.arguments(), *recipe_controls.arguments(recipe), f"--seed={seed}")
