// Fetches every card in one request while the page is idle, so that a dealt card needs no trip.

import { $, $$ } from "./page.js";

let images = {};

export function fetchPackWhenIdle() {
  const address = $("[data-pack]")?.dataset.pack;
  if (!address) return;
  const load = async () => (images = await (await fetch(address)).json());
  const whenIdle = window.requestIdleCallback ?? setTimeout;
  whenIdle(() => load().catch(() => {})); // without it, each card is fetched as it is dealt
}

// A card that is already on the page keeps its image, so that it does not blink.
export function useFetchedCards(next) {
  const shown = new Map(
    $$("img[data-card]").map((img) => [img.dataset.card, img.getAttribute("src")]),
  );
  for (const img of $$("img[data-card]", next)) {
    const { card } = img.dataset;
    const fetched = images[card] && `data:image/svg+xml,${encodeURIComponent(images[card])}`;
    img.setAttribute("src", shown.get(card) ?? fetched ?? img.getAttribute("src"));
  }
}
