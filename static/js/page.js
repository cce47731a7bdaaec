// What the other modules share.

export const main = document.querySelector("main");
export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export const isStill = () =>
  main.dataset.pace === "instant" || matchMedia("(prefers-reduced-motion: reduce)").matches;

export function announce(text) {
  $("#announcer").textContent = text.replace(/\s+/g, " ").trim();
}

export function localiseTimes() {
  const style = {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  };
  for (const time of $$("time"))
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
}

export function showNote(text) {
  $(".notes").replaceChildren(
    Object.assign(document.createElement("p"), { className: "note", textContent: text }),
  );
  announce(text);
}
