// The sketch page. The drawing lives in a hidden field, which is saved after each change like any typed answer.
import { Canvas, drawIcon } from "./sketch-canvas.js";
import * as shapes from "./sketch-shapes.js";

const { boxAround, distance, feet, frameOf, middleOf, rounded, squareFeet, turned } = shapes;
const { looks, disturbs, county, most } = JSON.parse(document.getElementById("sketch-setup").textContent);
const page = document.querySelector("[data-sketch]");
const field = page.closest("form").elements.drawing;
const part = (name) => document.getElementById(`sketch-${name}`);
const canvas = new Canvas(part("canvas"), looks);
const REACH = 22; // Pixels: half of a fingertip.
const UNSCALED = 100; // How wide a photo is taken to be until it is scaled.

let drawing = { base: null, width: null, depth: null, photo: "", ruler: null, north: 0, shapes: [], ...readable(field.value) };
let kept = JSON.stringify(drawing);
const past = [];
const future = [];
let chosen = -1;
let isChoosingBase = !drawing.base;
let ruler = null; // The two points, while the photo is being scaled.
let photoShape = 1; // Its depth over its width.
let savedAs = field.value;

function readable(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

// What is on the sketch

const chosenShape = () => drawing.shapes[chosen];
const isClosed = (shape) => ["box", "outline"].includes(looks[shape.kind].form);
const ringsOf = (...kinds) => drawing.shapes.filter((shape) => kinds.includes(shape.kind)).map((shape) => shape.points);
const cornerCount = () => shapes.sum(drawing.shapes.map((shape) => shape.points.length));
const photoAddress = () => (drawing.base === "photo" && drawing.photo ? `${location.pathname}?photo=${drawing.photo}` : "");
const photoWidth = () => (drawing.ruler ? drawing.ruler.feet / distance(drawing.ruler.start, drawing.ruler.end) : UNSCALED);
const offPhoto = (point) => point.map((widths) => widths * photoWidth());

function lot() {
  if (drawing.base === "parcel") return county;
  if (drawing.base !== "blank") return { outlines: ringsOf("lot"), holes: [] };
  return { outlines: [shapes.rectangle([drawing.width / 2, drawing.depth / 2], drawing.width, drawing.depth)], holes: [] };
}

function showAll() {
  render();
  const points = [[0, 0], ...lot().outlines.flat(), ...drawing.shapes.flatMap((shape) => shape.points)];
  if (drawing.base === "photo") points.push(offPhoto([1, photoShape]));
  canvas.fit(points);
  paint();
}

// Changing it

const tell = (text) => (part("problem").textContent = text);

function write() {
  kept = JSON.stringify(drawing);
  field.value = kept;
  document.getElementById("saved").textContent = "Saving…";
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// Ends one step that can be undone.
function keep() {
  for (const shape of drawing.shapes) shape.points = shape.points.map((point) => point.map((number) => rounded(number, 3)));
  tell("");
  if (drawing.shapes.some((shape) => shape.points.flat().some((number) => !(Math.abs(number) <= most.feet)))) {
    drawing = JSON.parse(kept);
    tell(`Nothing can be more than ${feet(most.feet)} from the lot's corner.`);
  }
  if (JSON.stringify(drawing) !== kept) {
    past.push(kept);
    future.length = 0;
    write();
  }
  render();
}

function travel(from, to) {
  if (!from.length) return;
  const ground = () => JSON.stringify([drawing.base, drawing.width, drawing.depth, drawing.photo, drawing.ruler]);
  const before = ground();
  to.push(kept);
  drawing = JSON.parse(from.pop());
  write();
  if (ground() === before) render();
  else openBase();
}

// It lands where it is most likely wanted, and is then dragged or typed into place.
function firstPoints(kind) {
  const { form, size } = looks[kind];
  const built = ringsOf("building", "paving").flat();
  if (kind === "disturbed" && built.length && !ringsOf(kind).length) {
    const box = boxAround(built);
    return shapes.rectangle(box.middle, box.width + 12, box.depth + 12);
  }
  let [x, y] = canvas.middle.map(Math.round);
  if (kind === "lot") return shapes.rectangle([x, y], ...offPhoto([0.6, 0.6 * photoShape]).map(Math.round));
  if (kind === "paving" && built.length) return shapes.rectangle([boxAround(built).middle[0], boxAround(built).top - size[1] / 2], ...size);
  const work = ringsOf("disturbed")[0];
  if (work) {
    const { left, right, top, bottom, middle } = boxAround(work);
    const beside = {
      fence: [middle[0], bottom + 3],
      slope: [left - 8, middle[1]],
      pile: [right + 7, middle[1]],
      pad: [middle[0], top - size[1] / 2],
      inlet: [left - 8, bottom + 8],
      existing: [middle[0], bottom + 26],
      label: [left - 12, top - 8],
    };
    [x, y] = beside[kind] ?? [x, y];
  }
  [x, y] = [x + 5 * ringsOf(kind).length, y + 5 * ringsOf(kind).length];
  if (kind === "pile") return shapes.octagon([x, y], size[0]);
  if (form === "box" || form === "outline") return shapes.rectangle([x, y], ...size);
  if (form === "spot" || form === "words") return [[x, y]];
  return [[x - size[0] / 2, y - size[1] / 2], [x + size[0] / 2, y + size[1] / 2]];
}

function add(kind) {
  const points = firstPoints(kind);
  if (drawing.shapes.length >= most.shapes || cornerCount() + points.length > most.corners) {
    return tell(`A sketch holds up to ${most.shapes} things and ${most.corners} corners. Delete something first.`);
  }
  chosen = drawing.shapes.push({ kind, points, turn: 0, percent: null, text: "" }) - 1;
  keep();
  // Bring it into view, and close enough for a finger.
  const box = boxAround(points);
  const isOutOfSight = points.map(canvas.onScreen).some((pixel) => pixel.some((at, axis) => at < 0 || at > canvas.size[axis]));
  if (isOutOfSight || (kind === "building" && box.width * canvas.zoom < 2 * REACH)) {
    canvas.fit([...shapes.rectangle(box.middle, 90, 90), ...drawing.shapes.flatMap((shape) => shape.points)]);
    paint();
  }
  if (kind === "slope") part("percent").focus();
  if (kind === "label") part("text").focus();
}

function remove() {
  if (!chosenShape()) return;
  drawing.shapes.splice(chosen, 1);
  chosen = -1;
  keep();
  part("canvas").focus({ preventScroll: true });
}

const hasFreeCorners = (shape) => ["outline", "line"].includes(looks[shape.kind].form);
const takesCorner = (shape) => hasFreeCorners(shape) && shape.points.length < most.cornersOfShape && cornerCount() < most.corners;
const sidesOf = (shape) => (isClosed(shape) ? shapes.edges(shape.points) : shapes.links(shape.points));

// Dragging

function handlesOf(shape) {
  if (!shape || shape.points.length === 1) return [];
  const frame = frameOf(shape);
  const handles = [{ does: "turn", at: turned([frame.middle[0], frame.top - 36 / canvas.zoom], shape.turn) }];
  if (looks[shape.kind].form === "box") {
    const corners = shapes.rectangle(frame.middle, frame.width, frame.depth);
    return [...handles, ...corners.map((corner, place) => ({ does: "resize", at: turned(corner, shape.turn), fixed: corners[(place + 2) % 4] }))];
  }
  for (const [place, at] of shape.points.entries()) handles.push({ does: "reshape", at, place });
  for (const [place, side] of sidesOf(shape).entries()) {
    // A straight line is moved by its middle, so its plus sign stands aside.
    const at = shape.points.length === 2 ? shapes.midway(shapes.midway(...side), side[1]) : shapes.midway(...side);
    if (takesCorner(shape) && distance(...side) * canvas.zoom > 3 * REACH) handles.push({ does: "add", at, place: place + 1 });
  }
  return handles;
}

// The nearest handle within reach. The middle counts as one, so that a small shape can still be moved.
function handleAt(point) {
  let handles = handlesOf(chosenShape());
  if (ruler) handles = ["start", "end"].map((end) => ({ does: "scale", end, at: offPhoto(ruler[end]) }));
  else if (chosenShape()) handles.push({ does: "move", at: middleOf(chosenShape()) });
  const near = handles.filter(({ at }) => distance(at, point) * canvas.zoom <= REACH);
  return near.sort((first, second) => distance(first.at, point) - distance(second.at, point))[0];
}

// The place of the uppermost shape here, or -1.
function shapeAt(point) {
  const isHere = (shape) => {
    if (isClosed(shape) && shape.kind !== "lot") return shapes.contains(shape.points, point);
    const sides = shape.points.length === 1 ? shapes.edges(shape.points) : sidesOf(shape);
    return sides.some((side) => shapes.distanceToEdge(point, side) * canvas.zoom < 0.7 * REACH);
  };
  for (const kind of Object.keys(looks).reverse()) {
    const place = drawing.shapes.findLastIndex((shape) => shape.kind === kind && isHere(shape));
    if (place >= 0) return place;
  }
  return -1;
}

// Each is given the shape as it was when the drag began, and where the handle is now.
const DRAGS = {
  move: (shape, { at }, [x, y]) => shapes.move(shape, Math.round(2 * (x - at[0])) / 2, Math.round(2 * (y - at[1])) / 2),
  reshape: (shape, { place }, point) => (shape.points[place] = point.map((number) => Math.round(2 * number) / 2)),
  add: (shape, { place }, point) => shape.points.splice(place, 0, point.map((number) => Math.round(2 * number) / 2)),
  turn(shape, _, [x, y]) {
    const [middleX, middleY] = middleOf(shape);
    const degrees = (Math.atan2(x - middleX, middleY - y) * 180) / Math.PI;
    const square = Math.round(degrees / 90) * 90;
    shapes.turnTo(shape, Math.abs(degrees - square) < 4 ? square : Math.round(degrees));
  },
  resize(shape, { fixed }, point) {
    const frame = frameOf(shape);
    const [width, depth] = turned(point, -shape.turn).map((at, axis) => Math.max(1, Math.round((at - fixed[axis]) * Math.sign(frame.middle[axis] - fixed[axis]))));
    shapes.stretch(shape, width / frame.width, depth / frame.depth, fixed);
  },
};

const fingers = new Map();
let drag = null;

function pixelOf(event) {
  const { left, top } = part("canvas").getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function letGo() {
  drag = null;
  keep();
}

part("canvas").addEventListener("pointerdown", (event) => {
  if (event.button) return;
  // A figure that is still being typed belongs to the shape that was chosen until now.
  part("canvas").focus({ preventScroll: true });
  part("canvas").setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, pixelOf(event));
  if (fingers.size > 1) return letGo();
  const from = canvas.onGround(pixelOf(event));
  let handle = handleAt(from);
  if (!handle && !ruler) {
    chosen = shapeAt(from);
    if (chosenShape()) handle = { does: "move", at: from };
  }
  drag = { from, handle, shape: structuredClone(chosenShape()) };
  paint();
});

part("canvas").addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  const before = [...fingers.values()];
  fingers.set(event.pointerId, pixelOf(event));
  if (fingers.size === 2) {
    const now = [...fingers.values()];
    const ground = canvas.onGround(shapes.midway(...before));
    canvas.zoomBy(distance(...now) / (distance(...before) || 1));
    canvas.hold(ground, shapes.midway(...now));
  } else if (drag?.handle) {
    follow(canvas.onGround(pixelOf(event)));
  } else if (drag) {
    canvas.hold(drag.from, pixelOf(event));
  }
  paint();
});

