"""The player as one HTML file that needs no server, and inside a notebook."""

import base64
import html

from swarmlab.figures.relief import WHOLE_SIZE
from swarmlab.figures.scene import Scene, landscape_scene
from swarmlab.figures.wire import pack, player_css, player_js
from swarmlab.landscapes import Landscape
from swarmlab.search import Result

MAP_SECONDS = 1.0  # what a notebook may spend on evaluating the user's function for its map


def player_page(scene: Scene, title: str, caption: str) -> str:
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(title)}</title><link rel="icon" href="data:,">
<style>
:root {{ color-scheme: light dark; }}
body {{ font-family: system-ui, sans-serif; max-width: 1200px; margin: 8px auto; padding: 0 12px; }}
h1 {{ font-size: 1.3rem; margin: 0; }} body > p {{ margin: 2px 0 8px; opacity: 0.75; }}
{player_css()}</style>
<h1>{html.escape(title)}</h1><p>{html.escape(caption)}</p><div id="home"></div>
<script type="module">
{player_js()}
const bytes = Uint8Array.from(atob("{base64.b64encode(pack(scene)).decode()}"), (c) => c.charCodeAt(0));
mount({{ parentElement: document.getElementById("home"), data: bytes }});
</script></html>"""


def notebook_player(result: Result) -> str | None:
    """None where there is nothing to play: more than two variables, or a function too slow to draw."""
    problem = result.problem
    if problem is None or result.trace.moves is None or not problem.box.free.all():
        return None
    affordable = int((MAP_SECONDS * result.nfev / result.seconds) ** 0.5)  # samples along a side
    if affordable < 16:
        return None
    bounds = tuple(zip(problem.box.low.tolist(), problem.box.high.tolist(), strict=True))
    land = Landscape(f"result {id(result)} {result.seconds}", bounds, problem.maximize, False, "", "", problem.values)
    scene = landscape_scene(
        land, {"": result}, samples=None if affordable >= 1.5 * WHOLE_SIZE else min(affordable, 200)
    )
    page = player_page(scene, result.method.title, f"Best value {result.fun:.6g} after {result.nfev:,} evaluations")
    return f'<iframe srcdoc="{html.escape(page)}" style="width: 100%; height: 640px; border: 0"></iframe>'
