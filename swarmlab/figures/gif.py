"""A run as a GIF for slides: the map on the left, and the convergence curve on the right."""

import io
from typing import Any

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from swarmlab.figures import palette
from swarmlab.figures.relief import UNDEFINED
from swarmlab.figures.scene import Scene

SIDE, WIDTH = 440, 800  # pixels
SHARP = 2  # drawn this much larger and then shrunk, since Pillow does not smooth edges
MOST_FRAMES = 120
INK = "#20252e"
FISH = np.array([(10, 0), (5, 4), (-2, 3.5), (-6, 1), (-10, 4.5), (-10, -4.5), (-6, -1), (-2, -3.5), (5, -4)])
BEETLE = np.array(
    [(13, 0), (11, 4), (7, 4), (4, 8), (-6, 8), (-12, 3), (-12, -3), (-6, -8), (4, -8), (7, -4), (11, -4)]
)
DOT = 5 * np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 10)])


def run_gif(scene: Scene, title: str) -> bytes:
    film = _Film(scene, title)
    last = film.run["frames"] - 1
    frames = [film.frame(k) for k in np.unique(np.linspace(0, last, MOST_FRAMES).round().astype(int))]
    colours = frames[len(frames) // 4].quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    file = io.BytesIO()
    durations = [120] * len(rest) + [1500]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    return file.getvalue()


class _Film:
    def __init__(self, scene: Scene, title: str) -> None:
        self.scene, self.run, self.whole = scene, scene["runs"][0], scene["windows"][0]
        self.font = ImageFont.load_default(16 * SHARP)
        self.backdrop = Image.new("RGB", (WIDTH * SHARP, SIDE * SHARP), "white")
        pen = ImageDraw.Draw(self.backdrop)
        self.draw_landscape(pen)
        self.text(pen, 464, 14, title.replace("–", "-").replace("·", "*").replace("π", "pi")[:40])
        self.text(pen, 464, 84, scene["curveTitle"] + " (log scale)" * scene["logCurve"])
        pen.rectangle([v * SHARP for v in (530, 112, 784, 350)], outline=palette.GREY, width=SHARP)
        curve = self.run["curve"]
        curve = np.where(np.isfinite(curve), curve, curve[np.isfinite(curve)][0])
        self.text(pen, 524, 110, f"{curve.max():.2g}", "ra")
        self.text(pen, 524, 334, f"{curve.min():.2g}", "ra")
        heights = np.log(curve) if scene["logCurve"] else curve
        heights = (heights - heights.min()) / (np.ptp(heights) or 1)
        self.curve = np.column_stack((np.linspace(534, 780, len(curve)), 344 - 226 * heights)) * SHARP
        for i, kind in enumerate(self.run.get("behaviours", [])):
            x, y = 480 + 130 * (i % 2), 380 + 28 * (i // 2)
            self.shape(pen, FISH, np.array([x, y]) * SHARP, 0, kind["colour"])
            self.text(pen, x + 18, y - 10, kind["name"])

    def draw_landscape(self, pen: Any) -> None:
        shades, side = self.whole["shades"], SIDE * SHARP
        if len(self.scene["bounds"]) == 1:
            for x, y in self.pixels(np.linspace(0, 1, 8 * side)[:, None] - self.scene["anchor"]):
                pen.ellipse((x - 2, y - 2, x + 2, y + 2), fill=palette.LIGHT_MAP[-1])
            return
        grid = Image.fromarray(shades.reshape(self.whole["size"], -1)[::-1].astype(np.float32))
        levels = np.asarray(grid.resize((side, side), Image.Resampling.BILINEAR))
        stops = np.array([ImageColor.getrgb(colour) for colour in palette.LIGHT_MAP])
        at = np.linspace(0, len(stops) - 1, palette.MAP_BANDS)
        bands = np.transpose([np.interp(at, range(len(stops)), channel) for channel in stops.T])
        colours = np.vstack((bands, (255, 255, 255))).astype(np.uint8)
        self.backdrop.paste(Image.fromarray(colours[(levels * palette.MAP_BANDS / UNDEFINED).astype(int)]))

    def pixels(self, points: Any) -> Any:
        x, y = (points + self.scene["anchor"]).T
        if len(self.scene["bounds"]) == 1:
            shades = self.whole["shades"]
            height = np.interp(x, (np.arange(len(shades)) + 0.5) / len(shades), shades) / UNDEFINED
            y = np.where(height > 1 - 0.5 / UNDEFINED, -1, 0.06 + 0.88 * height)
        return np.column_stack((x, 1 - y)) * SIDE * SHARP

    def frame(self, k: int) -> Image.Image:
        image, run = self.backdrop.copy(), self.run
        pen = ImageDraw.Draw(image)
        move = max(min(k, run["frames"] - 2), 0)
        here = self.pixels(run["positions"][k])
        ways = self.pixels(run["positions"][min(move + 1, run["frames"] - 1)]) - self.pixels(run["positions"][move])
        if run["agents"] == 1:
            pen.line(self.pixels(run["positions"][: k + 1, 0]).ravel().tolist(), fill=palette.ORANGE, width=SHARP)
        for agent, (point, angle) in enumerate(zip(here, np.arctan2(ways[:, 1], ways[:, 0]), strict=True)):
            if run["shape"] == "beetle":
                for tip in self.pixels(run["antennae"][move, agent].reshape(-1, 2)):
                    pen.line([*point, *tip], fill=INK, width=2 * SHARP)
            colour = palette.BEHAVIOURS[run["behaviour"][move, agent]] if "behaviour" in run else palette.ORANGE
            self.shape(pen, {"fish": FISH, "beetle": BEETLE, "dot": DOT}[run["shape"]], point, angle, colour)
        for x, y in self.pixels(self.scene["optima"]):
            pen.line([x - 14, y, x + 14, y, x, y, x, y - 14, x, y + 14], fill=INK, width=2 * SHARP)
        pen.circle(tuple(self.pixels(run["bestPoints"][k : k + 1])[0]), 9 * SHARP, outline=INK, width=2 * SHARP)
        pen.line(self.curve[: k + 1].ravel().tolist(), fill=palette.BLUE, width=3 * SHARP, joint="curve")
        self.text(pen, 464, 44, f"Iteration {k}: best {run['best'][k]:.5g}")
        return image.reduce(SHARP)

    def shape(self, pen: Any, outline: Any, at: Any, angle: float, colour: str) -> None:
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        pen.polygon((outline @ turn * SHARP + at).ravel().tolist(), fill=colour, outline=INK)

    def text(self, pen: Any, x: float, y: float, words: str, anchor: str = "la") -> None:
        pen.text((x * SHARP, y * SHARP), words, fill=INK, font=self.font, anchor=anchor)