// The handle keeps its distance from the finger, which would otherwise hide it.
function follow(point) {
  const { handle, from } = drag;
  drag.hasMoved ||= distance(point, from) * canvas.zoom > 3;
  if (!drag.hasMoved) return;
  const to = handle.at.map((at, axis) => at + point[axis] - from[axis]);
  if (handle.does === "scale") {
    ruler[handle.end] = to.map((at, axis) => Math.max(0, Math.min([1, photoShape][axis], at / photoWidth())));
    return;
  }
  drawing.shapes[chosen] = structuredClone(drag.shape);
  DRAGS[handle.does](chosenShape(), handle, to);
}

for (const ending of ["pointerup", "pointercancel"]) {
  part("canvas").addEventListener(ending, (event) => fingers.delete(event.pointerId) && letGo());
}

// Otherwise the browser takes a quick drag for a fling, and swallows the tap that follows it.
part("canvas").addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

part("canvas").addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return; // A plain wheel scrolls the page.
  event.preventDefault();
  canvas.zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15, pixelOf(event));
  paint();
});

part("canvas").addEventListener("keydown", (event) => {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (step && chosenShape()) {
    shapes.move(chosenShape(), ...step.map((foot) => foot * (event.shiftKey ? 10 : 1)));
    keep();
  } else if (step) {
    canvas.middle = canvas.middle.map((at, axis) => at + (40 * step[axis]) / canvas.zoom);
    paint();
  } else if (["Delete", "Backspace"].includes(event.key)) {
    remove();
  } else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey)) {
    BUTTONS[event.shiftKey ? "redo" : "undo"]();
  } else {
    return;
  }
  event.preventDefault();
});

