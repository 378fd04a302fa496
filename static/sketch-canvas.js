// Showing a sketch in an SVG element, at any zoom. It is drawn afresh, in pixels, after every change.
import { boxAround, contains, distance, edges, feet, frameOf, middleOf, midway, octagon, rectangle, rounded, turned } from "./sketch-shapes.js";

const INK = "#1b2422";
const BLUE = "#0b5a8c";
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

function node(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function words(text, [x, y], turn = 0) {
  return node("text", { class: "words", transform: `translate(${x} ${y}) rotate(${turn})` }, text);
}

// Along a line and never upside down. It goes above the line, unless that is inside the ring.
function beside(text, start, end, ring) {
  const turn = (((Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI + 450) % 180) - 90;
  const [x, y] = midway(start, end);
  const above = turned([x, y - 11], turn, [x, y]);
  return words(text, ring && contains(ring, above) ? turned([x, y + 11], turn, [x, y]) : above, turn);
}

function figure(look, points) {
  const pen = { stroke: look.stroke, "stroke-width": look.weight * 1.2, "stroke-dasharray": look.dashes, fill: look.fill, "fill-opacity": 0.8 };
  const [x, y] = points.at(-1);
  if (look.form === "words") return [];
  if (look.form === "spot") return [node("circle", { cx: x, cy: y, r: 11, ...pen }), words(look.short, [x, y])];
  if (look.form === "line") return [node("polyline", { points: points.join(" "), ...pen })];
  if (look.form !== "arrow") return [node("polygon", { points: points.join(" "), ...pen })];
  const heading = (Math.atan2(y - points[0][1], x - points[0][0]) * 180) / Math.PI;
  const head = node("path", { d: "M2 0 L-12 6 L-12 -6 Z", fill: look.stroke, transform: `translate(${x} ${y}) rotate(${heading})` });
  return [node("polyline", { points: points.join(" "), ...pen }), head];
}

export function drawIcon(svg, kind, look) {
  const line = [[4, 14], [40, 14]];
  const samples = { line, arrow: line, spot: [[22, 14]], words: [[22, 14]] };
  const points = kind === "pile" ? octagon([22, 14], 22) : (samples[look.form] ?? rectangle([22, 14], 34, 20));
  svg.replaceChildren(...(look.form === "words" ? [words("Abc", points[0])] : figure(look, points)));
}

export class Canvas {
  middle = [0, 0];
  zoom = 1; // Pixels to the foot.

  constructor(svg, looks) {
    this.svg = svg;
    this.looks = looks;
    // Kept from one drawing to the next, so that it does not flicker.
    this.photo = node("image", { opacity: 0.75 });
    this.marks = node("g", {});
    svg.append(this.photo, this.marks);
  }

  get size() {
    return [this.svg.clientWidth, this.svg.clientHeight];
  }

  onScreen = ([x, y]) => {
    const [width, height] = this.size;
    return [width / 2 + (x - this.middle[0]) * this.zoom, height / 2 + (y - this.middle[1]) * this.zoom];
  };

  onGround([x, y]) {
    const [width, height] = this.size;
    return [this.middle[0] + (x - width / 2) / this.zoom, this.middle[1] + (y - height / 2) / this.zoom];
  }

  fit(points) {
    const box = boxAround(points);
    const [width, height] = this.size;
    this.middle = box.middle;
    this.zoom = Math.max(0.02, Math.min((width - 70) / box.width, (height - 70) / box.depth, 12));
  }

  // The ground under `pixel` stays there.
  zoomBy(factor, pixel = this.onScreen(this.middle)) {
    const ground = this.onGround(pixel);
    this.zoom = Math.max(0.02, Math.min(60, this.zoom * factor));
    this.hold(ground, pixel);
  }

  hold([x, y], pixel) {
    const [nowX, nowY] = this.onGround(pixel);
    this.middle = [this.middle[0] + x - nowX, this.middle[1] + y - nowY];
  }

  showPhoto(address, width, depth) {
    this.photo.style.display = address ? "" : "none";
    if (!address) return;
    if (this.photo.getAttribute("href") !== address) this.photo.setAttribute("href", address);
    const [x, y] = this.onScreen([0, 0]);
    for (const [name, value] of Object.entries({ x, y, width: width * this.zoom, height: depth * this.zoom })) {
      this.photo.setAttribute(name, value);
    }
  }

  drawRuler(ends) {
    const points = ends.map(this.onScreen);
    const sights = points.map(([x, y], place) =>
      node("g", { class: "sight", transform: `translate(${x} ${y})` }, node("circle", { r: 18 }), node("path", { d: "M-18 0H18M0 -18V18" }), words("AB"[place], [0, -29])),
    );
    this.marks.replaceChildren(node("polyline", { class: "ruler", points: points.join(" ") }), ...sights);
  }

  draw({ lot, shapes, north, chosen, handles, isOverPhoto }) {
    const rings = [...lot.outlines, ...lot.holes].map((ring) => ring.map(this.onScreen));
    const drawn = [];
    if (!isOverPhoto) drawn.push(node("path", { class: "ground", d: rings.map((ring) => `M${ring.join(" ")}Z`).join("") }));
    for (const [kind, look] of Object.entries(this.looks)) {
      for (const shape of shapes) if (shape.kind === kind && kind !== "lot") drawn.push(...figure(look, shape.points.map(this.onScreen)));
    }
    for (const ring of rings) {
      drawn.push(...figure(this.looks.lot, ring));
      for (const [start, end] of edges(ring)) {
        if (distance(start, end) > 60) drawn.push(beside(feet(distance(start, end) / this.zoom), start, end, ring));
      }
    }
    drawn.push(...shapes.flatMap((shape) => this.labels(shape)));
    if (chosen) drawn.push(...this.outline(chosen), ...handles.map((handle) => this.handle(handle)));
    this.marks.replaceChildren(...drawn, this.compass(north), this.scaleBar());
  }

  labels(shape) {
    const look = this.looks[shape.kind];
    const points = shape.points.map(this.onScreen);
    if (look.form === "arrow") return [beside(`${shape.percent ?? "?"}%`, ...points)];
    if (look.form === "words") return [words(shape.text || "Label", points[0], shape.turn)];
    if (look.form === "spot" || !look.short) return [];
    const frame = frameOf(shape);
    const lines = [shape.text || look.short, `${rounded(frame.width, 1)} by ${feet(frame.depth)}`];
    const fitting = lines.filter((line) => line.length * 6 < boxAround(points).width);
    const [x, y] = this.onScreen(middleOf(shape));
    return fitting.map((line, row) => words(line, [x, y + 7 + 14 * (row - fitting.length / 2)]));
  }

  outline(shape) {
    const frame = frameOf(shape);
    const room = (shape.points.length === 1 ? 36 : 10) / this.zoom;
    const corners = rectangle(frame.middle, frame.width + room, frame.depth + room).map((point) => turned(point, shape.turn));
    return [node("polygon", { class: "chosen", points: corners.map(this.onScreen).join(" ") })];
  }

  handle({ does, at }) {
    const [x, y] = this.onScreen(at);
    const signs = { turn: "M5 0A5 5 0 1 1 2.5 -4.3M3.5 -8L3 -4L-1 -3.5", add: "M-4 0H4M0 -4V4" };
    const radius = does === "turn" ? 13 : 8;
    return node("g", { class: `handle ${does}`, transform: `translate(${x} ${y})` }, node("circle", { r: radius }), node("path", { d: signs[does] ?? "" }));
  }

  compass(north) {
    const needle = node("g", { transform: `rotate(${north})` }, node("path", { d: "M0 -8L6 15L0 10L-6 15Z", fill: INK }), words("N", [0, -15]));
    return node("g", { transform: "translate(30 30)" }, node("circle", { r: 24, fill: "#fff", stroke: "#d5dad6" }), needle);
  }

  scaleBar() {
    const step = STEPS.find((each) => each * this.zoom >= 40) ?? STEPS.at(-1);
    const bar = node("path", { d: `M0 -6V0H${step * this.zoom}V-6`, fill: "none", stroke: BLUE, "stroke-width": 2 });
    return node("g", { transform: `translate(10 ${this.size[1] - 10})` }, bar, words(feet(step), [(step * this.zoom) / 2, -11]));
  }
}
