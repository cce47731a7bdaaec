// Puts the server's page in place of the one on the screen.

import { markBettingSeat } from "./bets.js";
import { cardsByHolder, deal, newCards, skipDealing } from "./dealing.js";
import { morph } from "./morph.js";
import { $, $$, announce, localiseTimes, main } from "./page.js";

// Says whether the table has moved, and whether another hand or phase is now in play.
export function show(next, isNewRound) {
  skipDealing();
  const focused = document.activeElement;
  const turn = $(".table").dataset.turn;
  const hasMoved = $("[name=step]")?.value !== $("[name=step]", next)?.value;
  const before = isNewRound && hasMoved ? new Map() : cardsByHolder();
  // The announcer speaks once the cards are down; the status must not speak before it.
  $("[role=status]", next).setAttribute("aria-live", "off");
  morph(main, next, hasMoved);
  markBettingSeat();
  localiseTimes();
  keepFocus(focused);
  const turnChanged = hasMoved && (isNewRound || turn !== $(".table").dataset.turn);
  if (turnChanged && $(".table:not(.of-1):not(.of-2)")) {
    // A table with many seats may not fit, so the view follows the turn, and then the dealer.
    ($(".seat[aria-current]") ?? $(".dealer")).scrollIntoView({ block: "nearest" });
  }
  deal(hasMoved ? newCards(before) : []).finally(() => {
    announce($$(".note, [role=status], [data-announce]").map((part) => part.textContent).join(" "));
  });
  return { hasMoved, turnChanged };
}

export function showTrouble(text) {
  const alert = Object.assign(document.createElement("p"), { className: "problem" });
  alert.setAttribute("role", "alert");
  alert.textContent = text;
  ($(".advice") ?? $(".notes")).replaceChildren(alert);
}

function keepFocus(focused) {
  const invalid = $("[aria-invalid]");
  if (invalid) {
    invalid.focus();
    return invalid.closest(".seat")?.scrollIntoView({ block: "nearest" }); // clear of the dock
  }
  if (focused === document.body) return;
  const folded = focused.closest("details:not([open])");
  const isUsable = focused.isConnected && !focused.matches(":disabled, [aria-disabled], #controls");
  const target = isUsable && !folded ? focused : $("#do-deal:enabled") ?? $("#controls");
  (folded?.isConnected ? $("summary", folded) : target).focus({ preventScroll: true });
}
