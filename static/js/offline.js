// This starts the service worker, and tells it the rules of the player's table, for its chart.

import { $ } from "./page.js";

// Browsers allow a worker only on HTTPS and on localhost. Without one, the site works as before.
export function keepChartOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const address = new URL("worker.js", $("link[rel=manifest]").href);
  const rules = ownRules(`rules ${address}`);
  const language = document.documentElement.lang;
  workers.addEventListener("message", () => $("#saved-offline")?.removeAttribute("hidden"));
  workers.startMessages();
  workers.ready.then(({ active }) => active.postMessage({ rules, language }));
  // The table and its cards come first.
  addEventListener("load", () => workers.register(address).catch(() => {}));
}

// Only some pages know the rules, and one of those may be left before the worker is ready.
function ownRules(key) {
  const shown = $("[data-own-rules]")?.dataset.ownRules;
  try {
    if (shown !== undefined) localStorage.setItem(key, shown);
    return localStorage.getItem(key);
  } catch {
    return shown;
  }
}