// Typing

// The number in a box, or null, having said what is wrong with it.
function numberIn(box) {
  const isGood = box.value !== "" && box.checkValidity();
  box.setAttribute("aria-invalid", !isGood);
  if (!isGood) tell(`${box.labels[0].textContent.trim()}: enter a number from ${box.min} to ${box.max}.`);
  return isGood ? box.valueAsNumber : null;
}

// How each box is read from the chosen shape, how it changes that shape, and which forms have it.
const SIZED = ["box", "outline"];
const BOXES = {
  width: [(shape) => frameOf(shape).width, (shape, width) => shapes.stretch(shape, width / (frameOf(shape).width || width), 1), SIZED],
  depth: [(shape) => frameOf(shape).depth, (shape, depth) => shapes.stretch(shape, 1, depth / (frameOf(shape).depth || depth)), SIZED],
  length: [(shape) => shapes.length(shape.points), (shape, length) => shapes.stretch(shape, ...Array(2).fill(length / (shapes.length(shape.points) || length))), ["line", "arrow"]],
  percent: [(shape) => shape.percent, (shape, percent) => (shape.percent = percent), ["arrow"]],
  turn: [(shape) => shape.turn, shapes.turnTo, [...SIZED, "line", "arrow", "words"]],
  left: [(shape) => boxAround(shape.points).left, (shape, left) => shapes.move(shape, left - boxAround(shape.points).left, 0)],
  top: [(shape) => boxAround(shape.points).top, (shape, top) => shapes.move(shape, 0, top - boxAround(shape.points).top)],
};

