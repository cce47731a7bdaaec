// Shows the sprint's clock running down. The server keeps the real one, and each page says it anew.

import { $ } from "./page.js";

let said = null;
let endsAt = 0;

const ticking = setInterval(() => {
  const face = $("[data-seconds-left]");
  if (face.dataset.secondsLeft !== said) {
    said = face.dataset.secondsLeft;
    endsAt = Date.now() + 1000 * said;
  }
  const left = Math.max(Math.ceil((endsAt - Date.now()) / 1000), 0);
  face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  face.classList.toggle("down", left <= 15);
  if (left) return;
  clearInterval(ticking);
  location.replace(location.pathname);
}, 100);
