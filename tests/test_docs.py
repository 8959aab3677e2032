"""The docs' examples run, their links lead somewhere, and the exercises' answers are right."""

import re
import runpy
import shlex
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import swarmlab
from swarmlab.cli import main
from swarmlab.paths import APP_FOLDER
from swarmlab.studies.lessons import LESSONS
from swarmlab.studies.reliability import reliability
from swarmlab.ui.frame import PAGES

DOCS = {path: path.read_text(encoding="utf-8") for path in (APP_FOLDER / "README.md", *APP_FOLDER.glob("docs/*.md"))}
TEACHING = DOCS[APP_FOLDER / "docs" / "teaching.md"]


def blocks(path, language):
    return "".join(re.findall(f"```{language}\n(.*?)```", DOCS[path], re.DOTALL))


def commands(path):
    return [line for line in blocks(path, "sh").splitlines() if line.startswith("swarmlab ")]


def pages_with(examples):
    return pytest.mark.parametrize("path", sorted(filter(examples, DOCS)), ids=lambda path: path.name)


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame(np.random.default_rng(0).random((40, 2)), columns=["cement", "age"])
    table.to_csv("new.csv", index=False)
    table["strength"] = 30 * table["cement"] * np.sqrt(table["age"])
    table.to_csv("trial.csv", index=False)
    table.to_excel("trial.xlsx", sheet_name="2024", index=False)
    return tmp_path


@pages_with(lambda path: blocks(path, "python"))
def test_the_python_examples_run(path, readers_files, capsys):
    (readers_files / "example.py").write_text(blocks(path, "python"), encoding="utf-8")
    runpy.run_path("example.py")
    assert capsys.readouterr().out


@pages_with(commands)
def test_the_commands_run(path, readers_files):
    for command in commands(path):
        assert main(shlex.split(command)[1:]) == 0, command


@pages_with(lambda path: "](" in DOCS[path])
def test_links_lead_to_a_file_and_a_heading(path):
    for name, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", DOCS[path]):
        target = (path.parent / name).resolve()
        assert target.is_file(), name
        if anchor:
            headings = re.findall("^#+ (.*?)[?]?$", DOCS[target], re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(("page", "query"), re.findall(r"`/(\w+)\?(.*?)`", TEACHING))
def test_an_exercises_address_opens_with_nothing_ignored(page, query):
    app = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=120).switch_page(PAGES[page])
    app.query_params.update(dict(parse_qsl(query)))
    app.run()
    assert not [*app.exception, *app.error, *app.warning]


def test_the_counts_in_the_answers_are_the_engines():
    himmelblau, rastrigin = swarmlab.landscape("himmelblau"), swarmlab.landscape("rastrigin")
    beetles = [reliability(himmelblau, swarmlab.BAS(step=3, c=2, eta=eta)).successes for eta in (0.6, 0.9, 0.99)]
    assert "in {} seeds at 0.6, in all {} at 0.9, and in {} at 0.99".format(*beetles) in TEACHING
    schools = [swarmlab.AFSA(n_fish=40, visual=3.5, step=0.5, decay=0.98, crowding=crowding) for crowding in (0, 1)]
    loose, tight = (reliability(rastrigin, school).successes for school in schools)
    assert loose == 30 and 24 <= tight < 30  # a school's path can differ with the processor's rounding
    assert rastrigin.search("bas").nfev == 301
    assert 11_000 < rastrigin.search("afsa").nfev < 12_000
    assert f"has {len(LESSONS)} lessons" in TEACHING
