// Once a bet is placed, a change to it is sent by itself, so that what shows is what is dealt.

import { $, $$, main } from "./page.js";
import { sendingState } from "./sending.js";

const TYPING_PAUSE_MS = 700; // so that the 2 of 25 is not placed

let timer = null;

export function keepBetsPlaced() {
  const sendAfter = (ms) => {
    clearTimeout(timer);
    timer = setTimeout(sendAnyChange, ms);
  };
  document.addEventListener("input", () => sendAfter(TYPING_PAUSE_MS));
  document.addEventListener("change", () => sendAfter(TYPING_PAUSE_MS));
  document.addEventListener("chip", () => sendAfter(0));
}

function sendAnyChange() {
  const { isSending, isSettling } = sendingState();
  if (isSending || isSettling || main.matches(".dealing")) {
    timer = setTimeout(sendAnyChange, 50);
    return;
  }
  const fields = $$("[data-placed]");
  const isChanged = fields.some((field) => field.value !== field.dataset.placed);
  const isBeingRetyped = fields.some((field) => field.closest(".bet") && field.value === "");
  if (isChanged && !isBeingRetyped) $("#do-deal.placed")?.click();
}
