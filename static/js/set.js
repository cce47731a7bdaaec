// Set's clock, and a lone player's third pick, which makes the claim.

import { $, $$ } from "./page.js";

let clockStartedAt = 0;

export function listenForPicks() {
  document.addEventListener("change", claimIfThree);
  setInterval(tick, 250);
}

// Also called once a page is shown: the picks may have been made while the last claim was away.
export function claimIfThree() {
  if ($$("[data-claims-itself] :checked").length === 3) $("#do-claim").click();
}

export function setClock() {
  clockStartedAt = Date.now() - 1000 * Number($("[data-running]")?.dataset.running);
}

function tick() {
  const clock = $("[data-running]");
  if (!clock) return;
  const seconds = Math.floor((Date.now() - clockStartedAt) / 1000);
  const twoDigits = (number) => String(number % 60).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  clock.textContent = `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds)}`;
}
