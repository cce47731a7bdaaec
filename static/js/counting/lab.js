// While the lab works, fetches its newer figures and patches them in. The form is left alone.

import { morph } from "./morph.js";
import { $, announce } from "./page.js";
import { ask } from "./sending.js";

const PAUSE_MS = 400;
const PAUSE_AFTER_FAILURE_MS = 3000;

async function refresh() {
  const answer = await ask(location.href, {}).catch(() => null);
  const next = answer && $("#findings", new DOMParser().parseFromString(answer.html, "text/html"));
  if (next) morph($("#findings"), next);
  if ($("[data-working]")) setTimeout(refresh, next ? PAUSE_MS : PAUSE_AFTER_FAILURE_MS);
  else announce(`The figures are ready. ${$("#findings h2").textContent}.`);
}

if ($("[data-working]")) setTimeout(refresh, PAUSE_MS);
