// Small things that every picture needs: elements, sharp canvases, numbers as text, and axis ticks.

const TAU = 2 * Math.PI;
const clamp = (v, low, high) => Math.min(Math.max(v, low), high);
const mix = (a, b, share) => a + (b - a) * share;

function element(tag, className, parent, text) {
  const made = parent.appendChild(document.createElement(tag));
  made.className = className;
  if (text) made.textContent = text;
  return made;
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function button(parent, text, title, action) {
  const made = element("button", "", parent, text);
  made.title = made.ariaLabel = title;
  made.onclick = (event) => {
    action();
    if (event.detail) made.blur(); // after a mouse click, Space should play or pause
  };
  return made;
}

// A canvas that fills a box of the layout, drawn in CSS pixels at the screen's own density.
class Surface {
  constructor(parent, className, description) {
    this.box = element("div", `surface ${className}`, parent);
    this.canvas = element("canvas", "", this.box);
    this.canvas.role = "img";
    this.canvas.ariaLabel = description;
    this.pen = this.canvas.getContext("2d");
  }

  measure() {
    this.width = this.box.clientWidth;
    this.height = this.box.clientHeight;
    this.density = Math.min(devicePixelRatio, 2);
    this.canvas.width = this.width * this.density;
    this.canvas.height = this.height * this.density;
  }

  begin(theme) {
    const pen = this.pen;
    pen.setTransform(this.density, 0, 0, this.density, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    pen.lineJoin = pen.lineCap = "round";
    pen.font = `14px ${theme.font}`;
    return pen;
  }
}

function stroke(pen, colour, width, trace, dash = []) {
  pen.beginPath();
  trace();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
}

function segment(pen, from, to) {
  pen.moveTo(...from);
  pen.lineTo(...to);
}

function disc(pen, [x, y], radius, fill, outline) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TAU);
  pen.fillStyle = fill;
  pen.fill();
  if (outline) stroke(pen, outline, 1.5, () => pen.arc(x, y, radius, 0, TAU));
}

function write(pen, text, x, y, colour, align = "left", halo = null) {
  pen.textAlign = align;
  pen.textBaseline = "middle";
  if (halo) {
    pen.strokeStyle = halo;
    pen.lineWidth = 4;
    pen.strokeText(text, x, y);
  }
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

function clipTo(pen, { left, top, width, height }) {
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
}

function number(value, digits = 3) {
  if (!Number.isFinite(value)) return "undefined";
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const plain = size === 0 || (size >= 1e-3 && size < 1e6);
  return (plain ? String(rounded) : rounded.toExponential().replace("e+", "e")).replaceAll("-", "−");
}

// The fewest digits at which different values also look different.
function digitsFor(values) {
  let digits = 3;
  const distinct = new Set(values.filter(Number.isFinite));
  while (digits < 15 && new Set([...distinct].map((v) => number(v, digits))).size < distinct.size) digits++;
  return digits;
}

function ticks(low, high, most) {
  const rough = (high - low) / Math.max(most, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((m) => m * power >= rough) ?? 10);
  const first = Math.ceil(low / gap - 1e-9);
  const count = clamp(Math.floor(high / gap + 1e-9) - first + 1, 0, 30) || 0;
  return Array.from({ length: count }, (_, i) => (first + i) * gap);
}

function tickLabels(values) {
  const digits = digitsFor(values) + 1;
  return values.map((value) => number(value, digits));
}
