// Keeps a challenge's board up to date. With a hundred entrants it changes many times a second, so
// the page asks at a steady pace, instead of at each change.

import { morph } from "./morph.js";
import { $, $$ } from "./page.js";
import { ask } from "./sending.js";

const PAUSE_MS = 2000;

async function refresh() {
  const address = `${location.pathname}?since=${$("#live").dataset.version}`;
  const answer = document.hidden ? null : await ask(address, {}).catch(() => null);
  if (answer?.status === 200) {
    const next = $("#live", new DOMParser().parseFromString(answer.html, "text/html"));
    if (!next || next.matches("[data-closed]")) return location.replace(location.pathname);
    for (const { id } of $$("#live details[open]")) $(`#${id}`, next)?.setAttribute("open", "");
    morph($("#live"), next);
  }
  setTimeout(refresh, PAUSE_MS);
}

setTimeout(refresh, PAUSE_MS);
