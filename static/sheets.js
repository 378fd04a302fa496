// The viewer: one sheet in tiles, with the marks that the page lists. Whatever people typed goes in as text.
// A position is [across, down], as fractions of the sheet from its top left.
"use strict";

// A tile has 1,024 pixels. It is shown at a size at which no level is ever stretched on this screen.
const TILE_SHOWN = Math.round(724 / Math.min(Math.max(devicePixelRatio, 1), 2));
const LEAST_LOOK = 0.14; // Of the sheet's long side, so that a pin is shown with what is around it.
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

// A server that is busy drawing for others says when to ask again.
async function patiently(address, signal) {
  for (let tries = 1; ; tries++) {
    const answer = await fetch(address, { signal });
    if (answer.status !== 503 || tries === 20) return answer;
    await pause(Math.min(tries, Number(answer.headers.get("Retry-After") ?? 5)));
  }
}

function placeFrom(written) {
  const [shape, left, top, right, bottom] = written.split(",");
  return { shape, corners: [[Number(left), Number(top)], [Number(right), Number(bottom)]] };
}

class SheetViewer {
  constructor(holder, drawn) {
    this.drawn = drawn;
    this.holder = holder;
    const longSide = Math.max(drawn.width, drawn.height);
    this.size = [drawn.width, drawn.height].map((side) => (side / longSide) * TILE_SHOWN);
    this.bounds = L.latLngBounds(this.spot([0, 0]), this.spot([1, 1]));
    holder.hidden = false;
    this.map = L.map(holder, {
      crs: L.CRS.Simple,
      minZoom: -2,
      maxZoom: drawn.deepestLevel + 2,
      zoomSnap: 0,
      wheelPxPerZoomLevel: 40,
      maxBounds: this.bounds.pad(1),
      attributionControl: false,
    });
    this.start();
    this.tiles = this.tileLayer().addTo(this.map);
    this.addButton("Show the whole sheet", "⛶", () => this.fit());
    const marks = L.layerGroup(drawn.marks.map((mark) => this.mark(mark))).addTo(this.map);
    if (drawn.marks.length) this.addButton("Hide or show the marks", "◐", () => (this.map.hasLayer(marks) ? marks.remove() : marks.addTo(this.map)));
  }

  spot([across, down]) {
    return L.latLng(-down * this.size[1], across * this.size[0]);
  }

  position({ lat, lng }) {
    return [lng / this.size[0], -lat / this.size[1]].map((fraction) => Math.min(Math.max(fraction, 0), 1));
  }

  say(text) {
    document.getElementById("sheet-says").textContent = text;
  }

  fit() {
    this.map.fitBounds(this.bounds, { padding: [6, 6], animate: false });
  }

  look(written) {
    const { corners } = placeFrom(written);
    if (!corners.flat().every(Number.isFinite)) return this.fit();
    const bounds = L.latLngBounds(corners.map((corner) => this.spot(corner)));
    const { lat, lng } = bounds.getCenter();
    const reach = (LEAST_LOOK * TILE_SHOWN) / 2;
    this.map.fitBounds(bounds.pad(0.4).extend([[lat - reach, lng - reach], [lat + reach, lng + reach]]), { animate: false });
  }

  // Saving a comment loads the page again, and the sheet stays where it was.
  start() {
    const key = `view ${this.drawn.address} ${this.holder.clientWidth}`;
    const kept = JSON.parse(sessionStorage.getItem(key));
    if (this.drawn.look) this.look(this.drawn.look);
    else if (kept) this.map.setView(kept.center, kept.zoom);
    else this.fit();
    const keep = () => sessionStorage.setItem(key, JSON.stringify({ center: this.map.getCenter(), zoom: this.map.getZoom() }));
    if (this.drawn.look) keep();
    this.map.on("moveend", keep);
  }

  addButton(label, sign, pressed) {
    const button = element("a", { href: "#", role: "button", title: label, ariaLabel: label }, sign);
    L.DomEvent.on(button, "click", (event) => {
      L.DomEvent.stop(event);
      pressed();
    });
    this.map.zoomControl.getContainer().append(button);
  }

  tileLayer() {
    const layer = L.gridLayer({
      tileSize: TILE_SHOWN,
      bounds: this.bounds,
      minZoom: -2,
      minNativeZoom: 0,
      maxNativeZoom: this.drawn.deepestLevel,
      updateWhenZooming: false,
    });
    layer.createTile = ({ x, y, z }, done) => {
      const tile = element("img", { alt: "", abandoned: new AbortController() });
      this.fill(tile, `${this.drawn.tiles}${z}/${x}/${y}/`).then(() => done(null, tile), (error) => done(error, tile));
      return tile;
    };
    layer.on("loading load", ({ type }) => this.holder.classList.toggle("is-loading", type === "loading"));
    // A tile that has left the view must not keep the next one waiting.
    return layer.on("tileunload", ({ tile }) => tile.abandoned.abort());
  }

