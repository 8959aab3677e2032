// The player: it reads a scene, keeps the clock, and offers play, pause, step, scrub and speed. A stage draws.

const STAGES = { landscape: LandscapeStage, fit: FitStage };
const ARRAYS = { float64: Float64Array, float32: Float32Array, uint16: Uint16Array, int16: Int16Array, uint8: Uint8Array, int8: Int8Array };
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
const STEPS_A_SECOND = 6;
const REST_SECONDS = 2; // on the last frame, before playing again
const HOLD_MS = 300; // the longest that the picture stands still for the run that a slider has asked for
const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M6 5h2.5v14H6zM19 5v14l-10-7z",
  forward: "M15.5 5H18v14h-2.5zM5 5v14l10-7z",
};

function unpack(bytes) {
  const { buffer } = new Uint8Array(bytes); // a copy, which starts at a multiple of 8
  const length = new DataView(buffer).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 8, length)), (_, value) =>
    value?.dtype ? new ARRAYS[value.dtype](buffer, 8 + length + value.start, value.count) : value);
}

function showIcon(node, name) {
  if (node.dataset.icon === name) return;
  node.dataset.icon = name;
  node.innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICONS[name]}"/></svg>`;
}

class Player {
  time = 0;
  playing = true;
  rested = 0;
  heldUntil = 0;

  constructor(parent) {
    const root = (this.root = element("div", "player", parent));
    root.dataset.testid = "player";
    this.stage = element("div", "stage", root);
    this.legend = element("div", "legend", root);
    const bar = element("div", "bar", root);
    showIcon(button(bar, "", "Step back", () => this.step(-1)), "back");
    this.playButton = button(bar, "", "Pause", () => this.toggle());
    this.playButton.className = "play";
    showIcon(button(bar, "", "Step forward", () => this.step(1)), "forward");
    this.scrubber = Object.assign(element("input", "scrubber", bar), { type: "range", min: 0, ariaLabel: "Scrub" });
    this.scrubber.oninput = () => this.seek(+this.scrubber.value);
    this.counter = element("span", "counter", bar);
    this.speed = Object.assign(element("select", "", bar), { title: "Speed", ariaLabel: "Speed" });
    SPEEDS.forEach((speed) => this.speed.add(new Option(`${speed}× speed`, speed, speed === 1, speed === 1)));
    this.speed.onchange = () => this.speed.blur();
    this.tools = element("span", "tools", bar);
    this.sentence = element("p", "sentence", root);
    root.addEventListener("click", () => (this.stale = true));
    new ResizeObserver(() => (this.resized = true)).observe(this.stage);
    new IntersectionObserver((entries) => (this.hidden = !entries.at(-1).isIntersecting)).observe(root);
  }

  load(scene) {
    if (scene.digest === this.digest) return;
    this.digest = scene.digest;
    const Stage = STAGES[scene.kind];
    const layout = `${scene.kind} ${Stage.layout(scene)}`;
    const wasAtEnd = this.view && this.time >= this.view.last;
    const first = !this.view;
    if (layout !== this.layout) {
      [this.stage, this.tools, this.legend].forEach((part) => part.replaceChildren());
      this.stage.className = "stage";
      [this.view, this.layout, this.resized] = [new Stage(this, scene), layout, true];
    }
    this.view.load(scene);
    this.scrubber.max = this.view.last;
    if (first && scene.openAtEnd) this.playing = false;
    const toEnd = scene.openAtEnd && (first || wasAtEnd);
    this.time = toEnd ? this.view.last : this.rewindOnLoad ? 0 : Math.min(this.time, this.view.last);
    [this.rewindOnLoad, this.heldUntil, this.stale] = [false, 0, true];
    this.draw();
    this.root.dataset.run = scene.digest;
    this.wake();
  }

