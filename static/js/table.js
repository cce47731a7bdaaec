// Upcard's script. It knows no rules: it sends the forms that already work, puts the server's
// page in place, and paces the new cards. Every page works without it.

import { listenForBets, markBettingSeat } from "./bets.js";
import { listenForCopies, redeemScannedCode } from "./codes.js";
import { listenForSkips } from "./dealing.js";
import { fitCards, markWhereMoreIs } from "./fit.js";
import { listenForKeys } from "./keys.js";
import { keepChartOffline } from "./offline.js";
import { fetchPackWhenIdle } from "./pack.js";
import { $, localiseTimes } from "./page.js";
import { listenForPicker } from "./picker.js";
import { listenForForms } from "./sending.js";
import { listenForPicks, setClock } from "./set.js";
import { followTheTurn } from "./showing.js";
import { listenForSoundSwitch } from "./sounds.js";
import { listenForRenames } from "./typing.js";
import { tellZone } from "./zone.js";

// A browser that lacks any of these keeps the plain forms.
const isCapable =
  ["fetch", "AbortController", "DOMParser", "SubmitEvent"].every((name) => window[name]) &&
  "submitter" in SubmitEvent.prototype &&
  Element.prototype.replaceChildren;

if (isCapable) {
  listenForSoundSwitch();
  listenForSkips();
  listenForForms();
  listenForBets();
  listenForKeys();
  listenForRenames();
  listenForPicker();
  listenForCopies();
  if ($(".table.set, .waiting-room")) listenForPicks();
  markBettingSeat();
  setClock();
  fitCards();
  followTheTurn();
  addEventListener("resize", fitCards);
  addEventListener("resize", followTheTurn);
  addEventListener("scroll", markWhereMoreIs, true);
  fetchPackWhenIdle();
  document.documentElement.classList.add("enhanced");
}
localiseTimes();
tellZone();
keepChartOffline();
redeemScannedCode();
// A note or a question is about one request, so a reload must not repeat it.
const address = new URL(location);
for (const name of ["note", "ask"]) address.searchParams.delete(name);
if (/\b(note|ask)=/.test(location.search)) history.replaceState(null, "", address);