function onTyped(box, change) {
  box.addEventListener("change", () => {
    const number = numberIn(box);
    if (number === null) return;
    change(number);
    keep();
  });
}

for (const [name, [, change]] of Object.entries(BOXES)) onTyped(part(name), (number) => change(chosenShape(), number));
onTyped(part("north"), (degrees) => (drawing.north = degrees));
const chosenCorner = () => part("corner").selectedIndex;
for (const [axis, name] of ["left", "top"].entries()) {
  onTyped(part(`corner-${name}`), (at) => (chosenShape().points[chosenCorner()][axis] = at));
  for (const end of ["start", "end"]) {
    onTyped(part(`${end}-${name}`), (percent) => (ruler[end][axis] = (percent / 100) * [1, photoShape][axis]));
  }
}
part("corner").addEventListener("change", render);
part("text").addEventListener("change", () => {
  chosenShape().text = part("text").value.replace(/\s+/g, " ").trim();
  keep();
});
part("things").addEventListener("change", () => {
  chosen = part("things").selectedIndex - 1;
  render();
});

// The boxes here are not the form's answers. Typing in one saves nothing yet, and Enter does not leave the page.
page.addEventListener("input", (event) => event.stopPropagation());
page.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input:not([type=file])")) return;
  event.preventDefault();
  event.target.dispatchEvent(new Event("change"));
  event.target.closest("[data-enter]")?.querySelector("button").click();
});

// The base

async function openBase() {
  isChoosingBase = !drawing.base;
  ruler = null;
  if (photoAddress()) {
    const picture = Object.assign(new Image(), { src: photoAddress() });
    await picture.decode().catch(() => tell("The photo could not be loaded. Open this page again, or add the photo again."));
    photoShape = picture.naturalHeight / picture.naturalWidth || 1;
    if (!drawing.ruler) ruler = { start: [0.25, photoShape / 2], end: [0.75, photoShape / 2] };
  }
  showAll();
}

