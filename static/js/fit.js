// Gives blackjack's seats the largest cards with which they all fit. If even the smallest do not,
// the seats scroll. Without the script, the style sheet estimates the size from the seats' number.

import { $, $$ } from "./page.js";

const SMALLEST = 32;
const STEP = 4; // so that one more card seldom changes every card's size
const ROOMY = 600;
const IF_SCROLLING_ANYWAY = 48;
const SMALLEST_IN_ONE_LINE = 44; // below this, a long hand takes a second line instead
const LARGEST_BESIDE_A_SMALL_DEALER = 96;
const root = document.documentElement; // a new page is patched in below this

export function fitCards() {
  const seats = $(".seats");
  if (!seats) return;
  // Whatever is on its way somewhere is measured where it will land.
  const moving = seats.getAnimations({ subtree: true }).map((each) => [each, each.currentTime]);
  for (const [animation] of moving) animation.finish();
  fit(seats);
  for (const [animation, time] of moving) animation.currentTime = time;
}

function fit(seats) {
  root.classList.remove("seats-scroll");
  const table = seats.closest(".blackjack");
  if (table?.matches(".of-2, .of-3, .of-4")) {
    // They sit round the table, unless splits leave no room for that.
    table.classList.remove("in-rows");
    sizeCards(seats);
    if (table.classList.toggle("in-rows", overflows(seats))) sizeCards(seats);
  } else if (table) sizeCards(seats);
  root.classList.toggle("seats-scroll", overflows(seats));
  markWhereMoreIs();
}

export function markWhereMoreIs() {
  const { scrollTop, clientHeight, scrollHeight } = $(".seats") ?? {};
  root.classList.toggle("more-below", scrollTop + clientHeight < scrollHeight - 8);
}

const overflows = (seats) =>
  seats.scrollHeight > seats.clientHeight + 1 || seats.scrollWidth > seats.clientWidth + 1;
const isInOneLine = ({ offsetHeight, firstElementChild: card }) =>
  card.offsetWidth <= SMALLEST_IN_ONE_LINE || offsetHeight < 1.5 * card.offsetHeight;

function sizeCards(seats) {
  const most = Math.max($(".dealer .fan").offsetHeight, LARGEST_BESIDE_A_SMALL_DEALER);
  const fans = $$(".fan", seats);
  const fits = () => !overflows(seats) && fans.every(isInOneLine);
  root.style.removeProperty("--large-card");
  grow("--fitted-card", most, fits);
  if (!overflows(seats))
    grow("--large-card", most, fits); // the seat in play takes what is left
  else if (seats.clientWidth >= ROOMY) setWidth("--fitted-card", IF_SCROLLING_ANYWAY);
}

const setWidth = (name, width) => root.style.setProperty(name, `${width}px`);

function grow(name, most, fits) {
  const least = Math.min(SMALLEST, Math.floor(innerWidth / 10)); // less only when zoomed in
  let [fitting, tooLarge] = [0, Math.floor((most - least) / STEP) + 1];
  while (tooLarge - fitting > 1) {
    const middle = Math.floor((fitting + tooLarge) / 2);
    setWidth(name, least + STEP * middle);
    if (fits()) fitting = middle;
    else tooLarge = middle;
  }
  setWidth(name, least + STEP * fitting);
}
