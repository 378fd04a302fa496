// Keeps the inspection pages on the device, so that they open with no signal. The network is always tried first.
"use strict";

const KEPT = "inspection-pages";
const PATIENCE = 6000; // One bar of signal is worse than none: a request can hang for minutes.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const wanted = url.href.startsWith(self.registration.scope) || /^\/(static|documents\/\d+\/pages)\//.test(url.pathname);
  if (request.method === "GET" && wanted) event.respondWith(freshOrKept(request));
});

async function freshOrKept(request) {
  const cache = await caches.open(KEPT);
  const kept = await cache.match(request, { ignoreVary: true });
  const fresh = fetch(request).then(async (response) => {
    if (response.ok && !response.redirected) await cache.put(request.url, response.clone());
    return response;
  });
  if (!kept) return fresh;
  return Promise.race([fresh.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}
