// This service worker keeps one page, the player's strategy chart, and shows it when the site
// cannot be reached. It never keeps a table. The server puts SETTINGS in front of this text.

const { version, chart, files } = SETTINGS;
const OURS = `upcard ${registration.scope} `; // other sites may share this origin
const CACHE = OURS + version;
const ANY_RULES = { ignoreSearch: true, ignoreVary: true };

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
addEventListener("message", (event) => event.waitUntil(keepChart(`${chart}?${event.data.rules}`)));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (files.includes(pathname)) {
    event.respondWith(saved(request.url).then((file) => file ?? fetch(request)));
  } else if (
    request.mode === "navigate" &&
    request.method === "GET" &&
    !pathname.includes(".", 1 + pathname.lastIndexOf("/"))
  ) {
    // Downloads and forms are left to the browser.
    event.respondWith(fetch(request).catch(async () => (await saved(chart)) ?? Response.error()));
  }
});

const saved = (address) => caches.match(address, { ...ANY_RULES, cacheName: CACHE });

// After an upgrade, the chart is fetched anew for the rules that it had before.
async function install() {
  const before = await caches.match(chart, ANY_RULES);
  const cache = await caches.open(CACHE);
  await cache.delete(chart, ANY_RULES);
  await cache.addAll([...files, before?.url ?? `${chart}?`]);
  await skipWaiting();
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

// The old chart stays until the new one has arrived.
async function keepChart(address) {
  const cache = await caches.open(CACHE);
  if (await cache.match(address, { ignoreVary: true })) return;
  const response = await fetch(address);
  if (!response.ok) return;
  await cache.delete(chart, ANY_RULES);
  await cache.put(address, response);
}
