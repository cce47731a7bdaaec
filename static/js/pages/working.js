// While the server works on a page's figures, this patches in newer ones. Forms are left alone.

import { morph } from "./morph.js";
import { $, $$, announce, localiseTimes, words } from "./page.js";
import { ask } from "./sending.js";

const PAUSE_MS = 200;
const PAUSE_AFTER_FAILURE_MS = 3000;

async function refresh() {
  const answer = await ask(location.href, {}).catch(() => null);
  const next = answer && $("#findings", new DOMParser().parseFromString(answer.html, "text/html"));
  for (const { id } of next ? $$("#findings li:has(> [open]), #findings [id][open]") : [])
    $(`[id="${id}"] > details, details[id="${id}"]`, next)?.setAttribute("open", "");
  if (next) morph($("#findings"), next);
  localiseTimes();
  if ($("[data-working]")) setTimeout(refresh, next ? PAUSE_MS : PAUSE_AFTER_FAILURE_MS);
  else announceTheEnd();
}

function announceTheEnd() {
  const { ended = words.figuresReady } = $("#findings").dataset;
  announce(`${ended} ${$("#findings :is([role=alert], h2)").textContent}`);
}

if ($("[data-working]")) setTimeout(refresh, PAUSE_MS);
