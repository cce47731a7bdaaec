// This saves a pocket card as a PNG, which any phone's photos can hold. Without it, the link saves
// the SVG.

import { $, $$ } from "./page.js";

const PIXELS_WIDE = 1276; // 600 to the inch
// This is a whole pHYs chunk, with its checksum, for 23,622 pixels to the metre each way.
const RESOLUTION = Uint8Array.from(
  "000000097048597300005c4600005c460114944341".match(/../g),
  (byte) => Number.parseInt(byte, 16),
);

for (const link of $$(".pocket-cards [download]")) {
  const card = $("img", link.closest("div"));
  card.decode().then(() => offerAsPng(link, card), console.warn);
}

function offerAsPng(link, card) {
  const canvas = document.createElement("canvas");
  canvas.width = PIXELS_WIDE;
  canvas.height = (PIXELS_WIDE * card.getAttribute("height")) / card.getAttribute("width");
  canvas.getContext("2d").drawImage(card, 0, 0, canvas.width, canvas.height);
  canvas.toBlob(async (png) => {
    link.href = URL.createObjectURL(withResolution(await png.arrayBuffer()));
    link.download = link.download.replace(".svg", ".png");
  });
}

// A canvas notes no resolution, or in some browsers a wrong one, and the card would print too large.
function withResolution(png) {
  const parts = [png.slice(0, 8)];
  for (let start = 8, end; start < png.byteLength; start = end) {
    end = start + 12 + new DataView(png).getUint32(start);
    const kind = new TextDecoder().decode(png.slice(start + 4, start + 8));
    if (kind !== "pHYs" && kind !== "eXIf") parts.push(png.slice(start, end));
    if (kind === "IHDR") parts.push(RESOLUTION);
  }
  return new Blob(parts, { type: "image/png" });
}
