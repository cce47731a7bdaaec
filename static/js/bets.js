// The rack of chips, which types into the chosen seat's bet, or a side bet that has the focus.

import { $, $$, announce } from "./page.js";
import { sound } from "./sounds.js";

let bettingSeat = "1";

export function listenForBets() {
  document.addEventListener("focusin", (event) => chooseSeat(event.target));
  document.addEventListener("input", ({ target }) => target.closest(".bet") && stackChips(target));
  document.addEventListener("mousedown", (event) => {
    // A chip takes no focus from a pointer, so that Enter still deals.
    if (event.target.closest("button[data-bet]")) event.preventDefault();
  });
  document.addEventListener("click", ({ target }) => {
    chooseSeat(target);
    const chip = target.closest("button[data-bet]");
    if (chip) changeBet(chip.dataset);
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

// A duel's buttons each name the whole bet.
async function changeBet({ bet: change, forBet: whole }) {
  const field = $(".side-spot input:focus") ?? $(".betting .bet input");
  if (!field) return;
  const isRelative = !whole && !["repeat", "clear"].includes(change);
  if (isRelative && !isPlain(field)) await putPlainly(field);
  if (isRelative && !isPlain(field)) return field.select(); // it is no bet, so it is not guessed at
  const now = Number(field.value);
  const wanted =
    { repeat: field.dataset.last, double: 2 * now, clear: 0 }[change] ?? now + Number(change);
  field.value = Math.min(whole ?? wanted, field.dataset.most);
  field.dispatchEvent(new CustomEvent("chip", { bubbles: true }));
  stackChips(field);
  sound("chip");
  announce(`${field.labels[0].textContent}: ${field.value}`);
}

const isPlain = (field) => /^[0-9]*$/.test(field.value);

// Any other spelling is for the server's reader, so that the two can never disagree.
async function putPlainly(field) {
  const typed = field.value;
  const answer = await fetch(
    `${$("[data-bet-reader]").dataset.betReader}?${new URLSearchParams({ typed })}`,
  ).catch(() => null);
  const chips = answer?.ok && (await answer.text());
  if (/^[0-9]+$/.test(chips) && field.value === typed) field.value = chips;
}

function stackChips(field) {
  const amount = isPlain(field) ? Math.min(field.value, field.dataset.most) : 0;
  $(".pile", field.parentElement)?.replaceChildren(...pileOf(amount));
  for (const part of $$("[data-for-bet]"))
    part.classList.toggle("chosen", part.dataset.forBet === field.value);
}

export function pileOf(amount) {
  let left = amount;
  const chips = [];
  for (const value of $("[data-chip-values]").dataset.chipValues.split(" ").map(Number)) {
    for (; left >= value && chips.length < 7; left -= value) {
      chips.push(Object.assign(document.createElement("i"), { className: `c${value}` }));
    }
  }
  return chips;
}
