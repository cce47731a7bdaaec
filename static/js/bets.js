// The rack of chips, which types into the chosen seat's bet field.

import { $, $$, announce } from "./page.js";
import { sound } from "./sounds.js";

let bettingSeat = "1";

export function listenForBets() {
  document.addEventListener("focusin", (event) => chooseSeat(event.target));
  document.addEventListener("input", ({ target }) => target.closest(".bet") && stackChips(target));
  document.addEventListener("mousedown", (event) => {
    // A chip takes no focus from a pointer, so that Enter still deals.
    if (event.target.closest("[data-bet]")) event.preventDefault();
  });
  document.addEventListener("click", ({ target }) => {
    chooseSeat(target);
    const chip = target.closest("[data-bet]");
    if (chip) changeBet(chip.dataset.bet);
  });
}

export function markBettingSeat() {
  const fields = $$(".bet:not(.broke) input");
  chooseSeat(fields.find((field) => field.id === `bet-${bettingSeat}`) ?? fields[0]);
  fields.forEach(stackChips);
}

function chooseSeat(element) {
  const seat = element?.closest(".seat");
  if (!seat || !$(".bet:not(.broke) input", seat)) return;
  bettingSeat = seat.dataset.seat;
  for (const other of $$(".seat")) other.classList.toggle("betting", other === seat);
}

function changeBet(change) {
  const field = $(".betting .bet input");
  if (!field) return;
  const now = amountIn(field);
  const wanted = { repeat: field.dataset.last, double: 2 * now, clear: 0 }[change] ?? now + Number(change);
  if (Number.isNaN(wanted)) return field.select(); // what is typed is no bet, so it is not guessed at
  field.value = Math.min(wanted, field.dataset.most);
  stackChips(field);
  sound("chip");
  announce(`${field.labels[0].textContent}: ${field.value}`);
}

// Whole chips, in the spellings that the server reads. Anything else is NaN.
function amountIn(field) {
  const text = field.value
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/[\uff0c\uff0e\s]/g, (sign) => sign.normalize("NFKC"))
    .replace(/\p{Sc}|chips?\s*$/giu, "")
    .trim();
  const [, whole] = /^\+?\s*(\d{1,3}(?:[, ]\d{3})+|\d*)(?:[.,]0{0,2})?$/.exec(text) ?? [];
  return Number(whole?.replace(/\D/g, ""));
}

// Every script's digits come in runs of ten, from zero.
function digitValue(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
  return before % 10;
}

function stackChips(field) {
  const amount = Math.min(amountIn(field) || 0, field.dataset.most);
  $(".stack", field.parentElement).replaceChildren(...stackOf(amount));
}

export function stackOf(amount) {
  let left = amount;
  const chips = [];
  for (const value of $$(".chip").map((chip) => Number(chip.dataset.bet)).reverse()) {
    for (; left >= value && chips.length < 7; left -= value) {
      chips.push(Object.assign(document.createElement("i"), { className: `c${value}` }));
    }
  }
  return chips;
}
