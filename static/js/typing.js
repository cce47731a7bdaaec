// The server's page knows what was typed when its form was sent. This keeps what came after.

import { $$ } from "./page.js";

const fields = () => $$(".playing input:not([type=hidden])");
const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const keyOf = (field) => (isBox(field) ? `${field.name} ${field.value}` : field.name);
const entryOf = (field) => (isBox(field) ? field.checked : field.value);
const defaultOf = (field) => (isBox(field) ? field.defaultChecked : field.defaultValue);

export const entries = () => new Map(fields().map((field) => [keyOf(field), entryOf(field)]));

// The entries that differ from those that were sent, or with none given, from the page's own.
export function typedSince(sent) {
  const changed = fields().filter(
    (field) => entryOf(field) !== (sent ? sent.get(keyOf(field)) : defaultOf(field)),
  );
  return new Map(changed.map((field) => [keyOf(field), entryOf(field)]));
}

export function fillIn(typed) {
  for (const field of fields()) {
    const entry = typed.get(keyOf(field)) ?? defaultOf(field);
    if (entryOf(field) !== entry) field[isBox(field) ? "checked" : "value"] = entry;
  }
}

// At set-up, the offer to rename a player appears once their name is changed.
export function listenForRenames() {
  for (const offer of $$("[data-instead-of]")) {
    const [name, box] = $$("input", offer.parentElement);
    const update = () => {
      offer.hidden = ["", offer.dataset.insteadOf].includes(name.value.trim());
      if (offer.hidden) box.checked = box.defaultChecked && box.value === "naming";
    };
    name.addEventListener("input", update);
    update();
  }
}
