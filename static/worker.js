// This service worker keeps one page, the player's strategy chart, and shows it when the site
// cannot be reached. It never keeps a table. The server puts SETTINGS in front of this text.

const { version, chart, files, health } = SETTINGS;
const OURS = `upcard ${registration.scope} `; // other sites may share this origin
const CACHE = OURS + version;
const ANY_RULES = { ignoreSearch: true, ignoreVary: true };
const PATIENCE_MS = 2000; // for a page, and then again for any sign of the site

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
addEventListener("message", (event) => event.waitUntil(answer(event)));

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
    event.respondWith(pageOrChart(request));
  }
});

const saved = (address) => caches.match(address, { ...ANY_RULES, cacheName: CACHE });

// A proxy answers for a site that is down. Upcard's own 503 has its policy, and says more.
const isFromGateway = ({ status, headers }) =>
  status === 502 || status === 504 || (status > 502 && !headers.has("Content-Security-Policy"));

async function pageOrChart(request) {
  const page = fetch(request);
  const response = await unlessTheLineHangs(page.catch(() => null));
  return response && !isFromGateway(response) ? response : ((await saved(chart)) ?? page);
}

// Some pages are slow by nature, so a page is waited for as long as the site answers at all.
async function unlessTheLineHangs(page) {
  const LATE = "late";
  const soon = (...promises) =>
    Promise.race([...promises, new Promise((end) => setTimeout(end, PATIENCE_MS, LATE))]);
  for (;;) {
    const first = await soon(page);
    if (first !== LATE) return first;
    const probe = fetch(health, { cache: "no-store" }).then(isFromGateway, () => true);
    const isDown = await soon(
      probe,
      page.then(() => false),
    );
    if (isDown) return null;
  }
}

// A page that does not know the rules leaves them as they are. Any page is told if one is saved.
async function answer({ data: { rules, language }, source }) {
  const query = new URLSearchParams(rules ?? new URL((await saved(chart))?.url ?? origin).search);
  query.set("language", language);
  if (await keepChart(`${chart}?${query}`)) source.postMessage("saved");
}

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
  if (await cache.match(address, { ignoreVary: true })) return true;
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) return false;
  await cache.delete(chart, ANY_RULES);
  await cache.put(address, response);
  return true;
}
