"""A scene as the bytes that the player reads, and the player's own source."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from swarmlab.figures import palette

_FOLDER = Path(__file__).parent / "player"
_SCRIPTS = ("canvas", "plot", "terrain", "agents", "landscape_stage", "fit_stage", "player")


@cache
def player_js() -> str:
    """One module, whose default export is a Streamlit component. The files share one scope, in this order."""
    return "\n".join((_FOLDER / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)


@cache
def player_css() -> str:
    return (_FOLDER / "player.css").read_text(encoding="utf-8")


def pack(scene: dict[str, Any]) -> bytes:
    """The length of a JSON header, the header, and then its arrays raw, each starting at a multiple of 8 bytes."""
    body = bytearray()

    def stow(array: Any) -> dict[str, Any]:
        start = len(body)
        body.extend(np.ascontiguousarray(array).tobytes())
        body.extend(bytes(-len(body) % 8))
        return {"dtype": array.dtype.name, "start": start, "count": array.size}

    colours = {
        "light": palette.LIGHT_MAP,
        "dark": palette.DARK_MAP,
        "bands": palette.MAP_BANDS,
        "series": palette.SERIES,
    }
    content = json.dumps(scene | {"palette": colours}, default=stow).encode()
    digest = hashlib.sha1(content + body, usedforsecurity=False).hexdigest()[:16]
    header = b'{"digest": "%s", %s' % (digest.encode(), content[1:])
    header += b" " * (-len(header) % 8)
    return len(header).to_bytes(8, "little") + header + body
