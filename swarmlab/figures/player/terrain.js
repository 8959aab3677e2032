// The map: contours (or, for one variable, the curve) and axes, and the way from a scene's points to pixels.

const UNDEFINED = 65535;
const ZOOM_FACTOR = 4;

function bandColours(stops, count) {
  const channels = stops.map((hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16)));
  return Array.from({ length: count }, (_, band) => {
    const at = (band / (count - 1)) * (stops.length - 1);
    const below = Math.min(Math.floor(at), stops.length - 2);
    return channels[below].map((channel, c) => mix(channel, channels[below + 1][c], at - below));
  });
}

// Where a coordinate falls among a window's samples: the sample before it, and the share of the way to the next.
function between(window, axis, coordinate) {
  const at = ((coordinate - window.corner[axis]) / window.side) * window.size - 0.5;
  const before = clamp(Math.floor(at), 0, window.size - 2);
  return [before, clamp(at - before, -0.5, 1.5)];
}

class Terrain extends Surface {
  constructor(parent) {
    super(parent, "map", "The landscape, with the search on it");
    this.backdrop = document.createElement("canvas");
    this.box.prepend(this.backdrop);
    this.raster = document.createElement("canvas");
  }

  measure() {
    super.measure();
    [this.backdrop.width, this.backdrop.height] = [this.canvas.width, this.canvas.height];
    this.painted = null;
  }

  // Looks at the scene with the given zoom. The backdrop is painted again only when what it shows has changed.
  look(scene, zoom, theme) {
    this.scene = scene;
    this.flat = scene.bounds.length === 1;
    this.side = 1 / zoom;
    this.corner = scene.anchor.map((at) => clamp(at - this.side / 2, 0, 1 - this.side));
    const level = Math.floor(Math.log(zoom) / Math.log(ZOOM_FACTOR) + 1e-9);
    this.window = scene.windows[Math.min(level, scene.windows.length - 1)];
    const key = [scene.subject, this.corner, zoom, theme.ink].join();
    if (key !== this.painted) this.paint(theme);
    this.painted = key;
    return this.begin(theme);
  }