function useBase(base) {
  Object.assign(drawing, base);
  if (drawing.base !== "photo") drawing.shapes = drawing.shapes.filter((shape) => shape.kind !== "lot");
  chosen = -1;
  keep();
  openBase().then(() => part("canvas").focus({ preventScroll: true }));
  page.scrollIntoView();
}

part("survey").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  if (file.size > most.bytes) return tell(`“${file.name}” is larger than ${most.bytes / 2 ** 20} MB. Choose a smaller photo.`);
  const body = new FormData();
  body.set("csrfmiddlewaretoken", field.form.elements.csrfmiddlewaretoken.value);
  body.set("survey", file);
  part("sending").hidden = false;
  const failed = { problem: `“${file.name}” was not sent. Check that you are online and signed in, and choose it again.` };
  const answer = await fetch(location.pathname, { method: "POST", body }).then((sent) => sent.json()).catch(() => failed);
  part("sending").hidden = true;
  target.value = "";
  if (answer.problem) tell(answer.problem);
  else useBase({ base: "photo", photo: answer.photo, ruler: answer.photo === drawing.photo ? drawing.ruler : null });
});

function setScale() {
  const length = numberIn(part("known"));
  if (length === null) return;
  const apart = distance(ruler.start, ruler.end);
  if (apart < 0.051) return tell("The two points are too close together. Choose a longer line.");
  if (length / apart >= most.feet) return tell(`By that length the photo is over ${feet(most.feet)} wide. Check the length.`);
  // What was traced stays over the same part of the photo.
  const growth = drawing.ruler ? length / apart / photoWidth() : 1;
  for (const shape of drawing.shapes) shape.points = shape.points.map((point) => point.map((at) => at * growth));
  useBase({ ruler: { ...ruler, feet: length } });
}

function zoom(factor) {
  if (chosenShape() && factor > 1) canvas.middle = middleOf(chosenShape());
  canvas.zoomBy(factor);
  paint();
}

const BUTTONS = {
  undo: () => travel(past, future),
  redo: () => travel(future, past),
  closer: () => zoom(1.5),
  farther: () => zoom(1 / 1.5),
  all: showAll,
  remove,
  scale: setScale,
  parcel: () => useBase({ base: "parcel", north: 0 }),
  blank() {
    const [depth, width] = [numberIn(part("lot-depth")), numberIn(part("lot-width"))];
    if (width && depth) useBase({ base: "blank", width, depth });
  },
  rebase() {
    isChoosingBase = true;
    render();
    part("bases").focus();
  },
  stay: openBase,
  rescale() {
    ruler = structuredClone(drawing.ruler);
    part("known").value = ruler.feet;
    showAll();
    part("known").focus();
  },
  addCorner() {
    const shape = chosenShape();
    const place = Math.min(chosenCorner(), sidesOf(shape).length - 1);
    shape.points.splice(place + 1, 0, shapes.midway(...sidesOf(shape)[place]));
    keep();
    part("corner").selectedIndex = place + 1;
    render();
  },
  removeCorner() {
    chosenShape().points.splice(chosenCorner(), 1);
    keep();
  },
};

page.addEventListener("click", ({ target }) => {
  const { press, tool } = target.closest("button")?.dataset ?? {};
  if (press) BUTTONS[press]();
  if (tool) add(tool);
});

// Showing it

function measureOf(shape) {
  if (isClosed(shape)) return squareFeet(shapes.area(shape.points));
  return shape.points.length > 1 ? feet(shapes.length(shape.points)) : shape.text;
}

function setbackOf(shape) {
  const lines = lot().outlines.flatMap(shapes.edges);
  if (!lines.length || shape.kind === "lot") return "";
  if (shape.points.some((point) => !lot().outlines.some((ring) => shapes.contains(ring, point)))) return "reaches the lot line";
  const gaps = shape.points.flatMap((point) => lines.map((line) => shapes.distanceToEdge(point, line)));
  return `${feet(gaps.reduce((least, gap) => Math.min(least, gap)))} from the lot line`;
}

function nextStep() {
  if (!drawing.shapes.length) return "Start by adding what you will build, with a button below.";
  const wanted = ["disturbed", "slope", "fence"].find((kind) => !ringsOf(kind).length);
  return wanted ? `Next, add: ${looks[wanted].name.toLowerCase()}.` : "";
}

