// This saves a pocket card as a PNG, which any phone's photos can hold. Without it, the link saves
// the SVG.

import { $, $$ } from "./page.js";

const PIXELS_WIDE = 1276; // 600 to the inch

for (const link of $$(".pocket-cards [download]")) {
  const card = $("img", link.closest("div"));
  card.decode().then(() => offerAsPng(link, card), console.warn);
}

function offerAsPng(link, card) {
  const canvas = document.createElement("canvas");
  canvas.width = PIXELS_WIDE;
  canvas.height = (PIXELS_WIDE * card.getAttribute("height")) / card.getAttribute("width");
  canvas.getContext("2d").drawImage(card, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => {
    link.href = URL.createObjectURL(png);
    link.download = link.download.replace(".svg", ".png");
  });
}
