// The plan room's tools. Each draws on the sheet and fills in a form, which the server checks and measures itself.
"use strict";

const TWO_CORNERS = "Drag over the place, or click two corners.";
const EACH_CORNER = "Click each corner in turn. The outline closes by itself.";
const TOOLS = {
  pin: { clicks: 1, hint: "Click the place." },
  box: { clicks: 2, drags: true, hint: TWO_CORNERS },
  cloud: { clicks: 2, drags: true, hint: TWO_CORNERS },
  scale: { clicks: 2, hint: "Click both ends of something whose length you know, such as the scale bar." },
  length: { clicks: Infinity, hint: "Click along the line." },
  area: { clicks: Infinity, hint: EACH_CORNER },
  disturbance: { clicks: Infinity, hint: EACH_CORNER },
  stamp: { clicks: 1, hint: "Click where the middle of the stamp should go." },
};
const BY_KEYBOARD = " Or move the sheet with the arrow keys, and press Enter to mark its middle.";
const LEAST_DRAG = 6; // In pixels. Less than this is a click.
const ON_THE_FIRST = 12; // In pixels. A click this near an outline's first corner means that it is finished.

class Drafting {
  constructor(viewer, toolbar) {
    Object.assign(this, { viewer, map: viewer.map, name: null, points: [], shown: null });
    this.buttons = [...toolbar.querySelectorAll("[data-tool]")];
    for (const button of this.buttons) {
      button.ariaPressed = "false";
      button.onclick = ({ detail }) => (this.name === button.dataset.tool ? this.putDown() : this.takeUp(button.dataset.tool, detail === 0));
    }
    this.map.on("click", ({ latlng }) => this.name && !this.tool.drags && this.add(latlng));
    this.map.on("mousemove", ({ latlng }) => this.isUnfinished && this.show([...this.points, viewer.position(latlng)]));
    this.map.on("mouseout", () => this.isUnfinished && this.show(this.points));
    viewer.holder.addEventListener("pointerdown", (event) => this.press(event));
    viewer.holder.addEventListener("keydown", (event) => this.key(event));
    this.undoButton = toolbar.querySelector("[data-undo]");
    this.undoButton.onclick = () => this.undo();
    document.addEventListener("submit", (event) => this.check(event));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.name && this.putDown());
  }

  get tool() {
    return TOOLS[this.name];
  }

  get isUnfinished() {
    return Boolean(this.name) && this.points.length > 0 && this.points.length < this.tool.clicks;
  }

  takeUp(name, byKeyboard = false) {
    const needsScale = TOOLS[name].clicks === Infinity && !this.viewer.drawn.feet;
    this.putDown();
    this.name = needsScale ? "scale" : name;
    const button = this.buttons.find(({ dataset }) => dataset.tool === this.name);
    button.ariaPressed = "true";
    this.panel = document.getElementById(button.dataset.opens);
    this.form = this.panel.querySelector("form");
    for (const panel of document.querySelectorAll(".tool")) panel.open = panel === this.panel;
    document.getElementById("panel").scrollTo(0, 0);
    if (this.form.elements.kind) this.form.elements.kind.value = this.name;
    if (this.name === "scale") this.offerStatedScale();

    this.viewer.holder.classList.add("drawing");
    this.viewer.holder.classList.toggle("dragging-draws", Boolean(this.tool.drags));
    this.map.doubleClickZoom.disable();
    if (this.tool.drags) this.map.dragging.disable();
    this.viewer.say((needsScale ? "Set this sheet's scale first. " : "") + this.tool.hint + (byKeyboard ? BY_KEYBOARD : ""));
    if (byKeyboard) this.viewer.holder.focus();
  }

  // What was typed stays in its form. What was drawn goes.
  putDown() {
    if (this.name) {
      this.points = [];
      this.write();
    }
    this.name = null;
    this.shown?.remove();
    for (const button of this.buttons) button.ariaPressed = "false";
    this.viewer.holder.classList.remove("drawing", "dragging-draws");
    this.map.dragging.enable();
    this.map.doubleClickZoom.enable();
    this.viewer.say("");
  }

  add(latlng) {
    if (this.points.length >= this.tool.clicks) this.points = [];
    if (!this.closesOutline(latlng)) {
      this.points.push(this.viewer.position(latlng));
      this.write();
      if (this.points.length < this.tool.clicks) return;
    }
    this.viewer.say("");
    this.form.querySelector("[name=topic], [name=feet], .button").focus();
  }

  get isOutline() {
    return this.name === "area" || this.name === "disturbance";
  }

  closesOutline(latlng) {
    if (!this.isOutline || this.points.length < 3) return false;
    const [first, clicked] = [this.viewer.spot(this.points[0]), latlng].map((spot) => this.map.latLngToContainerPoint(spot));
    return first.distanceTo(clicked) < ON_THE_FIRST;
  }

  undo() {
    this.points.pop();
    this.write();
  }

  // The server would refuse these too, but on another page, with the drawing gone.
  check(event) {
    if (!this.name || event.target !== this.form) return;
    const { place, zone } = this.form.elements;
    let fault = "";
    if (place && !place.value && !zone.value) fault = "Mark the place on the sheet first, or choose where it is from the list.";
    else if (this.name === "length" && this.points.length < 2) fault = "Click at least two points on the sheet first.";
    else if (this.isOutline && this.points.length < 3) fault = "Click at least three corners on the sheet first.";
    else if (this.isOutline && crossesItself(this.points)) fault = "The outline crosses itself. Undo points until it does not.";
    if (!fault) return;
    event.preventDefault();
    this.panel.querySelector(".reading").replaceChildren(element("span", { className: "problem" }, fault));
  }

  press(down) {
    if (!this.tool?.drags || !down.isPrimary || down.button || down.target.closest(".leaflet-control")) return;
    this.add(this.map.mouseEventToLatLng(down));
    const follow = (move) => this.isUnfinished && this.show([this.points[0], this.viewer.position(this.map.mouseEventToLatLng(move))]);
    const release = (up) => {
      document.removeEventListener("pointermove", follow);
      const hasMoved = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) >= LEAST_DRAG;
      if (hasMoved && this.isUnfinished) this.add(this.map.mouseEventToLatLng(up));
    };
    document.addEventListener("pointermove", follow);
    document.addEventListener("pointerup", release, { once: true });
  }

  key(event) {
    if (!this.name || event.target !== this.viewer.holder || !["Enter", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") this.add(this.map.getCenter());
    else this.undo();
  }

  placeOf(points) {
    if (this.name === "stamp") {
      const size = this.viewer.drawn.stampSize;
      const start = points[0].map((middle, axis) => Math.min(Math.max(middle - size[axis] / 2, 0), 1 - size[axis]));
      points = [start, start.map((edge, axis) => edge + size[axis])];
    }
    const across = points.map((point) => point[0]);
    const down = points.map((point) => point[1]);
    const sides = [Math.min(...across), Math.min(...down), Math.max(...across), Math.max(...down)];
    return [this.name === "stamp" ? "box" : this.name, ...sides.map((side) => side.toFixed(4))].join();
  }

  write() {
    const { place, points, zone } = this.form.elements;
    const isWhole = this.points.length === this.tool.clicks;
    if (points) points.value = this.points.map((point) => point.map((fraction) => fraction.toFixed(6)).join()).join(" ");
    if (place) {
      place.value = isWhole ? this.placeOf(this.points) : "";
      if (isWhole) zone.value = "";
      this.panel.classList.toggle("is-drawn", isWhole);
    }
    this.show(this.points);
    this.undoButton.disabled = !this.points.length;
    this.panel.querySelector(".reading").textContent = this.sizeOf(this.points);
  }

  show(points) {
    this.shown?.remove();
    if (!points.length) return;
    const mark = this.form.elements.place ? { place: this.placeOf(points) } : { points, label: this.sizeOf(points) };
    this.shown = this.viewer.mark({ ...mark, kind: this.name }).addTo(this.map);
    const dot = { className: `mark ${this.name}`, radius: 3, interactive: false };
    if (this.name !== "stamp") for (const point of this.points) L.circleMarker(this.viewer.spot(point), dot).addTo(this.shown);
  }

  sizeOf(points) {
    if (this.tool.clicks !== Infinity || points.length < (this.name === "length" ? 2 : 3)) return "";
    const feet = points.map((point) => point.map((fraction, axis) => fraction * this.viewer.drawn.feet[axis]));
    let length = 0;
    let twiceArea = 0;
    feet.forEach(([x, y], index) => {
      const [nextX, nextY] = feet[(index + 1) % feet.length];
      if (index + 1 < feet.length) length += Math.hypot(nextX - x, nextY - y);
      twiceArea += x * nextY - nextX * y;
    });
    if (this.name === "length") return `${length.toFixed(1)} ft`;
    return `${Math.round(Math.abs(twiceArea) / 2).toLocaleString("en-US")} sq ft`;
  }

  async offerStatedScale() {
    const box = this.form.elements.to_the_inch;
    const answer = box && (await patiently(this.viewer.drawn.address));
    if (answer?.ok) box.value ||= (await answer.json()).feetToTheInch ?? "";
  }
}

function crossesItself(outline) {
  const sides = outline.map((point, index) => [point, outline[(index + 1) % outline.length]]);
  const turn = ([[x1, y1], [x2, y2]], [x, y]) => (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1);
  const parts = (side, [start, end]) => turn(side, start) * turn(side, end) < 0;
  return sides.some((first) => sides.some((second) => parts(first, second) && parts(second, first)));
}

const toolbar = document.querySelector(".toolbar");
if (toolbar && sheetViewer) {
  const drafting = new Drafting(sheetViewer, toolbar);
  const comment = document.querySelector("#comment-tool form");
  if (comment?.elements.place.value) {
    // A comment that is being edited or reopened is shown as if it had just been drawn, and can be drawn again.
    const { shape, corners } = placeFrom(comment.elements.place.value);
    drafting.takeUp(shape);
    drafting.points = corners.slice(0, TOOLS[shape].clicks);
    drafting.write();
  } else if (location.hash === "#stamp-tool" && document.getElementById("stamp-tool")) {
    drafting.takeUp("stamp");
  }
  comment?.elements.standard?.addEventListener("change", ({ target }) => {
    comment.elements.text.value = `${comment.elements.text.value} ${target.value}`.trim();
    target.value = "";
  });
}
