// What the player shows for runs on a landscape: a map for each, a legend, and the charts beside them.

class LandscapeStage {
  constructor(player, scene) {
    this.player = player;
    this.single = scene.runs.length === 1;
    this.zoom = this.shownZoom = 1;
    this.following = false;
    this.chosen = null;
    this.pins = [];
    const maps = element("div", "maps", player.stage);
    player.stage.classList.add(this.single ? "single" : scene.runs.length > 2 ? "many" : "pair");
    maps.style.setProperty("--columns", Math.ceil(scene.runs.length / 2));
    this.views = scene.runs.map((_, index) => {
      const cell = element("div", "cell", maps);
      const view = { caption: element("div", "caption", cell), map: new Terrain(cell) };
      view.map.canvas.onclick = (event) => this.click(index, event);
      return view;
    });
    const charts = element("div", "charts", player.stage);
    this.curve = new CountPlot(charts, "main", "The convergence curve");
    const [run] = scene.runs;
    if (this.single && Object.keys(run.lengths).length) this.lengths = new CountPlot(charts, "minor", "Step, visual and spread");
    if (this.single && run.behaviours) this.shares = new CountPlot(charts, "minor", "The share of each behaviour");
    this.surfaces = [...this.views.map((view) => view.map), this.curve, this.lengths, this.shares].filter(Boolean);
    if (this.single) this.addTools(scene);
  }

  // Scenes with the same layout share a stage, and with it the zoom, the pins and the chosen agent.
  static layout(scene) {
    return scene.runs.length > 1 ? scene.runs.length : [scene.runs[0].shape, Object.keys(scene.runs[0].lengths)].join();
  }

  addTools(scene) {
    const { tools } = this.player;
    if (scene.windows.length > 1) {
      button(tools, "−", "Zoom out", () => this.zoomBy(0.5));
      this.zoomText = element("span", "zoom", tools);
      button(tools, "+", "Zoom in on the best point", () => this.zoomBy(2));
      this.followButton = button(tools, "Follow", "Zoom in as the search closes in", () => {
        this.following = !this.following;
        this.zoom = 1;
      });
    }
    if (scene.clickToStart && this.player.send) this.pinButton = button(tools, "Pin", "Keep this curve to compare with", () => this.pin());
  }

  zoomBy(factor) {
    this.zoom = clamp(2 ** Math.round(Math.log2(this.following ? this.shownZoom : this.zoom)) * factor, 1, this.deepest);
    this.following = false;
  }

  pin() {
    const others = this.pins.filter((pin) => pin.digest !== this.scene.digest);
    this.pins = others.length < this.pins.length ? others : [...this.pins.slice(-2), this.memento()];
  }

  memento() {
    const { curve, settings } = this.scene.runs[0];
    return { curve: curve.slice(), settings, digest: this.scene.digest };
  }

  load(scene) {
    const comparable = this.scene?.subject === scene.subject;
    this.previous = comparable && this.single ? this.memento() : null;
    if (!comparable) [this.pins, this.zoom, this.shownZoom] = [[], 1, 1];
    this.scene = scene;
    this.byEvaluations = scene.clock === "evaluations";
    this.deepest = scene.windows.length > 1 ? ZOOM_FACTOR ** scene.windows.length : 1;
    this.last = Math.max(...scene.runs.map((run) => (this.byEvaluations ? run.nfev.at(-1) : run.frames - 1)));
    this.unit = this.byEvaluations ? Math.ceil(this.last / 100) : 1;
    if (this.chosen && this.chosen.agent >= scene.runs[this.chosen.index].agents) this.chosen = null;
    this.legendTheme = null;
  }

  counter(time) {
    return `${this.scene.clock} ${Math.floor(time).toLocaleString("en")} / ${this.last.toLocaleString("en")}`;
  }

  // A run's own time, in frames.
  timeOf(run, time) {
    if (!this.byEvaluations) return time;
    const k = Math.max(run.nfev.findLastIndex((used) => used <= time), 0);
    return k === run.frames - 1 ? k : k + clamp((time - run.nfev[k]) / (run.nfev[k + 1] - run.nfev[k]), 0, 1);
  }

  click(index, event) {
    const { map, cast } = this.views[index];
    const agent = cast.nearest([event.offsetX, event.offsetY]);
    const point = map.pointAt(event.offsetX, event.offsetY);
    if (agent !== null) {
      this.chosen = { index, agent };
      this.player.seek(this.player.time);
    } else if (point && this.scene.clickToStart && this.player.send) {
      this.player.send("start", point);
      this.player.rewindOnLoad = true;
    }
  }

  key(name) {
    if (name === "+" || name === "=") this.zoomBy(2);
    if (name === "-") this.zoomBy(0.5);
  }

  // True while the picture is still changing by itself.
  draw(time, theme, explaining, between) {
    const { scene } = this;
    const wanted = this.following ? scene.runs[0].followZoom[Math.floor(time)] : this.zoom;
    const ratio = clamp(wanted, 1, this.deepest) / this.shownZoom;
    const zooming = Math.abs(Math.log(ratio)) > 0.02;
    this.shownZoom = zooming ? this.shownZoom * ratio ** 0.2 : clamp(wanted, 1, this.deepest);
    const chosen = explaining ? (this.chosen ?? { index: 0, agent: 0 }) : null;
    this.views.forEach((view, index) => {
      const run = scene.runs[index];
      view.map.look(scene, this.shownZoom, theme);
      view.cast = new Cast(view.map, run, this.timeOf(run, time), theme);
      view.cast.draw(chosen?.index === index ? chosen.agent : null);
      if (!this.single) setText(view.caption, `${run.label}: ${scene.runs.length > 2 ? "" : "best "}${number(run.best[view.cast.frame])}`);
      view.caption.style.borderColor = run.colour;
    });
    if (!between) this.drawCharts(theme);
    if (this.legendTheme !== theme) this.drawLegend(theme);
    setText(this.player.sentence, chosen ? this.views[chosen.index].cast.sentence(chosen.agent) : this.hint());
    if (this.zoomText) {
      setText(this.zoomText, `${Math.round(this.shownZoom).toLocaleString("en")}×`);
      this.followButton.ariaPressed = this.following;
    }
    if (this.pinButton) this.pinButton.ariaPressed = this.pins.some((pin) => pin.digest === scene.digest);
    return zooming;
  }