  // Runs the clock and listens to the keyboard for as long as the player is in the page.
  wake() {
    if (this.awake) return;
    this.awake = new AbortController();
    document.addEventListener("keydown", (event) => this.key(event), { signal: this.awake.signal });
    // Animating a run that is about to be replaced would take the processor from the search for the next one.
    const hold = ({ target }) => target.closest?.("[data-testid=stSlider]") && (this.heldUntil = performance.now() + HOLD_MS);
    document.addEventListener("pointerup", hold, { signal: this.awake.signal, capture: true });
    let before = null;
    const tick = (now) => {
      if (!this.root.isConnected) {
        this.awake.abort();
        this.awake = null;
        return;
      }
      const moving = this.playing && now > this.heldUntil;
      if (moving) this.advance(Math.min(now - (before ?? now), 100) / 1000);
      before = now;
      const changed = moving || this.stale || this.resized || this.theme.ink !== getComputedStyle(this.root).color;
      if (changed && !this.hidden) this.draw();
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  advance(seconds) {
    const { last, unit, pace = 1 } = this.view;
    this.rested = this.time < last ? 0 : this.rested + seconds;
    this.time = Math.min(this.time + seconds * STEPS_A_SECOND * this.speed.value * unit * pace, last);
    if (this.time === last && this.view.scene.openAtEnd) [this.playing, this.stale] = [false, true];
    else if (this.rested > REST_SECONDS) this.time = 0;
  }

  seek(time) {
    this.time = clamp(Math.floor(time), 0, this.view.last);
    this.playing = false;
    this.stale = true;
  }

  step(count) {
    this.seek(Math.floor(this.time) + count * this.view.unit);
  }

  toggle() {
    if (this.playing) return this.seek(this.time);
    if (this.time >= this.view.last) this.time = 0;
    this.playing = this.stale = true;
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.hidden) return;
    const [target] = event.composedPath();
    const onSlider = target.matches("[role=slider], [type=range]");
    const onControl = target.matches("input, textarea, select, button, summary, a, canvas, [role=tab], [role=option]");
    if (onSlider ? event.key !== " " : onControl) return;
    const arrow = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === " ") this.toggle();
    else if (arrow) this.step(arrow * (event.shiftKey ? 10 : 1));
    else this.view.key?.(event.key);
    if (arrow || event.key === " ") event.preventDefault();
    this.stale = true;
  }

  readTheme() {
    const style = getComputedStyle(this.root);
    const { color: ink, fontFamily: font } = style;
    if (ink === this.theme?.ink) return;
    const [r, g, b] = ink.match(/[\d.]+/g).map(Number);
    const dark = r + g + b > 384;
    const thinned = (alpha) => `rgba(${r}, ${g}, ${b}, ${alpha})`;
    const paper = style.getPropertyValue("--st-background-color") || (dark ? "#121212" : "#ffffff");
    this.stale = true;
    this.theme = { ink, font, dark, paper, soft: thinned(0.8), faint: thinned(0.4), grid: thinned(0.13) };
    this.root.style.colorScheme = dark ? "dark" : "light";
  }

  addLegendEntry(name, draw) {
    const entry = element("span", "entry", this.legend);
    const pen = Object.assign(element("canvas", "", entry), { width: 48, height: 48 }).getContext("2d");
    pen.scale(2, 2);
    draw(pen, [12, 12]);
    entry.append(name);
  }

  draw() {
    this.readTheme();
    if (this.resized) this.view.surfaces.forEach((surface) => surface.measure());
    const frame = String(Math.floor(this.time));
    const between = this.root.dataset.frame === frame && !this.stale && !this.resized; // only the agents have moved
    const explaining = !this.playing || this.speed.value <= 0.1;
    this.resized = false;
    this.stale = this.view.draw(this.time, this.theme, explaining, between);
    this.sentence.classList.toggle("explaining", explaining);
    if (between) return;
    this.root.dataset.frame = frame;
    this.scrubber.value = frame;
    setText(this.counter, this.view.counter(this.time));
    showIcon(this.playButton, this.playing ? "pause" : "play");
    this.playButton.title = this.playButton.ariaLabel = this.playing ? "Pause" : "Play";
  }
}

// Streamlit calls this again for each new run. Offline there is no `setTriggerValue`.
export default function mount({ parentElement, data, setTriggerValue }) {
  const player = (parentElement.swarmlabPlayer ??= new Player(parentElement));
  player.send = setTriggerValue;
  player.load(unpack(data));
}
