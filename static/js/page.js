// What the other modules share.

export const main = document.querySelector("main");
export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

// The page has the script's words, in its own language.
export const words = $("#words")?.dataset;

export const isStill = () =>
  main.dataset.pace === "instant" || matchMedia("(prefers-reduced-motion: reduce)").matches;

export function announce(text) {
  $("#announcer").textContent = text.replace(/\s+/g, " ").trim();
}

export function localiseTimes() {
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === lang) ?? lang;
  const clock = { hour: "2-digit", minute: "2-digit" };
  const whole = {
    day: "numeric",
    month: "short",
    year: "numeric",
    ...clock,
    timeZoneName: "short",
  };
  for (const time of $$("time")) {
    const style = "clock" in time.dataset ? clock : whole;
    time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
  }
}

export function showNote(text) {
  $(".notes").replaceChildren(
    Object.assign(document.createElement("p"), { className: "note", textContent: text }),
  );
  announce(text);
}
