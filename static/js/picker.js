// The calculator's picker, without a trip to the server for each card.

import { $, announce } from "./page.js";

export function listenForPicker() {
  document.addEventListener("click", (event) => {
    const button = event.target.closest(".picker button");
    if (!button) return;
    event.preventDefault();
    const [name, card = ""] = button.value.split(" ");
    const field = $(`#${name}`);
    const before = card && name !== "up" ? field.value : "";
    field.value = `${before} ${card}`.trim();
    announce(`${field.labels[0].textContent}: ${field.value}`);
  });
}
