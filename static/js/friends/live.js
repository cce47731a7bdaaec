// Keeps a table with friends up to date. An event says only that the table has changed; the page
// is then fetched like any other, and patched in. Until events are seen to arrive, it polls.

import { $, main } from "./page.js";
import { keepBetsPlaced } from "./placed.js";
import { ask, sendingState, stylesOf } from "./sending.js";
import { show } from "./showing.js";
import { sound } from "./sounds.js";
import { isStreamReliable, listen, noteNews } from "./stream.js";
import { entries } from "./typing.js";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 2000; // so that the title still calls a turn
const CHECK_MS = 8000; // beside a stream, which can die without a word; under the shortest turn
const RETRY_MS = 2000;
const address = $("[data-live]").dataset.live;
const version = (page = document) => $("[data-version]", page).dataset.version;

let isAsking = false;
let askedAt = Date.now();
let dueAt = Infinity; // when a page that is known to be out of date is next asked for

function catchUp(afterMs = 0) {
  dueAt = Math.min(dueAt, Date.now() + afterMs);
  if (afterMs) setTimeout(askIfDue, afterMs);
  else askIfDue();
}

async function askIfDue() {
  const pause = isStreamReliable() ? CHECK_MS : document.hidden ? HIDDEN_POLL_MS : POLL_MS;
  if (isAsking || Date.now() < Math.min(dueAt, askedAt + pause)) return;
  if (sendingState().isSending) return setTimeout(askIfDue, 20);
  [isAsking, askedAt, dueAt] = [true, Date.now(), Infinity];
  try {
    const wait = await refresh();
    if (wait) catchUp(wait);
  } finally {
    isAsking = false;
  }
  if (Date.now() >= dueAt) askIfDue();
}

// Gives the time to wait before trying again, if the page is still not up to date.
async function refresh() {
  const { formsSent } = sendingState();
  const answer = await ask(isRenewalDue() ? address : `${address}?since=${version()}`, {}).catch(
    () => null,
  );
  const hasFailed = !answer || answer.status >= 500 || answer.status === 429;
  document.body.classList.toggle("offline", hasFailed);
  if (hasFailed) return RETRY_MS;
  if (answer.status === 204) return;
  if (sendingState().formsSent !== formsSent) return 1;
  const page = new DOMParser().parseFromString(answer.html, "text/html");
  if (!$("[data-live]", page) || stylesOf(page) !== stylesOf(document))
    return location.replace(address);
  // Someone's bet must not cut short the cards that are still being dealt.
  const isSameStep = $("[name=step]", page).value === $("[name=step]").value;
  if (isSameStep && main.matches(".dealing") && !document.hidden) return 250;
  const wasMyTurn = Boolean($(".yours"));
  show($("main", page), entries(), true);
  noteNews(version());
  document.title = page.title;
  if ($(".yours") && !wasMyTurn) sound("turn");
}

// Time alone can bring a page a new button. No event says so, but the page says when.
let renewal = { said: null, at: Infinity };
function isRenewalDue() {
  const { renewIn = Infinity } = $("[data-live]").dataset;
  const said = `${version()} ${renewIn}`;
  if (said !== renewal.said) renewal = { said, at: Date.now() + 1000 * renewIn };
  return Date.now() >= renewal.at;
}

// Each page says how long was left when it was made. Whoever asks after that moves the table on.
let clock = { said: null, endsAt: 0 };
function hasTimeRunOut() {
  const face = $("[data-seconds-left]");
  if (!face) return false;
  const said = `${version()} ${face.dataset.secondsLeft}`;
  if (said !== clock.said) clock = { said, endsAt: Date.now() + 1000 * face.dataset.secondsLeft };
  const left = Math.max(Math.ceil((clock.endsAt - Date.now()) / 1000), 0);
  face.textContent = left;
  face.classList.toggle("short", left <= 5);
  return !left;
}

function beat() {
  const isOverdue = [hasTimeRunOut(), isRenewalDue()].includes(true);
  if (isOverdue) dueAt = Math.min(dueAt, askedAt + POLL_MS);
  askIfDue();
}

if (document.documentElement.matches(".enhanced")) {
  listen(`${address}/events`, (announced) => announced !== version() && catchUp());
  keepBetsPlaced();
  setInterval(beat, 200);
  new Worker(new URL("beat.js", import.meta.url)).addEventListener("message", beat);
}
