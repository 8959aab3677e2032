import io
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import swarmlab


def opened(page, address):
    page.goto(address)
    player = page.get_by_test_id("player").first
    expect(player).to_have_attribute("data-run", re.compile("."))
    return player


def scrub(player, frame):
    player.get_by_label("Scrub").fill(str(frame))
    expect(player).to_have_attribute("data-frame", str(frame))


def nudge(page, player, label, key="ArrowRight"):
    before = player.get_attribute("data-run")
    page.get_by_role("slider", name=label).press(key)
    expect(player).not_to_have_attribute("data-run", before)


def click_map(player, x, y):
    """At shares of the map, from its lower left corner."""
    area = player.evaluate("(root) => root.parentNode.swarmlabPlayer.view.views[0].map.area")
    spot = {"x": area["left"] + x * area["width"], "y": area["top"] + (1 - y) * area["height"]}
    player.get_by_role("img", name="The landscape").click(position=spot)


def click_points(page, *numbers, left=0):
    """On a chart, `left` pixels beside each point."""
    points = page.locator(".js-plotly-plot .scatterlayer .point")
    for box in [points.nth(number).bounding_box() for number in numbers]:
        page.mouse.move(box["x"] + box["width"] / 2 - left, box["y"] + box["height"] / 2)
        page.evaluate("new Promise((done) => setTimeout(done, 100))")  # Plotly looks under the pointer every 50 ms
        page.mouse.down()
        page.mouse.up()


