// As a round ends, winnings slide from the dealer to the player, and losses the other way.

import { pileOf } from "./bets.js";
import { $, $$, isStill } from "./page.js";
import { sound } from "./sounds.js";

const SLIDE_MS = 650;
const PAID = [{ offset: 0.3, color: "#8ee6ad", textShadow: "0 0 12px #8ee6ad" }];

export function payOut() {
  sound(resultSound());
  const dealer = $("[data-dealer]");
  if (isStill() || !dealer?.animate) return;
  for (const seat of $$("[data-net]")) {
    const net = Number(seat.dataset.net);
    const stake = $(".bet:not(.broke)", seat) ?? seat;
    if (net > 0) {
      const chips = $(".chips", seat) ?? seat;
      slide(net, [dealer, stake, chips]);
      chips.animate(PAID, { delay: 1.6 * SLIDE_MS, duration: SLIDE_MS });
    }
    if (net < 0) slide(-net, [stake, dealer]);
  }
}

function resultSound() {
  const { resultSound: named } = $("[data-result-sound]").dataset;
  if (named) return named;
  const whose = $("[data-mine]") ? "[data-mine]" : ".seat:not([data-computer])";
  const has = (outcome) => $(`${whose} [data-outcome=${outcome}]`);
  return has("win") ? "win" : has("push") ? "push" : "lose";
}

function slide(amount, stops) {
  const pile = Object.assign(document.createElement("span"), { className: "pile flying" });
  pile.append(...pileOf(Math.ceil(amount)));
  Object.assign(pile.style, { top: 0, left: 0, opacity: 0 });
  document.body.append(pile);
  setTimeout(() => pile.remove(), stops.length * SLIDE_MS);
  const frames = stops.map((stop) => {
    const { left, top, width, height } = ($(".circle", stop) ?? stop).getBoundingClientRect();
    return {
      transform: `translate(${left + width / 2}px, ${top + height / 2}px) translate(-50%, -50%)`,
      opacity: 1,
      easing: "ease-in-out",
    };
  });
  const last = frames.pop();
  pile.animate(
    [...frames, { ...last, offset: 0.85 }, { ...last, opacity: 0 }],
    frames.length * SLIDE_MS,
  );
}