  paint(theme) {
    const pen = this.backdrop.getContext("2d");
    pen.setTransform(this.density, 0, 0, this.density, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    pen.font = `14px ${theme.font}`;
    const [xRange, yRange] = [0, 1].map((axis) => this.range(axis));
    const yMarks = ticks(...yRange, this.height / 55);
    const yTexts = tickLabels(yMarks);
    const left = Math.max(38, ...yTexts.map((text) => pen.measureText(text).width + 8));
    let [width, height] = [this.width - left - 12, this.height - 28];
    if (!this.flat) width = height = Math.min(width, height);
    this.area = { left, top: 6, width, height };
    if (this.flat) this.paintCurve(pen, theme);
    else this.paintContours(pen, theme);
    stroke(pen, theme.grid, 1, () => pen.rect(left, 6, width, height));
    const share = (v, [low, high]) => (v - low) / (high - low);
    yMarks.forEach((v, i) => write(pen, yTexts[i], left - 5, 6 + height * (1 - share(v, yRange)), theme.soft, "right"));
    const xMarks = ticks(...xRange, width / (this.side < 0.01 ? 110 : 55));
    tickLabels(xMarks).forEach((text, i) => {
      write(pen, text, left + width * share(xMarks[i], xRange), height + 19, theme.soft, "center");
    });
    pen.font = `italic 15px ${theme.font}`;
    write(pen, "x", left + width - 12, height - 6, theme.ink, "left", theme.paper);
    write(pen, this.flat ? "f(x)" : "y", left + 6, 18, theme.ink, "left", theme.paper);
  }

  // What an axis spans on screen, in the problem's units.
  range(axis) {
    if (axis === 1 && this.flat) {
      const { low, high } = this.window;
      const margin = (high - low) / 13 || 1;
      return [low - margin, high + margin];
    }
    const [low, high] = this.scene.bounds[axis];
    return [0, this.side].map((along) => mix(low, high, this.corner[axis] + along));
  }

  paintContours(pen, theme) {
    const { shades, size } = this.window;
    const { palette } = this.scene;
    const pixels = clamp(Math.round(this.area.width * this.density), 1, 760);
    const colours = bandColours(theme.dark ? palette.dark : palette.light, palette.bands);
    const image = new ImageData(pixels, pixels);
    const spots = (axis) =>
      Array.from({ length: pixels }, (_, i) => between(this.window, axis, this.corner[axis] + ((i + 0.5) / pixels) * this.side));
    const [columns, rows] = [spots(0), spots(1).reverse()];
    const above = new Float32Array(pixels).fill(NaN);
    const out = image.data;
    for (let y = 0; y < pixels; y++) {
      const [row, up] = rows[y];
      let before = NaN;
      for (let x = 0; x < pixels; x++) {
        const i = row * size + columns[x][0], along = columns[x][1];
        const a = shades[i], b = shades[i + 1], c = shades[i + size], d = shades[i + size + 1];
        if (Math.max(a, b, c, d) === UNDEFINED) {
          before = above[x] = NaN;
          continue;
        }
        const level = (mix(mix(a, b, along), mix(c, d, along), up) / UNDEFINED) * palette.bands;
        // A contour line darkens the pixels that lie within about one pixel of a band's edge.
        const nearest = clamp(Math.round(level), 1, palette.bands - 1);
        const slope = Math.abs(level - before) + Math.abs(level - above[x]);
        const line = Math.max(0, 1 - Math.abs(level - nearest) / slope) / (1 + 6 * slope) || 0;
        const shade = 1 + (theme.dark ? 0.35 : -0.22) * line;
        const colour = colours[clamp(Math.floor(level), 0, palette.bands - 1)];
        const o = 4 * (y * pixels + x);
        out[o] = colour[0] * shade;
        out[o + 1] = colour[1] * shade;
        out[o + 2] = colour[2] * shade;
        out[o + 3] = 255;
        before = above[x] = level;
      }
    }
    this.raster.width = this.raster.height = pixels;
    this.raster.getContext("2d").putImageData(image, 0, 0);
    pen.drawImage(this.raster, this.area.left, this.area.top, this.area.width, this.area.height);
  }

  paintCurve(pen, theme) {
    const { left, width } = this.area;
    stroke(pen, theme.soft, 2.5, () => {
      for (let x = 0, drawing = false; x <= width; x += 0.5) {
        const height = this.curveAt(this.corner[0] + (x / width) * this.side);
        if (height !== null) pen[drawing ? "lineTo" : "moveTo"](left + x, this.area.top + this.area.height * (1 - height));
        drawing = height !== null;
      }
    });
  }

  curveAt(x) {
    const [i, along] = between(this.window, 0, x);
    const [a, b] = this.window.shades.subarray(i, i + 2);
    return Math.max(a, b) === UNDEFINED ? null : (1 + (13 * mix(a, b, along)) / UNDEFINED) / 15;
  }

  pixel(x, y) {
    const { left, top, width, height } = this.area;
    const [u, v] = [x + this.scene.anchor[0], y + this.scene.anchor[1]];
    const up = this.flat ? (this.curveAt(u) ?? 0.03) : (v - this.corner[1]) / this.side;
    return [left + (width * (u - this.corner[0])) / this.side, top + height * (1 - up)];
  }

  // The pixel of the i-th (x, y) pair of an array.
  at(points, i) {
    return this.pixel(points[2 * i], points[2 * i + 1]);
  }

  // The point under a pixel, in the problem's units; null outside the map.
  pointAt(x, y) {
    const { left, top, width, height } = this.area;
    const shares = [(x - left) / width, 1 - (y - top) / height];
    if (shares.some((share) => share < 0 || share > 1)) return null;
    return this.scene.bounds.map((_, axis) => mix(...this.range(axis), shares[axis]));
  }
}
