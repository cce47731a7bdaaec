// Tells the server the browser's time zone, so that a day is the player's own wherever they are.

import { $ } from "./page.js";

const COOKIE = "upcard_zone";
const YEAR_SECONDS = 365 * 24 * 3600;

const zoneTold = () =>
  document.cookie.split("; ").find((cookie) => cookie.startsWith(`${COOKIE}=`));

export function tellZone() {
  const before = zoneTold();
  const { timeZone = "" } = Intl.DateTimeFormat().resolvedOptions();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${COOKIE}=${timeZone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  // A page that names the zone it went by was made before the server heard of this one.
  const used = $("[data-zone]")?.dataset.zone;
  if (used && used !== timeZone && zoneTold() !== before) location.reload();
}
