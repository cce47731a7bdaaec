// Set's clock and picks. A lone player's third pick makes the claim.

import { $, $$, showNote, words } from "./page.js";

const REACTION_MS = 800; // a tap this soon after a card has changed was meant for the one before
const DOUBLE_TAP = { ms: 500, pixels: 30 };

let clockStartedAt = 0;
let claimingTap = null;
const changedAt = new WeakMap(); // by card

const cards = () => $$(".layout .pick");
const picks = () => $$(".layout :checked");

export function listenForPicks() {
  document.addEventListener("change", claimIfThree);
  document.addEventListener("click", judgeTap, true);
  setInterval(tick, 250);
}

// Call this before a new page is patched in, and what it returns afterwards. A pick belongs to
// the card that the player saw, so a card that someone else has just changed takes no tap.
export function watchLayout(isNews) {
  const before = new Map(cards().map((card) => [card, card.getBoundingClientRect()]));
  const picked = picks();
  const isOwnDoing = !isNews && $("[data-claims-itself]");
  return () => {
    if (!before.size) return;
    const isPickGone = picked.some((pick) => !pick.isConnected) && $("#do-claim:enabled");
    for (const card of isOwnDoing ? [] : cards()) {
      if ((isNews && isPickGone) || !isStillAt(card, before.get(card)))
        changedAt.set(card, performance.now());
    }
    if (isPickGone && (isNews || isOwnDoing)) dropPicks();
  };
}

function isStillAt(card, place) {
  const { left, top, width, height } = card.getBoundingClientRect();
  return place && Math.abs(left - place.left) < width / 3 && Math.abs(top - place.top) < height / 3;
}

function judgeTap(event) {
  const card = event.target.closest(".layout .pick");
  if (!card) return;
  if (repeatsClaimingTap(event)) return event.preventDefault();
  if (performance.now() - changedAt.get(card) < REACTION_MS) {
    event.preventDefault();
    return setTimeout(dropPicks); // the browser restores the tapped box only after this event
  }
  claimingTap = picks().length === 3 && $("[data-claims-itself]") ? event : null;
}

function repeatsClaimingTap({ detail, timeStamp, pageX, pageY }) {
  if (!(claimingTap && detail)) return false; // a key has no place
  const distance = Math.hypot(pageX - claimingTap.pageX, pageY - claimingTap.pageY);
  return timeStamp - claimingTap.timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
}

// The other picks were for a set that is gone, and would spoil the next.
function dropPicks() {
  for (const pick of picks()) pick.checked = false;
  showNote(words.cardsChanged);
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