def saved(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click()
    return Path(download.value.path()).read_bytes()


def test_every_page_opens_from_the_menu(page):
    opened(page, "")
    landmarks = {
        "Beetle": "Best value at the end",
        "Fish": "One run can be luck",
        "BP network": "ridge regression here",
        "Wavelet network": "The search chose",
        "Compare": "Final values of 30 seeds",
        "Predict": "Or try a sample",
        "Lessons": "counts and medians",
    }
    for name, landmark in landmarks.items():
        page.locator(".st-key-navigation").get_by_role("link", name=name).click()
        expect(page.get_by_text(landmark)).to_be_visible()
        expect(page.get_by_test_id("stException")).to_have_count(0)


@pytest.mark.parametrize(
    "address", ["", "Beetle", "Fish", "Lessons", "Compare?study=race", "Beetle?landscape=sine_ramp"]
)
def test_the_picture_moves_by_itself(page, address):
    player = opened(page, address)
    frame, picture = player.get_attribute("data-frame"), player.locator(".map").first.screenshot()
    expect(player).not_to_have_attribute("data-frame", frame)
    assert player.locator(".map").first.screenshot() != picture


@pytest.mark.parametrize(("address", "slider"), [("Beetle", "Eta"), ("Fish", "Visual")])
def test_a_slider_changes_the_run_and_the_url_and_keeps_the_place(page, address, slider):
    player = opened(page, address)
    scrub(player, 37)
    nudge(page, player, slider)
    expect(player).to_have_attribute("data-frame", "37")
    run = player.get_attribute("data-run")
    expect(opened(page, page.url)).to_have_attribute("data-run", run)


@pytest.mark.parametrize(("address", "slider"), [("BP_network", "Hidden nodes"), ("Wavelet_network", "Most nodes")])
def test_a_network_opens_trained_retrains_and_plays(page, address, slider):
    player = opened(page, address)
    expect(player).to_contain_text("Trained, with")
    nudge(page, player, slider, "ArrowLeft")
    player.get_by_label("Play").click()
    expect(player).to_contain_text("best candidate")


def test_space_and_the_arrows_control_playback(page):
    player = opened(page, "Beetle")
    page.keyboard.press("Space")
    expect(player.get_by_label("Play")).to_be_visible()
    frame = int(player.get_attribute("data-frame"))
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(player).to_have_attribute("data-frame", str(frame + 1))


def test_the_beetles_sentence_holds_the_engines_numbers(page):
    player = opened(page, "Beetle?landscape=sphere&step=4&x0=3,3")
    scrub(player, 0)
    left, right = swarmlab.landscape("sphere").search(swarmlab.BAS(step=4), x0=[3, 3]).trace.moves[1].smells
    better = "left" if left < right else "right"
    expect(player).to_contain_text(f"smells {left:.3g} and the right {right:.3g}; {better} is better, so it steps 4 ")


def test_clicking_a_fish_explains_it_and_clicking_the_map_releases_the_school(page):
    player = opened(page, "Fish?landscape=himmelblau&n_fish=5&visual=4")
    scrub(player, 0)
    trace = swarmlab.landscape("himmelblau").search(swarmlab.AFSA(n_fish=5, visual=4)).trace
    click_map(player, *(trace.positions[0, 3] + 5) / 10)
    expect(player).to_contain_text(f"Fish 4 sees {trace.moves[1].seen[3] or 'no'} other")
    click_map(player, 0.25, 0.5)
    expect(page).to_have_url(re.compile(r"x0=-2\.[45]\d*%2C-?0"))


@pytest.mark.parametrize("address", ["Beetle", "Fish"])
def test_the_picture_its_controls_and_the_main_sliders_fit_a_projector_and_a_phone(page, address):
    player = opened(page, address)
    for part in (player, page.get_by_test_id("stSlider").filter(has_text="Iterations")):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 768
    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollWidth <= 375")
    assert 300 < player.locator(".map").bounding_box()["width"] <= 375
    slider, figures = (page.get_by_test_id(name).first.bounding_box()["y"] for name in ("stSlider", "stMetric"))
    assert player.bounding_box()["y"] < slider < figures


def test_a_downloaded_run_plays_offline(page, tmp_path):
    opened(page, "Fish")
    page.get_by_role("tab", name="Download").click()
    assert Image.open(io.BytesIO(saved(page, "GIF for slides"))).n_frames > 50
    (tmp_path / "run.html").write_bytes(saved(page, "Offline player"))
    expect(opened(page, (tmp_path / "run.html").as_uri())).to_have_attribute("data-frame", re.compile("[1-9]"))


@pytest.mark.parametrize(
    ("grid", "first", "second"),
    [
        ("across_values=1,2,3&up_values=0.8,0.9", "step=3.0, eta=0.9", "step=1.0, eta=0.8"),
        ("across_values=1,2,3,4,5,6&up=none", "step=6.0", "step=1.0"),
    ],
)
def test_a_sweep_plays_the_cell_that_was_clicked_last(page, grid, first, second):
    opened(page, f"Compare?study=sweep&{grid}&seeds=2")
    click_points(page, 5)
    expect(page.get_by_text(f"swarmlab.BAS({first})")).to_be_visible()
    click_points(page, 3, 0)  # as quick as a double click
    expect(page.get_by_text(f"swarmlab.BAS({second})")).to_be_visible()
    click_points(page, 0)
    page.wait_for_timeout(1000)  # nothing should change, so there is nothing to wait for
    expect(page.get_by_text(f"swarmlab.BAS({second})")).to_be_visible()
    click_points(page, 5, left=45)
    expect(page.get_by_text(f"swarmlab.BAS({first})")).to_be_visible()


def test_a_slow_fit_waits_for_its_button_and_can_be_stopped(page):
    page.goto("BP_network?sample=concrete_strength&trainer=sgd&epochs=3000&weight_decay=0")
    page.get_by_role("button", name="Train (about").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_test_id("stMainBlockContainer").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Train (about")).to_be_visible()


def test_from_a_file_to_predictions_with_users_text_kept_as_text(page):
    header = "<b>x</b>,![](http://127.0.0.1:9/y.png)"
    rows = "\n".join([header, *(f"{x / 3},{x * x}" for x in range(30))]).encode()
    table = {"name": "*t*.csv", "mimeType": "text/csv", "buffer": rows}
    player = opened(page, "BP_network")
    before = player.get_attribute("data-run")
    page.locator("input[type=file]").first.set_input_files(table)
    expect(player).not_to_have_attribute("data-run", before)
    assert saved(page, "SVG").startswith(b"<?xml")
    page.get_by_role("tab", name="Download").click()
    assert b"&lt;b&gt;x" in saved(page, "Report")
    model = {"name": "m.json", "mimeType": "application/json", "buffer": saved(page, "Model")}
    page.get_by_role("link", name="Predict new rows").click()
    page.locator(".st-key-file-model input[type=file]").set_input_files(model)
    page.locator(".st-key-file-rows input[type=file]").set_input_files(table)
    expect(page.get_by_text("It predicts")).to_contain_text("![](http://127.0.0.1:9/y.png)")
    lines = saved(page, "Predictions").decode("utf-8-sig").splitlines()
    assert len(lines) == 31
    assert float(lines[11].split(",")[-1]) == pytest.approx(100, abs=2)
