// Keyboard shortcuts, and closing the Players and coach sheets.

import { $, $$, main } from "./page.js";

export function listenForKeys() {
  document.addEventListener("keydown", press);
  document.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest(".players")) $(".players[open]")?.removeAttribute("open");
    if (!target.closest(".strip, .side")) $(".strip[open]")?.removeAttribute("open");
  });
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { key, target } = event;
  const sheet = $(".players[open], .strip[open]");
  if (key === "Escape" && sheet) {
    sheet.open = false;
    return $("summary", sheet).focus();
  }
  if (event.repeat && key === "Enter") return event.preventDefault();
  if (key === "Enter" && !event.isComposing && target.matches("input[form=moves]:not([type])")) {
    event.preventDefault();
    return enter(target);
  }
  const isTyping = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (main.dataset.keys === "off" || isTyping || event.repeat || $("dialog[open]")) return;
  if (key.normalize("NFKC") === "?") return $("#help")?.showModal();
  if (key === "Enter" && target.matches("a, button, summary")) return;
  const control = $$("[data-key]:not(:disabled)").find(
    (c) => keyOf(c).toLowerCase() === latinKey(event).toLowerCase(),
  );
  if (!control) return;
  event.preventDefault();
  control.click();
}

// A move's key follows the page's language.
const keyOf = (control) => control.getAttribute("aria-keyshortcuts") ?? control.dataset.key;

// Enter in a field presses its own button. While names are asked, it first goes on to the next name.
function enter(field) {
  if (field.closest("#who")) {
    const next = field.parentElement.nextElementSibling;
    return next.matches("button") ? next.click() : $("input", next).focus();
  }
  const hasOwnButton = field.closest(".sheet, .spot-check");
  (hasOwnButton ? $("button", field.parentElement) : $("#do-deal")).click();
}

// On a layout with other letters, or under an input method, which calls every key "Process", a key
// stands for the Latin letter or digit in its place.
function latinKey({ key, code }) {
  if (/^([a-z0-9]|(?!Process)\w{2,})$/i.test(key)) return key;
  const isLetter = /^(\p{L}|Process)$/u.test(key);
  const [, place] = /^Digit(\d)$/.exec(code) ?? (isLetter ? /^Key(\w)$/.exec(code) : null) ?? [];
  return place ?? key;
}
