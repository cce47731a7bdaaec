// The rack of chips, which types into the chosen seat's bet field.

import { $, $$, announce } from "./page.js";

let bettingSeat = "1";

export function listenForBets() {
  document.addEventListener("focusin", (event) => chooseSeat(event.target));
  document.addEventListener("input", ({ target }) => target.closest(".bet") && stackChips(target));
  document.addEventListener("mousedown", (event) => {
    // A chip takes no focus from a pointer, so that Enter still deals.
    if (event.target.closest(".rack")) event.preventDefault();
  });
  document.addEventListener("click", ({ target }) => {
    chooseSeat(target);
    const chip = target.closest("[data-bet]");
    if (chip) changeBet(chip.dataset.bet);
  });
}

export function markBettingSeat() {
  chooseSeat($(`#bet-${bettingSeat}`) ?? $("#bet-1"));
}

function chooseSeat(element) {
  const seat = element?.closest(".seat");
  if (!seat || !$(".bet input", seat)) return;
  bettingSeat = seat.dataset.seat;
  for (const other of $$(".seat")) other.classList.toggle("betting", other === seat);
}

function changeBet(change) {
  const field = $(".betting .bet input");
  const now = parseInt(field.value.replace(/^\D+/, ""), 10) || 0;
  const wanted = { repeat: field.dataset.last, double: 2 * now, clear: 0 }[change] ?? now + Number(change);
  field.value = Math.min(wanted, field.dataset.most);
  stackChips(field);
  announce(`${field.labels[0].textContent}: ${field.value}`);
}

function stackChips(field) {
  let left = Math.min(parseInt(field.value, 10) || 0, field.dataset.most);
  const chips = [];
  for (const value of $$(".chip").map((chip) => Number(chip.dataset.bet)).reverse()) {
    for (; left >= value; left -= value) {
      chips.push(Object.assign(document.createElement("i"), { className: `c${value}` }));
    }
  }
  $(".stack", field.parentElement).replaceChildren(...chips.slice(0, 7));
}
