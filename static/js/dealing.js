// Paces the cards that a new page brings. Timers set the pace and animations only decorate it,
// so no animation can hold the game up.

import { $, $$, isStill, main } from "./page.js";
import { sound } from "./sounds.js";

const PACE_MS = { fast: 130, normal: 260, slow: 480 };
const ON_EDGE = "perspective(500px) translateY(-8%) scale(1.14) rotateY(90deg)";
const TURNING = { transform: ["none", ON_EDGE] };
const TURNED = { transform: [ON_EDGE.replace("90", "-90"), "none"] };
const LAID_DOWN = {
  opacity: [0, 1, 1],
  transform: ["scale(1.7) rotate(24deg)", "scale(0.96)", "none"],
};

let finishDealing = null; // set while cards are being dealt

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const holders = () => $$("[data-seat], [data-dealer], [data-layout]");
const cardsOf = (holder) => $$("img[data-card]", holder);
const isBesideComputers = () => Boolean($(".blackjack [data-computer]"));
const keyOf = (holder) => holder.dataset.seat ?? "table";
export const cardsByHolder = () =>
  new Map(
    holders().map((holder) => [
      keyOf(holder),
      cardsOf(holder).map((img) => ({ code: img.dataset.card, src: img.src })),
    ]),
  );

// The cards that were not there before: the opening ones round the table, the dealer's last.
export function newCards(before) {
  const found = holders().flatMap((holder) => {
    const had = before.get(keyOf(holder)) ?? [];
    const back = had.find((card) => card.code === "back");
    const isDealer = holder.matches("[data-dealer]");
    const isOpening = had.length === 0;
    return cardsOf(holder).flatMap((img, place) => {
      const match = had.findIndex((card) => card.code === img.dataset.card);
      if (match >= 0) {
        had.splice(match, 1);
        return [];
      }
      // A round can end on the deal, with the computers' play and the dealer's still to be shown.
      const isPlay =
        !isOpening || (isBesideComputers() && place >= 2 - isDealer && img.dataset.card !== "back");
      const order = isPlay ? 100 + 100 * isDealer : 2 * place + isDealer;
      const isDrawnSlowly = isPlay && (isDealer || holder.matches(".blackjack [data-computer]"));
      return [{ img, order, back: place === 1 && back?.src, isDrawnSlowly }];
    });
  });
  return found.sort((a, b) => a.order - b.order);
}

export async function deal(cards) {
  if (!cards.length) return;
  if (isStill()) return sound("card");
  const pace = PACE_MS[main.dataset.pace];
  const beat = isBesideComputers() ? pace : Math.min(pace, (pace * 5) / cards.length);
  const animations = [];
  const finish = () => {
    finishDealing = null;
    main.classList.remove("dealing");
    cards.forEach(turnUp);
    for (const animation of animations) animation.cancel();
  };
  const play = (img, frames, duration) => {
    if (img.animate) animations.push(img.animate(frames, { duration, easing: "ease-out" }));
    return sleep(duration);
  };
  finishDealing = finish;
  cards.forEach(conceal);
  main.classList.add("dealing");
  try {
    for (const card of cards) {
      if (card.back) await play(card.img, TURNING, 0.7 * pace);
      if (finishDealing !== finish) return;
      turnUp(card);
      sound("card");
      await (card.back
        ? play(card.img, TURNED, 0.7 * pace)
        : play(card.img, arriving(card.img), beat));
      if (card.isDrawnSlowly) await sleep(pace);
      if (finishDealing !== finish) return;
    }
  } finally {
    if (finishDealing === finish) finish();
  }
}

// From the direction of the shoe. The seats clip what leaves them, so it fades in on the way.
function arriving(img) {
  if (img.matches(".doubled :nth-child(3)")) return LAID_DOWN;
  const [from, to] = [$(".shoe") ?? $(".felt"), img].map((each) => each.getBoundingClientRect());
  const [x, y] = [from.right - to.right, from.top - to.top].map((way) => 0.45 * way);
  return { opacity: [0, 1, 1], transform: [`translate(${x}px, ${y}px) rotate(22deg)`, "none"] };
}

function conceal(card) {
  card.face = card.img.getAttribute("src");
  if (card.back) {
    new Image().src = card.face;
    card.img.src = card.back;
  } else {
    card.img.classList.add("waiting");
  }
}

function turnUp({ img, face }) {
  img.src = face;
  img.classList.remove("waiting");
}

// True if there was anything to skip.
export function skipDealing() {
  const wasDealing = Boolean(finishDealing);
  finishDealing?.();
  return wasDealing;
}

// While cards are being dealt, a tap or a key skips ahead and does nothing else. Picking a card
// or typing is no move, and a claim is a race, so those go through.
export function listenForSkips() {
  let tapSkipped = false;
  const isPick = ({ target }) => target.closest(".pick, #do-claim, .room input, .sit");
  const isTyping = ({ target, key }) =>
    target.matches(".room input") && (key !== "Enter" || target.closest(".sit"));
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  document.addEventListener(
    "pointerdown",
    (event) => (tapSkipped = skipDealing() && !isPick(event)),
    true,
  );
  document.addEventListener("mousedown", (event) => tapSkipped && event.preventDefault());
  document.addEventListener(
    "click",
    (event) => {
      if ((skipDealing() || (tapSkipped && event.detail)) && !isPick(event)) swallow(event);
      tapSkipped = false;
    },
    true,
  );
  document.addEventListener(
    "keydown",
    (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey) && skipDealing() && !isTyping(event))
        swallow(event);
    },
    true,
  );
}