  hint() {
    const [{ shape, agents }] = this.scene.runs;
    const why = agents > 1 ? `Click a ${shape} to see why it moves.` : "Pause (Space) and step (← →) to see why it moves.";
    const start = agents > 1 ? " Click the map to start the search there." : " Click the map to start it there.";
    return why + (this.scene.clickToStart && this.player.send ? start : "");
  }

  drawCharts(theme) {
    this.drawCurve(theme);
    if (this.lengths) this.drawLengths(theme);
    if (this.shares) this.drawShares(theme);
  }

  drawCurve(theme) {
    const { scene, curve } = this;
    const [first] = scene.runs;
    const differences = ({ settings }) =>
      Object.entries(settings)
        .filter(([name, value]) => first.settings[name] !== value)
        .map(([name, value]) => `${name} ${Number.isFinite(+value) ? number(+value, 4) : value}`)
        .slice(0, 3).join(", ") || "this run";
    const kept = this.pins.map((pin, i) => ({ ...pin, name: `pinned: ${differences(pin)}`, colour: scene.palette.series[i + 1], dash: DASHES[i + 1] }));
    const { previous } = this;
    if (previous && !kept.some((pin) => pin.digest === previous.digest)) {
      kept.push({ ...previous, name: `before: ${differences(previous)}`, colour: theme.faint });
    }
    const styles = scene.runs.map((run, i) => ({ name: run.label, colour: run.colour, dash: DASHES[i % 4], width: 3 }));
    const frame = this.views[0].cast.frame;
    const readout = `: ${number(first.curve[frame])} after ${first.nfev[frame].toLocaleString("en")} evaluations`;
    curve.axes(theme, {
      title: scene.curveTitle + (this.single ? readout : ""),
      keys: this.single ? kept : styles,
      x: [0, Math.max(this.last, ...kept.map((old) => old.curve.length - 1))],
      y: extent([...scene.runs, ...kept].map((run) => run.curve), scene.logCurve),
      log: scene.logCurve,
      xLabel: this.lengths ? "" : scene.clock,
    });
    kept.forEach((old) => curve.line(null, old.curve, { ...old, width: 2 }));
    scene.runs.forEach((run, i) => curve.progress(this.byEvaluations ? run.nfev : null, run.curve, this.views[i].cast.frame, styles[i]));
  }

  drawLengths(theme) {
    const { lengths } = this.scene.runs[0];
    const keys = Object.keys(lengths).map((name, i) => ({ name, colour: [theme.ink, "#009e73", "#8d6bd6"][i], dash: DASHES[i] }));
    const [low, high] = extent(Object.values(lengths), true);
    const y = [Math.max(low, high * 1e-12), high];
    this.lengths.axes(theme, { title: "Lengths", keys, x: [0, this.last], y, log: true, xLabel: this.shares ? "" : "iteration" });
    keys.forEach((key) => this.lengths.progress(null, lengths[key.name], this.views[0].cast.frame, key));
  }

  drawShares(theme) {
    const plot = this.shares;
    const { behaviours } = this.scene.runs[0];
    const labels = (marks) => marks.map((v) => `${Math.round(100 * v)}%`);
    plot.axes(theme, { title: "Share of each behaviour", x: [0, this.last], y: [0, 1], padding: 0, xLabel: "iteration", labels });
    const tops = new Float64Array(this.last).fill(1);
    for (const { colour, share } of behaviours.toReversed()) {
      plot.pen.beginPath();
      plot.pen.moveTo(plot.x(0), plot.y(0));
      tops.forEach((top, k) => [k, k + 1].forEach((x) => plot.pen.lineTo(plot.x(x), plot.y(top))));
      plot.pen.lineTo(plot.x(this.last), plot.y(0));
      plot.pen.fillStyle = colour;
      plot.pen.fill();
      share.forEach((part, k) => (tops[k] -= part));
    }
    plot.cursor(theme, this.views[0].cast.frame);
  }

  drawLegend(theme) {
    const { scene } = this;
    this.legendTheme = theme;
    this.player.legend.replaceChildren();
    const entry = (name, draw) => this.player.addLegendEntry(name, draw);
    const behaviours = new Map(scene.runs.flatMap((run) => run.behaviours ?? []).map(({ name, colour }) => [name, colour]));
    behaviours.forEach((colour, name) => entry(name, (pen, at) => drawFish(pen, at, 0, 1, colour, theme)));
    entry("best so far", (pen, at) => drawRing(pen, at, theme));
    if (scene.optima.length) entry(scene.optimumLabel, (pen, at) => drawCross(pen, at, theme));
    if (scene.bounds.length === 1) return;
    const ramp = element("span", "entry", this.player.legend, scene.maximize ? "high" : "low");
    element("i", "ramp", ramp).style.background = `linear-gradient(90deg, ${theme.dark ? scene.palette.dark : scene.palette.light})`;
    ramp.append(scene.maximize ? "low" : "high");
  }
}
