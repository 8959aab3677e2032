// What the player shows for a network: its fit taking shape, first in the search and then over the epochs.

class FitStage {
  unit = 1;
  pace = 2; // frames are close together, so they play faster than a search's iterations

  constructor(player, scene) {
    this.player = player;
    player.stage.classList.add(scene.compact ? "compact" : "fit");
    this.fit = new Plot(player.stage, "picture", "The network's fit");
    const charts = element("div", "charts", player.stage);
    this.panels = scene.panels.map((panel) => new CountPlot(charts, "main", panel.title));
    this.surfaces = [this.fit, ...this.panels];
  }

  static layout(scene) {
    return scene.panels.length;
  }

  load(scene) {
    this.scene = scene;
    this.fit.counts = scene.whole;
    this.last = scene.captions.length - 1;
  }

  counter(time) {
    return this.scene.counters[Math.floor(time)];
  }

  draw(time, theme, explaining, between) {
    if (between) return false;
    const { scene } = this;
    const frame = Math.floor(time);
    this.drawFit(frame, theme);
    scene.panels.forEach(({ title, xLabel, log, whole, x, lines, played }, i) => {
      const keys = lines.map((line, n) => ({ ...line, dash: DASHES[n] }));
      const y = extent(lines.map((line) => line.y), log);
      this.panels[i].axes(theme, { title, keys: keys.length > 1 ? keys : [], x: [x[0], x.at(-1)], y, log, xLabel, whole });
      keys.forEach((line) => {
        if (played[frame] < 0) this.panels[i].line(x, line.y, { ...line, alpha: FAINT });
        else this.panels[i].progress(x, line.y, played[frame], line);
      });
    });
    setText(this.player.sentence, scene.captions[frame] + (scene.openAtEnd && frame === this.last ? " Press play to watch it learn." : ""));
    return false;
  }

  // With one input, a curve over the points and each node's part below it. Otherwise, a point for each row.
  drawFit(frame, theme) {
    const { scene, fit } = this;
    const row = (values, size, index = frame) => values.subarray(index * size, (index + 1) * size);
    const keys = scene.groups.map(({ name, colour }, i) => ({ name, colour, marker: i ? "◆" : "●" }));
    if (scene.grid) keys.push({ name: "network", colour: theme.ink }, { name: "each node", colour: scene.nodeColour });
    fit.axes(theme, { title: scene.title, keys, x: scene.x, y: scene.y, xLabel: scene.xLabel });
    const pen = fit.pen;
    clipTo(pen, fit.area);
    if (scene.grid) {
      for (let node = 0; node < scene.nodeCounts[frame]; node++) {
        const parts = row(scene.nodes, scene.grid.length, frame * scene.mostNodes + node);
        const values = Array.from(parts, (part) => mix(...scene.y, 0.5 + part / 8000));
        fit.line(scene.grid, values, { colour: scene.nodeColour, width: 1.5, alpha: 0.55 });
      }
    } else {
      fit.line(scene.x, scene.guide, { colour: theme.faint, width: 1.5, dash: DASHES[1] });
    }
    scene.groups.forEach(({ x, y, colour }, diamond) => {
      const heights = scene.grid ? y : row(y, x.length);
      const size = x.length > 300 ? 2.5 : 4;
      pen.beginPath();
      x.forEach((value, i) => {
        const [px, py] = [fit.x(value), fit.y(heights[i])];
        pen.moveTo(px + size * (diamond ? 1.3 : 1), py);
        if (diamond) [1, 2, 3].forEach((corner) => pen.lineTo(...beyond([px, py], (corner * TAU) / 4, 1.3 * size)));
        else pen.arc(px, py, size, 0, TAU);
      });
      pen.fillStyle = colour;
      pen.fill();
    });
    if (scene.grid) fit.line(scene.grid, row(scene.curves, scene.grid.length), { colour: theme.ink, width: 2.5 });
    pen.restore();
  }
}
