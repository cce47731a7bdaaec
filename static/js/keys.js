// Keyboard shortcuts, and closing the Players sheet.

import { $, $$, main } from "./page.js";

export function listenForKeys() {
  document.addEventListener("keydown", press);
  document.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest(".players")) $(".players[open]")?.removeAttribute("open");
  });
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { key, target } = event;
  if (key === "Escape" && $(".players[open]")) {
    $(".players").open = false;
    return $(".players summary").focus();
  }
  if (event.repeat && key === "Enter") return event.preventDefault();
  const isTyping = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (main.dataset.keys === "off" || isTyping || event.repeat || $("dialog[open]")) return;
  if (key === "?") return $("#help")?.showModal();
  if (key === "Enter" && target.matches("a, button, summary")) return;
  const control = $$("[data-key]:not(:disabled)").find((c) => c.dataset.key.toLowerCase() === key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  control.click();
}
