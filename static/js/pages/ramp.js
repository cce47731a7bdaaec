// This keeps the counts over a ramp's boxes in step with the field for the first of them.

import { $, $$ } from "./page.js";

$("#ramp_from").addEventListener("input", ({ target }) => {
  const start = Number(target.value.replace("−", "-"));
  if (!Number.isInteger(start)) return;
  $$("[data-ramp-count]").forEach((label, place) => {
    const count = start + place;
    label.textContent = count > 0 ? `+${count}` : String(count).replace("-", "−");
  });
});
