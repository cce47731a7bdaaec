// Gives blackjack's seats the largest cards with which they all fit. If even the smallest do not,
// the seats scroll. Without the script, the style sheet estimates the size from the seats' number.

import { $ } from "./page.js";

const SMALLEST = 32;
const STEP = 4; // so that one more card seldom changes every card's size
const ROOMY = 600;
const STEPS_IF_SCROLLING_ANYWAY = 4;
const LARGEST_BESIDE_A_SMALL_DEALER = 68;

export function fitCards() {
  const seats = $(".blackjack .seats");
  if (!seats) return;
  const root = document.documentElement; // a new page is patched in below this
  const fitsAt = (steps) => {
    root.style.setProperty("--fitted-card", `${SMALLEST + STEP * steps}px`);
    return seats.scrollHeight <= seats.clientHeight + 1;
  };
  const largest = Math.max(
    1.25 * $(".dealer :is(img, .empty)").offsetWidth,
    LARGEST_BESIDE_A_SMALL_DEALER,
  );
  let [fitting, tooLarge] = [0, Math.floor((largest - SMALLEST) / STEP) + 1];
  while (tooLarge - fitting > 1) {
    const middle = Math.floor((fitting + tooLarge) / 2);
    if (fitsAt(middle)) fitting = middle;
    else tooLarge = middle;
  }
  const mustScroll = !fitsAt(fitting);
  root.classList.toggle("seats-scroll", mustScroll);
  if (mustScroll && seats.clientWidth >= ROOMY) fitsAt(STEPS_IF_SCROLLING_ANYWAY);
}