// All that changes during a drag.
function paint() {
  if (isChoosingBase) return;
  const shape = chosenShape();
  canvas.showPhoto(photoAddress(), ...offPhoto([1, photoShape]));
  if (ruler) return canvas.drawRuler([ruler.start, ruler.end].map(offPhoto));
  canvas.draw({ ...drawing, lot: lot(), chosen: shape, handles: handlesOf(shape), isOverPhoto: drawing.base === "photo" });
  part("disturbed").textContent = squareFeet(shapes.coveredArea(ringsOf(...disturbs)));
  part("building").textContent = squareFeet(shapes.coveredArea(ringsOf("building")));
  part("fence").textContent = feet(Math.round(shapes.sum(ringsOf("fence").map(shapes.length))));
  part("measure").textContent = shape ? [measureOf(shape), setbackOf(shape)].filter(Boolean).join(", ") : nextStep();
}

function fill(name, number) {
  part(name).value = number === null ? "" : rounded(number, 1);
  part(name).removeAttribute("aria-invalid");
}

function renderChosen(shape) {
  const { form } = looks[shape.kind];
  for (const [name, [valueOf, , forms]] of Object.entries(BOXES)) {
    part(name).parentElement.hidden = forms ? !forms.includes(form) : false;
    fill(name, valueOf(shape));
  }
  part("text").value = shape.text;
  part("text").parentElement.hidden = !["label", "building", "existing"].includes(shape.kind);
  part("steepness").hidden = form !== "arrow";
  part("corners").hidden = !hasFreeCorners(shape);
  const corner = Math.max(0, Math.min(chosenCorner(), shape.points.length - 1));
  part("corner").replaceChildren(...shape.points.map((_, place) => new Option(`Corner ${place + 1}`)));
  part("corner").selectedIndex = corner;
  fill("corner-left", shape.points[corner][0]);
  fill("corner-top", shape.points[corner][1]);
  part("add-corner").disabled = !takesCorner(shape);
  part("remove-corner").disabled = shape.points.length <= (isClosed(shape) ? 3 : 2);
}

function render() {
  if (!chosenShape()) chosen = -1;
  const now = { choosing: isChoosingBase, open: !isChoosingBase, scaling: !isChoosingBase && ruler, drawing: !isChoosingBase && !ruler };
  Object.assign(now, { chosen: chosenShape(), based: drawing.base, photo: drawing.base === "photo", turnable: drawing.base !== "parcel" });
  for (const each of field.form.querySelectorAll("[data-when]")) each.hidden = !now[each.dataset.when];
  part("undo").disabled = !past.length;
  part("redo").disabled = !future.length;
  fill("north", drawing.north);
  const names = drawing.shapes.map((shape, place) => new Option(`${place + 1}. ${shape.text || looks[shape.kind].name}`));
  part("things").replaceChildren(new Option(names.length ? "Tap something, or choose it here" : "Nothing is drawn yet"), ...names);
  part("things").selectedIndex = chosen + 1;
  for (const tool of page.querySelectorAll("[data-tool]")) tool.classList.toggle("used", ringsOf(tool.dataset.tool).length > 0);
  if (chosenShape()) renderChosen(chosenShape());
  for (const end of ruler ? ["start", "end"] : []) {
    fill(`${end}-left`, 100 * ruler[end][0]);
    fill(`${end}-top`, (100 * ruler[end][1]) / photoShape);
  }
  paint();
}

// Leaving asks first while a change has yet to reach the village.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (!document.querySelector("#saved .problem")) savedAs = detail.requestConfig.parameters.drawing;
});
field.form.addEventListener("submit", () => (savedAs = field.value));
window.addEventListener("beforeunload", (event) => savedAs !== field.value && event.preventDefault());

// After an error this page answers a POST, and Back or Reload would put that older drawing over the saved one.
history.replaceState(null, "", location.href);

for (const tool of page.querySelectorAll("[data-tool]")) drawIcon(tool.querySelector("svg"), tool.dataset.tool, looks[tool.dataset.tool]);
fill("lot-width", drawing.width);
fill("lot-depth", drawing.depth);
new ResizeObserver(paint).observe(part("canvas"));
page.hidden = false;
// "Are you sure?" is under the sketch, which has just appeared and pushed it off a phone's screen.
openBase().then(() => document.getElementById("question")?.scrollIntoView({ block: "center" }));
