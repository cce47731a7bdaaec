// This starts the service worker, and tells it the rules of the player's table, for its chart.

import { $ } from "./page.js";

const AFTER_MS = 3000; // the table and its cards come first

// Browsers allow a worker only on HTTPS and on localhost. Without one, the site works as before.
export function keepChartOffline() {
  const workers = navigator.serviceWorker;
  const rules = $("[data-own-rules]")?.dataset.ownRules;
  if (!workers || rules === undefined) return;
  workers.ready.then(({ active }) => active.postMessage({ rules }));
  const address = new URL("worker.js", $("link[rel=manifest]").href);
  setTimeout(() => workers.register(address).catch(() => {}), AFTER_MS);
}