  // It is fetched, and not just named, so that the server's reason for a refusal can be shown.
  async fill(tile, address) {
    const answer = await patiently(address, tile.abandoned.signal).catch((error) => {
      if (error.name !== "AbortError") this.say("Part of the sheet did not arrive. Check the connection.");
      throw error;
    });
    if (answer.status === 422) this.say(await answer.text());
    else if (answer.redirected) this.say("You have been signed out. Load the page again.");
    if (!answer.ok || answer.redirected) throw new Error(answer.statusText);
    tile.src = URL.createObjectURL(await answer.blob());
    await tile.decode().finally(() => URL.revokeObjectURL(tile.src));
  }

  // A mark has a `place`, or else the `points` of a line or an outline.
  mark({ place, points, kind, label, link }) {
    const { shape, corners } = place ? placeFrom(place) : { shape: kind, corners: points };
    const spots = corners.map((corner) => this.spot(corner));
    const style = { className: `mark ${kind}`, interactive: false };
    const group = L.featureGroup();
    if (shape === "pin") L.circleMarker(spots[0], { ...style, radius: 11 }).addTo(group);
    else if (shape === "box") L.rectangle(spots, style).addTo(group);
    else if (shape === "cloud") L.polygon(cloudAround(L.latLngBounds(spots)), style).addTo(group);
    else if (shape === "length" || shape === "scale") L.polyline(spots, style).addTo(group);
    else L.polygon(spots, style).addTo(group);
    if (!label) return group;

    const icon = L.divIcon({ className: `mark-label ${kind}`, iconSize: [0, 0], html: element("span", {}, label) });
    const at = link ? spots[0] : L.latLngBounds(spots).getCenter();
    const marker = L.marker(at, { icon, keyboard: false, interactive: Boolean(link) }).addTo(group);
    marker.on("click", () => document.getElementById(link)?.focus());
    return group;
  }
}

function cloudAround(bounds) {
  const corners = [bounds.getNorthWest(), bounds.getNorthEast(), bounds.getSouthEast(), bounds.getSouthWest()];
  const width = bounds.getEast() - bounds.getWest();
  const height = bounds.getNorth() - bounds.getSouth();
  const bump = Math.max((width + height) / 14, 0.01);
  const points = [];
  corners.forEach((start, side) => {
    const end = corners[(side + 1) % 4];
    const arcs = Math.max(1, Math.round((side % 2 ? height : width) / bump));
    const [east, north] = [(end.lng - start.lng) / arcs / 2, (end.lat - start.lat) / arcs / 2];
    for (let arc = 0; arc < arcs; arc++) {
      for (let step = 0; step <= 6; step++) {
        const along = 2 * arc + 1 - Math.cos((Math.PI * step) / 6);
        const outward = Math.sin((Math.PI * step) / 6);
        points.push([start.lat + north * along + east * outward, start.lng + east * along - north * outward]);
      }
    }
  });
  return points;
}

// One at a time, after the sheet itself, and only those that are in sight. Each has its page loaded on the server.
function listSheets(viewer) {
  let queue = new Promise((resolve) => viewer.tiles.once("load", resolve));
  async function draw(link) {
    const answer = await patiently(`${link.dataset.sheet}thumbnail/`);
    if (!answer.ok) return;
    link.querySelector("img").src = URL.createObjectURL(await answer.blob());
    if ("unread" in link.dataset) link.querySelector("strong").textContent = (await (await patiently(link.dataset.sheet)).json()).name;
  }
  const watcher = new IntersectionObserver((sightings) => {
    for (const { target, isIntersecting } of sightings) {
      if (!isIntersecting) continue;
      watcher.unobserve(target);
      queue = queue.then(() => draw(target)).catch(() => null);
    }
  });
  for (const link of document.querySelectorAll("[data-sheet]")) {
    link.prepend(element("img", { alt: "" }));
    watcher.observe(link);
  }
  const current = document.querySelector(".sheet-list [aria-current]");
  current?.closest(".sheet-list").scrollTo(current.offsetLeft - 150, current.offsetTop - 300);
}

let sheetViewer;
function showSheet() {
  const holder = document.getElementById("sheet");
  if (holder === sheetViewer?.holder) return;
  sheetViewer?.map.remove();
  sheetViewer = holder && new SheetViewer(holder, JSON.parse(document.getElementById("drawn").textContent));
  if (sheetViewer) listSheets(sheetViewer);
}
showSheet();
document.addEventListener("htmx:afterSettle", showSheet);
// A comment's address names its entry in the list, which on a phone is far below the sheet.
addEventListener("load", () => sheetViewer?.drawn.look && setTimeout(() => sheetViewer.holder.scrollIntoView({ block: "nearest" })));

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-look]");
  if (!link) return;
  event.preventDefault();
  sheetViewer.look(link.dataset.look);
  sheetViewer.holder.scrollIntoView({ block: "nearest" });
});
document.querySelector("[data-sends-itself]")?.addEventListener("change", ({ currentTarget }) => currentTarget.requestSubmit());
