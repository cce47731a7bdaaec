// This refuses a file that is too large before it is sent, and says so while a slow form is
// on its way.

import { $ } from "./page.js";

document.addEventListener("change", ({ target }) => {
  if (target.id !== "file") return;
  const isTooLarge = target.files[0]?.size > target.dataset.largest;
  target.setCustomValidity(isTooLarge ? target.dataset.tooLarge : "");
  if (isTooLarge) target.reportValidity();
});

document.addEventListener("submit", (event) => {
  $("#sending", event.target)?.toggleAttribute("hidden", false);
});

// Back brings this page as it was left.
addEventListener("pageshow", () => $("#sending")?.toggleAttribute("hidden", true));
