// Draws the map. Whatever people typed goes in as text, never as markup.
"use strict";

const drawn = JSON.parse(document.getElementById("drawn").textContent);
const WISCONSIN = [44.5, -89.7];
const STREET_ZOOM = 17;
const OUTLINE_ZOOM = 15;
const PIN = 24;
const flipped = ([longitude, latitude]) => [latitude, longitude];

document.getElementById("map").hidden = false;
const map = L.map("map", { maxZoom: 19, scrollWheelZoom: false });
map.attributionControl.setPrefix(false);
L.control.scale({ metric: false }).addTo(map);
if (drawn.tiles) L.tileLayer(drawn.tiles, { maxZoom: 19, referrerPolicy: "origin", attribution: element("span", {}, drawn.credit).innerHTML }).addTo(map);

const card = ({ name, detail, url }) => element("div", {}, element("a", { href: url }, name), element("div", {}, detail));
const withCard = (feature, layer) => drawn.pinning || layer.bindPopup(() => card(feature.properties));
const icon = (kind, shift = 0) => L.divIcon({ className: `pin ${kind}`, iconSize: [PIN, PIN], iconAnchor: [PIN / 2 - shift, PIN / 2] });

const parcels = L.geoJSON(null, { style: { color: "#66716e", weight: 1, fillOpacity: 0.03 }, onEachFeature: withCard }).addTo(map);
let latest;
map.on("moveend", async () => {
  const asked = (latest = map.getZoom() >= OUTLINE_ZOOM && fetch(`${drawn.outlines}?box=${map.getBounds().pad(0.3).toBBoxString()}`));
  const found = asked && (await asked.then((answer) => answer.json()).catch(() => null));
  if (asked !== latest) return;
  // Those that are drawn already stay, so that an open card does.
  const kept = new Set(parcels.getLayers().map((layer) => layer.feature.properties.url));
  if (found) parcels.addData(found.features.filter((one) => !kept.has(one.properties.url))).bringToBack();
  else parcels.clearLayers();
});

// Pins on one spot stand side by side.
const places = L.geoJSON(null, {
  style: { color: "#a5621d", weight: 2, fillOpacity: 0.15 },
  onEachFeature: withCard,
  pointToLayer({ properties }, spot) {
    const taken = places.getLayers().filter((layer) => layer.getLatLng?.().equals(spot)).length;
    return L.marker(spot, { zIndexOffset: properties.kind === "stop" ? 1000 : 0, icon: icon(properties.kind, taken * (PIN + 2)), title: `${properties.name}: ${properties.detail}` });
  },
}).addTo(map);

function say(text) {
  Object.assign(document.getElementById("map-status"), { textContent: text, hidden: !text });
}

let latestPlaces;
async function showPlaces() {
  const asked = (latestPlaces = fetch(`${drawn.places}?box=${map.getBounds().pad(0.1).toBBoxString()}`));
  const found = await asked.then((answer) => answer.json()).catch(() => null);
  if (asked !== latestPlaces) return;
  if (!found) return say("The places in this view could not be loaded. Reload the page to try again.");
  say(found.crowded && `There are too many ${found.crowded} here to show them all. Zoom in to see the rest.`);
  // Those that are still in view stay as they are, so that an open card does.
  const fresh = new Map(found.features.map((feature) => [JSON.stringify(feature), feature]));
  for (const layer of places.getLayers()) {
    if (!fresh.delete(JSON.stringify(layer.feature))) places.removeLayer(layer);
  }
  places.addData([...fresh.values()]);
}
if (!drawn.pinning) map.on("moveend", showPlaces);

if (drawn.points.length) map.fitBounds(drawn.points.map(flipped), { maxZoom: STREET_ZOOM, padding: [40, 40] });
else if (drawn.near) map.setView(flipped(drawn.near), OUTLINE_ZOOM);
else map.setView(WISCONSIN, 7);

if (drawn.pinning) {
  const boxes = ["latitude", "longitude"].map((name) => document.getElementById(`id_${name}`));
  const pin = L.marker(map.getCenter(), { icon: icon("site"), interactive: false, keyboard: false });
  if (drawn.start) pin.addTo(map);
  map.on("click", ({ latlng }) => {
    [boxes[0].value, boxes[1].value] = [latlng.lat.toFixed(6), latlng.lng.toFixed(6)];
    pin.setLatLng(latlng).addTo(map);
  });
}
