// One run on its map. Frame k shows the agents where they stand, with the move that they are about to make.

const OUTLINE = "#1b1f27";
const BEETLE_COLOUR = "#d55e00";
const FISH_PATH = new Path2D("M11 0C7-6-1-6-6-1L-11-5Q-9 0-11 5L-6 1C-1 6 7 6 11 0Z");
const LEGS_PATH = new Path2D("M4-5L9-10 12-10M0-6L0-12-3-14M-5-6L-9-11-13-12M4 5L9 10 12 10M0 6L0 12-3 14M-5 6L-9 11-13 12");
const SHELL_PATH = new Path2D("M6 0C6-10-13-10-13 0C-13 10 6 10 6 0ZM6 0H-13");

const angleOf = ([x0, y0], [x1, y1]) => Math.atan2(y1 - y0, x1 - x0);
const apart = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);
const beyond = ([x, y], angle, length) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];
const turn = (from, to, share) => from + share * Math.atan2(Math.sin(to - from), Math.cos(to - from));
const ease = (v) => (v <= 0 ? 0 : v >= 1 ? 1 : v * v * (3 - 2 * v));

function posed(pen, at, angle, scale, draw) {
  pen.save();
  pen.translate(...at);
  pen.rotate(angle);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

function drawFish(pen, at, angle, scale, colour, theme) {
  posed(pen, at, angle, scale, () => {
    pen.fillStyle = colour;
    pen.strokeStyle = theme.dark ? theme.soft : OUTLINE;
    pen.lineWidth = 1;
    pen.fill(FISH_PATH);
    pen.stroke(FISH_PATH);
    pen.fillStyle = OUTLINE;
    pen.fillRect(5.5, -1.8, 1.8, 1.8);
  });
}

function drawBeetle(pen, at, angle, scale, theme) {
  posed(pen, at, angle, scale, () => {
    pen.strokeStyle = theme.ink;
    pen.lineWidth = 1.5;
    pen.stroke(LEGS_PATH);
    disc(pen, [8, 0], 4.2, theme.ink);
    pen.fillStyle = BEETLE_COLOUR;
    pen.strokeStyle = OUTLINE;
    pen.fill(SHELL_PATH);
    pen.stroke(SHELL_PATH);
  });
}

function drawCross(pen, [x, y], theme) {
  const trace = () => {
    segment(pen, [x - 7, y], [x + 7, y]);
    segment(pen, [x, y - 7], [x, y + 7]);
  };
  stroke(pen, theme.paper, 5, trace);
  stroke(pen, theme.ink, 2.2, trace);
}

function drawRing(pen, [x, y], theme) {
  stroke(pen, theme.paper, 4.5, () => pen.arc(x, y, 9, 0, TAU));
  stroke(pen, theme.ink, 2, () => pen.arc(x, y, 9, 0, TAU));
}

function drawArrow(pen, from, to, colour, dash) {
  stroke(pen, colour, 2.5, () => segment(pen, from, to), dash);
  if (apart(from, to) < 14) return;
  stroke(pen, colour, 2.5, () => [2.7, -2.7].forEach((side) => segment(pen, to, beyond(to, angleOf(from, to) + side, 11))));
}

class Cast {
  constructor(map, run, time, theme) {
    Object.assign(this, { map, run, theme, pen: map.pen, labels: [] });
    this.frame = Math.min(Math.floor(time), run.frames - 1);
    this.ended = this.frame === run.frames - 1;
    this.move = Math.max(Math.min(this.frame, run.frames - 2), 0);
    this.share = this.ended ? 0 : time - this.frame;
    this.scale = clamp(map.area.width / 420, 0.7, 1.5) * (run.agents > 80 ? 0.75 : 1);
  }

  place(frame, agent) {
    return this.map.at(this.run.positions, Math.min(frame, this.run.frames - 1) * this.run.agents + agent);
  }

  // Where an agent is on screen now. A beetle first stands and smells.
  now(agent) {
    const { positions, agents, shape } = this.run;
    const share = shape === "beetle" ? ease((this.share - 0.25) / 0.7) : this.share;
    const [from, to] = [this.frame, this.frame + (this.ended ? 0 : 1)].map((frame) => 2 * (frame * agents + agent));
    return this.map.pixel(mix(positions[from], positions[to], share), mix(positions[from + 1], positions[to + 1], share));
  }

  // `chosen` is the agent whose reasons are drawn, or null.
  draw(chosen) {
    const { map, run, pen, theme } = this;
    const explained = this.ended ? null : chosen;
    const { left, top, width, height } = map.area;
    clipTo(pen, { left: left - 6, top: top - 6, width: width + 12, height: height + 12 });
    if (run.agents === 1) this.trail();
    if (explained !== null && run.shape === "fish") this.sight(explained);
    for (let agent = 0; agent < run.agents; agent++) this[run.shape](agent, agent === explained);
    for (let i = 0; i < map.scene.optima.length / 2; i++) drawCross(pen, map.at(map.scene.optima, i), theme);
    if (Number.isFinite(run.best[this.frame])) drawRing(pen, map.at(run.bestPoints, this.frame), theme);
    if (explained !== null && run.shape === "fish") this.decision(explained);
    this.labels.forEach((label) => this.label(...label));
    pen.restore();
  }

  trail() {
    const pen = this.pen;
    for (let k = Math.max(0, this.frame - 300); k <= this.frame; k++) {
      const from = this.place(k, 0);
      pen.globalAlpha = Math.max(0.2, 0.9 * 0.9 ** (this.frame - k));
      stroke(pen, BEETLE_COLOUR, 2, () => segment(pen, from, k < this.frame ? this.place(k + 1, 0) : this.now(0)));
      disc(pen, from, 2.5, BEETLE_COLOUR);
    }
    pen.globalAlpha = 1;
  }

  dot(agent, chosen) {
    if (chosen) drawArrow(this.pen, this.now(agent), this.place(this.frame + 1, agent), this.theme.ink);
    disc(this.pen, this.now(agent), 5 * this.scale, this.run.colour, OUTLINE);
  }

  tips(move, agent, pair = 0) {
    const first = 2 * ((Math.min(move, this.run.frames - 2) * this.run.agents + agent) * this.run.pairs + pair);
    return [0, 1].map((side) => this.map.at(this.run.antennae, first + side));
  }

  beetle(agent, chosen) {
    const { pen, run, theme, share } = this;
    const scale = this.scale * (run.agents > 1 && !chosen ? 0.6 : 1);
    const [at, start, end] = [this.now(agent), this.place(this.move, agent), this.place(this.move + 1, agent)];
    // It smells with an antenna to each side, turns to walk, and turns again to smell.
    const facing = (move) => angleOf(...this.tips(move, agent)) - TAU / 4;
    const walking = ease((share - 0.15) / 0.2);
    const angle = turn(turn(facing(this.move), angleOf(start, end), walking), facing(this.move + 1), ease((share - 0.8) / 0.2));
    const head = beyond(at, angle, 10 * scale);
    if (chosen) drawArrow(pen, start, end, theme.ink, [6, 6]);
    for (let pair = 0; pair < run.pairs; pair++) {
      this.tips(this.move, agent, pair).forEach((real, side) => {
        const carried = beyond(at, angle + (side ? 0.75 : -0.75), 26 * scale);
        const tooShort = this.ended || apart(real, start) < 16 * scale; // the shell would hide it
        const tip = tooShort ? carried : real.map((v, axis) => mix(v, carried[axis], walking));
        const bend = beyond(head, angle, Math.min(apart(head, tip) * 0.45, 30));
        stroke(pen, theme.ink, 1.8 * scale, () => {
          pen.moveTo(...head);
          pen.quadraticCurveTo(...bend, ...tip);
        });
        const smells = [run.numbers.left, run.numbers.right].map((values) => values[this.move * run.agents + agent]);
        const labelled = chosen && run.pairs === 1;
        const [own, other] = [smells[side], smells[1 - side]].map((v) => (this.map.scene.maximize ? -v : v));
        const better = labelled && own < other;
        disc(pen, tip, better ? 6 : 3 * scale, better ? "#f0d030" : theme.ink, better && OUTLINE);
        if (labelled) this.labels.push([`${side ? "right" : "left"} ${number(smells[side], digitsFor(smells))}`, tip, at, better]);
      });
    }
    drawBeetle(pen, at, angle, scale, theme);
  }

  label(text, tip, centre, bold) {
    const { pen, theme, map } = this;
    pen.font = `${bold ? 700 : 400} 16px ${theme.font}`;
    const half = pen.measureText(text).width / 2;
    const angle = angleOf(centre, tip);
    const { left, top, width, height } = map.area;
    const x = clamp(tip[0] + (half + 10) * Math.cos(angle), left + half, left + width - half);
    write(pen, text, x, clamp(tip[1] + 20 * Math.sin(angle), top + 10, top + height - 10), theme.ink, "center", theme.paper);
  }

  fish(agent, chosen) {
    const { run, map } = this;
    const heading = (move) => angleOf(this.place(move, agent), map.at(run.targets, move * run.agents + agent));
    const angle = turn(heading(this.move), heading(Math.min(this.move + 1, run.frames - 2)), ease((this.share - 0.6) / 0.4));
    const { colour } = run.behaviours[run.behaviour[this.move * run.agents + agent]];
    drawFish(this.pen, this.now(agent), angle, this.scale * (chosen ? 1.5 : 1), colour, this.theme);
  }

  // The chosen fish's visual range, and lines to the fish that it sees: the nearest, as many as the engine counted.
  sight(agent) {
    const { pen, run, map, theme } = this;
    const centre = this.place(this.move, agent);
    const radius = Math.min((run.sight[this.move] / map.side) * map.area.width, 1e4);
    stroke(pen, theme.ink, 1.5, () => {
      if (map.flat) pen.rect(centre[0] - radius, -10, 2 * radius, map.height + 20);
      else pen.arc(...centre, radius, 0, TAU);
    }, [6, 5]);
    pen.globalAlpha = 0.3;
    pen.fillStyle = theme.paper;
    pen.fill();
    const spot = (fish) => run.positions.subarray(2 * (this.move * run.agents + fish)).slice(0, 2);
    const others = [...Array(run.agents).keys()].filter((fish) => fish !== agent);
    const away = Array.from({ length: run.agents }, (_, fish) => apart(spot(fish), spot(agent)));
    const seen = others.sort((a, b) => away[a] - away[b]).slice(0, run.numbers.seen[this.move * run.agents + agent]);
    pen.globalAlpha = 0.45;
    stroke(pen, theme.ink, 1, () => seen.forEach((fish) => segment(pen, centre, this.place(this.move, fish))));
    pen.globalAlpha = 1;
  }

  decision(agent) {
    const { pen, run, map, theme } = this;
    const i = this.move * run.agents + agent;
    const unit = run.sight[this.move] / 127;
    for (let n = 0; n < Math.min(run.numbers.tried[i], run.triesShown); n++) {
      const [x, y] = [0, 1].map((axis) => run.positions[2 * i + axis] + unit * run.tries[2 * (i * run.triesShown + n) + axis]);
      disc(pen, map.pixel(x, y), 3.5, theme.paper, theme.ink);
    }
    const [from, target] = [this.place(this.move, agent), map.at(run.targets, i)];
    drawArrow(pen, from, target, theme.ink);
    this.fish(agent, true);
    if (apart(from, target) > 24) this.labels.push(["target", target, from, true]);
  }

  nearest(pixel) {
    const away = Array.from({ length: this.run.agents }, (_, agent) => apart(this.now(agent), pixel));
    const least = Math.min(...away);
    return least <= 14 * this.scale ? away.indexOf(least) : null;
  }

  // The engine's clauses for this move, with their blanks filled.
  sentence(agent) {
    const { run } = this;
    if (this.ended) return `The run has ended, with a best value of ${number(run.best[this.frame], 6)}.`;
    const i = this.move * run.agents + agent;
    const text = run.story.map(({ codes, texts }) => texts[codes[i]]).join("");
    const valueOf = (name) => (name === "next" ? run.numbers.value[i + run.agents] : run.numbers[name][i]);
    const digits = digitsFor([...text.matchAll(/{(value|next|left|right|target)}/g)].map(([, name]) => valueOf(name)));
    return text.replace(/{(\w+)}/g, (_, name) => {
      if (name === "agent") return agent + 1;
      return name === "step" ? number(run.lengths.step[this.move]) : number(valueOf(name), digits);
    });
  }
}
