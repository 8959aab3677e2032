// A small chart that is redrawn as a run plays.

const FAINT = 0.42; // the opacity of what has not been played yet

function extent(arrays, log) {
  let low = Infinity, high = -Infinity;
  for (const values of arrays) {
    for (const v of values) {
      if (!Number.isFinite(v) || (log && v <= 0)) continue;
      if (v < low) low = v;
      if (v > high) high = v;
    }
  }
  return low <= high ? [low, high] : [1, 1];
}

// Exponents to mark: whole decades; or 1, 2, 5 within a few; or even steps within less than one.
function logTicks(low, high, most) {
  if (high - low < 0.7) return ticks(10 ** low, 10 ** high, most / 1.5).map(Math.log10);
  const decades = ticks(Math.floor(low), Math.ceil(high), most).filter(Number.isInteger);
  const steps = 3.5 * (high - low) <= most ? [1, 2, 5] : 2.2 * (high - low) <= most ? [1, 3] : [1];
  return decades.flatMap((decade) => steps.map((step) => decade + Math.log10(step))).filter((v) => low <= v && v <= high);
}

class Plot extends Surface {
  // Draws the axes. `keys` are {name, colour, dash or marker}, listed after the title.
  axes(theme, { title, keys = [], x, y, log = false, whole = false, xLabel = "", padding = 0.06, labels = tickLabels }) {
    const pen = this.begin(theme);
    const height = (v) => (log ? Math.log10(Math.max(v, y[0])) : v);
    let [low, high] = y.map(height);
    const margin = (high - low) * padding || (high > low ? 0 : Math.abs(high) * 0.05 || 0.5);
    [low, high] = [low - margin, high + margin];
    const top = this.heading(theme, title, keys);
    const room = this.height - top - (xLabel ? 38 : 20);
    const marks = log ? logTicks(low, high, room / (room > 200 ? 30 : 22)) : ticks(low, high, room / (room > 200 ? 36 : 22)).filter((v) => !whole || Number.isInteger(v));
    const texts = labels(marks.map((v) => (log ? 10 ** v : v)));
    const left = Math.max(52, ...texts.map((text) => pen.measureText(text).width + 8));
    const area = (this.area = { left, top, width: this.width - left - 14, height: room });
    const level = (v) => top + room * (1 - (v - low) / (high - low));
    this.x = (v) => left + (area.width * (v - x[0])) / (x[1] - x[0] || 1);
    this.y = (v) => level(height(v));
    stroke(pen, theme.grid, 1, () => marks.forEach((v) => segment(pen, [left, level(v)], [left + area.width, level(v)])));
    marks.forEach((v, i) => write(pen, texts[i], left - 6, level(v), theme.soft, "right"));
    const across = ticks(...x, area.width / 70).filter((v) => !this.counts || Number.isInteger(v));
    tickLabels(across).forEach((text, i) => write(pen, text, this.x(across[i]), top + room + 12, theme.soft, "center"));
    write(pen, xLabel, left + area.width / 2, top + room + 30, theme.soft, "center");
  }

  heading(theme, title, keys) {
    const pen = this.pen;
    pen.font = `600 15px ${theme.font}`;
    write(pen, title, 4, 10, theme.ink);
    let [x, y] = [pen.measureText(title).width + 18, 10];
    pen.font = `14px ${theme.font}`;
    for (const { name, colour, dash, marker } of keys) {
      const width = pen.measureText(name).width + 38;
      if (x + width > this.width && x > 6) [x, y] = [6, y + 18];
      if (marker) write(pen, marker, x + 20, y, colour, "right");
      else stroke(pen, colour, 3, () => segment(pen, [x, y], [x + 20, y]), dash);
      write(pen, name, x + 26, y, theme.ink);
      x += width;
    }
    return y + 16;
  }

  // `xs` is null for 0, 1, 2, …. Only the points up to `last` are drawn.
  line(xs, ys, { colour, width = 2.5, dash, alpha = 1, last = ys.length - 1 }) {
    const pen = this.pen;
    const end = Math.min(last, ys.length - 1);
    const stride = Math.ceil(ys.length / 1500);
    const visit = (i) => Number.isFinite(ys[i]) && pen.lineTo(this.x(xs ? xs[i] : i), this.y(ys[i]));
    pen.globalAlpha = alpha;
    stroke(pen, colour, width, () => {
      for (let i = 0; i < end; i += stride) visit(i);
      visit(end);
    }, dash);
    pen.globalAlpha = 1;
  }

  // The whole line faintly, and the part that has been played in full.
  progress(xs, ys, last, style) {
    const i = Math.min(last, ys.length - 1);
    this.line(xs, ys, { ...style, alpha: FAINT });
    this.line(xs, ys, { ...style, last: i });
    if (Number.isFinite(ys[i])) disc(this.pen, [this.x(xs ? xs[i] : i), this.y(ys[i])], 4.5, style.colour);
  }

  cursor(theme, x) {
    const { top, height } = this.area;
    stroke(this.pen, theme.ink, 1.5, () => segment(this.pen, [this.x(x), top], [this.x(x), top + height]));
  }
}

// A plot whose horizontal axis counts iterations, evaluations or epochs.
class CountPlot extends Plot {
  counts = true;
}

const DASHES = [[], [7, 6], [1, 6], [10, 5, 1, 5]];
