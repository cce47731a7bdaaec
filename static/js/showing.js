// Puts the server's page in place of the one on the screen.

import { markBettingSeat } from "./bets.js";
import { cardsByHolder, deal, newCards, skipDealing } from "./dealing.js";
import { fitCards } from "./fit.js";
import { morph } from "./morph.js";
import { useFetchedCards } from "./pack.js";
import { $, $$, announce, localiseTimes, main } from "./page.js";
import { payOut } from "./payout.js";
import { setClock, watchLayout } from "./set.js";
import { sound } from "./sounds.js";
import { fillIn } from "./typing.js";

function situation(page) {
  const { classList, dataset } = $(".table", page);
  const stakes = $$(".amount", page)
    .map((amount) => amount.textContent)
    .join();
  const isBetween = classList.contains("between");
  return {
    step: $("[name=step]", page)?.value,
    turn: dataset.turn,
    finished: dataset.finished,
    phase: dataset.phase,
    isBetween,
    stakes,
  };
}

const said = () =>
  $$(".note, [role=status], [data-announce]")
    .map((part) => part.textContent)
    .join(" ");

// Says whether the table has moved, and whether another hand or phase is now in play.
// A page that someone else's move has brought `isNews`: it closes nothing, and repeats nothing.
export function show(next, typed, isNews = false) {
  skipDealing();
  const focused = document.activeElement;
  const [was, now] = [situation(main), situation(next)];
  const hasMoved = was.step !== now.step;
  const hasEnded = Boolean(now.finished) && now.finished !== was.finished;
  const isNewRound = was.isBetween && (hasEnded || !now.isBetween);
  const before = isNewRound ? new Map() : cardsByHolder();
  // The announcer speaks once the cards are down; the status must not speak before it.
  $("[role=status]", next).setAttribute("aria-live", "off");
  if (!hasMoved && $(".strip[open]")) $(".strip", next)?.setAttribute("open", "");
  for (const { id } of isNews ? $$("details[open][id]") : [])
    $(`#${id}`, next)?.setAttribute("open", "");
  const saidBefore = isNews && said();
  useFetchedCards(next);
  const afterLayout = watchLayout(isNews);
  const release = holdBack(next);
  morph(main, next);
  fillIn(typed);
  fitCards();
  afterLayout();
  markBettingSeat();
  setClock();
  localiseTimes();
  keepFocus(focused);
  if (was.phase !== now.phase) scrollTo(0, 0); // play has begun, or a match has ended
  followTheTurn();
  if (hasMoved && now.stakes && now.stakes !== was.stakes) sound("chip");
  deal(hasMoved ? newCards(before) : []).finally(() => {
    release();
    if (said() !== saidBefore) announce(said());
    if (hasEnded) payOut();
  });
  return { hasMoved, turnChanged: hasMoved && (isNewRound || was.turn !== now.turn) };
}

// What is marked as held stays as it was until the cards are down, so as to give nothing away.
let held = null;
function holdBack(next) {
  const [shown, coming] = [$("[data-held]"), $("[data-held]", next)];
  held = shown && coming;
  held?.replaceWith(shown.cloneNode(true));
  return () => held && held === coming && morph($("[data-held]"), coming);
}

// Only the seats scroll, so the dealer and the status stay where they are.
export function followTheTurn() {
  const seat =
    $(".seat [aria-invalid]")?.closest(".seat") ?? $(".seat[aria-current]") ?? $(".seat.large");
  if (!seat) return;
  const seats = seat.parentElement;
  const lowest = seat.offsetTop + seat.offsetHeight - seats.clientHeight;
  seats.scrollTop = Math.min(Math.max(seats.scrollTop, lowest), seat.offsetTop);
  // A seat can be taller than the room there is. Then its hand in play comes first.
  const below =
    $(".in-play", seat)?.getBoundingClientRect().bottom - seats.getBoundingClientRect().bottom;
  if (below > 0) seats.scrollTop += below + 2;
}

export function showTrouble(text) {
  const alert = Object.assign(document.createElement("p"), { className: "problem" });
  alert.setAttribute("role", "alert");
  alert.textContent = text;
  ($(".advice") ?? $(".notes")).replaceChildren(alert);
}

function keepFocus(focused) {
  const invalid = $("[aria-invalid]");
  if (invalid) return invalid.focus();
  if (
    focused === document.body ||
    (focused === document.activeElement && focused.matches("input, summary"))
  )
    return;
  const twin =
    !focused.isConnected && focused.matches("input[id]") && document.getElementById(focused.id);
  if (twin && !twin.closest("details:not([open])")) {
    twin.focus({ preventScroll: true }); // the same field, in another part of the page
    return twin.setSelectionRange(twin.value.length, twin.value.length);
  }
  const folded = focused.closest("details:not([open])");
  const isUsable = focused.isConnected && !focused.matches(":disabled, [aria-disabled], #controls");
  const target = isUsable && !folded ? focused : ($("#do-deal:enabled") ?? $("#controls"));
  (folded?.isConnected ? $("summary", folded) : target).focus({ preventScroll: true });
}
