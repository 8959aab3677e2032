"""In Chromium at 1366×768: the cold start, the time from a slider to the new picture, and the frame rate."""

import shutil
import statistics
import time
from typing import Any

from playwright.sync_api import sync_playwright
from report import table
from server import dashboard, family

CASES = {
    "Beetle, as it opens": ("Beetle", "Eta"),
    "Fish, as it opens": ("Fish", "Crowding"),
    "Fish, library defaults": ("Fish?landscape=rastrigin", "Crowding"),
    "Fish, 200 of them": ("Fish?landscape=rastrigin&n_fish=200", "Crowding"),
    "BP network on gasoline": ("BP_network", "Hidden nodes"),
    "Wavelet network on the piecewise function": ("Wavelet_network", "Most nodes"),
}
MOVES = 15

# Resolves on the animation frame after the player has drawn a new run, with the time since the mouse was released.
WATCH = """(player) => { window.drawn = new Promise((resolve) => {
  let released;
  addEventListener("pointerup", () => (released = performance.now()), { once: true, capture: true });
  new MutationObserver(() => requestAnimationFrame(() => resolve(performance.now() - released)))
    .observe(player, { attributeFilter: ["data-run"] });
}); }"""
FRAMES = """() => new Promise((resolve) => {
  const began = performance.now();
  let frames = 0;
  const count = (now) => (now - began < 5000 ? (frames++, requestAnimationFrame(count)) : resolve(frames / 5));
  requestAnimationFrame(count);
})"""


def at_rest(page: Any) -> None:
    page.wait_for_timeout(300)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.wait_for_timeout(700)


def slider_times(page: Any, label: str) -> list[float]:
    box = page.get_by_test_id("stSlider").filter(has_text=label).first.bounding_box()
    times = []
    for move in range(MOVES):
        at_rest(page)
        page.get_by_test_id("player").evaluate(WATCH)
        share = 0.1 + 0.027 * (move * 7 % MOVES) + 0.42 * (move % 2)  # a new value each time, far from the last
        page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] - 19)
        times.append(page.evaluate("Promise.race([window.drawn, new Promise((_, fail) => setTimeout(fail, 9000))])"))
    return times


def measure(page: Any, host: str, server: Any, name: str) -> list[Any]:
    address, label = CASES[name]
    page.goto(f"http://{host}/{address}")
    page.wait_for_selector("[data-run]")
    times = slider_times(page, label)
    at_rest(page)

    def busy() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in family(server))

    before, rate = busy(), page.evaluate(FRAMES)
    return [name, round(statistics.median(times)), round(max(times)), round(rate), f"{(busy() - before) / 5:.1%}"]


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        began = time.perf_counter()
        with dashboard() as (host, server):
            page.goto(f"http://{host}")
            while not page.locator("[data-frame]:not([data-frame='0'])").count() and time.perf_counter() < began + 60:
                page.wait_for_timeout(20)
            print(f"From starting the server to a moving picture: {time.perf_counter() - began:.1f} s\n")
            header = ["page", "median ms", "slowest ms", "frames a second", "server load afterwards"]
            table(header, (measure(page, host, server, name) for name in CASES))
