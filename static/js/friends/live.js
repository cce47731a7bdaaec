// Keeps a table with friends up to date. An event says only that the table has changed; the page
// is then fetched like any other, and patched in.

import { $, main } from "./page.js";
import { keepBetsPlaced } from "./placed.js";
import { ask, sendingState, stylesOf } from "./sending.js";
import { show } from "./showing.js";
import { sound } from "./sounds.js";
import { entries } from "./typing.js";

const RETRY_MS = 2000;
const HIDDEN_POLL_MS = 3000; // a hidden tab gives up its stream, but its title still calls a turn
const CHECK_MS = 20000;
const address = $("[data-live]").dataset.live;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const version = (page = document) => $("[data-version]", page).dataset.version;

let stream = null;
let isStale = false;
let isCatchingUp = false;

async function catchUp() {
  isStale = true;
  if (isCatchingUp) return;
  isCatchingUp = true;
  while (isStale) {
    while (sendingState().isSending) await sleep(20);
    isStale = false;
    const wait = await refresh().catch((error) => {
      reportError(error);
      return RETRY_MS;
    });
    if (wait) isStale = true;
    await sleep(wait ?? 0);
  }
  isCatchingUp = false;
}

// Gives the time to wait before trying again, if the page is still not up to date.
async function refresh() {
  const { formsSent } = sendingState();
  const answer = await ask(isRenewalDue() ? address : `${address}?since=${version()}`, {}).catch(() => null);
  if (!answer) return RETRY_MS;
  if (answer.status === 204) return;
  if (answer.status >= 500) return RETRY_MS;
  if (sendingState().formsSent !== formsSent) return 1;
  const page = new DOMParser().parseFromString(answer.html, "text/html");
  if (!$("[data-live]", page) || stylesOf(page) !== stylesOf(document)) return location.replace(address);
  // Someone's bet must not cut short the cards that are still being dealt.
  const isSameStep = $("[name=step]", page).value === $("[name=step]").value;
  if (isSameStep && main.matches(".dealing")) return 250;
  const wasMyTurn = Boolean($(".yours"));
  show($("main", page), entries(), true);
  document.title = page.title;
  if ($(".yours") && !wasMyTurn) sound("turn");
}

// Under a server that cannot keep a stream open, each ends at once, and the browser asks again.
function listen() {
  stream?.close();
  stream = document.hidden ? null : new EventSource(`${address}/events`);
  let failures = 0; // one is no trouble: it is how each answer ends under such a server
  stream?.addEventListener("error", () => document.body.classList.toggle("offline", ++failures > 1));
  stream?.addEventListener("message", ({ data }) => {
    failures = 0;
    document.body.classList.remove("offline");
    if (data !== version()) catchUp();
  });
}

// A connection can die without a word. News that no event announced gives that away.
async function checkStream() {
  const known = version();
  await catchUp();
  if (version() !== known) listen();
}

// A stream that was refused, or that a proxy answered for, is not tried again by the browser.
function poll() {
  if (stream && stream.readyState !== EventSource.CLOSED) return;
  catchUp();
  listen();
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
let clock = { said: null, endsAt: 0, askedAt: 0 };
function tick() {
  const face = $("[data-seconds-left]");
  if (!face) return;
  const said = `${version()} ${face.dataset.secondsLeft}`;
  if (said !== clock.said) clock = { said, endsAt: Date.now() + 1000 * face.dataset.secondsLeft, askedAt: 0 };
  const left = Math.max(Math.ceil((clock.endsAt - Date.now()) / 1000), 0);
  face.textContent = left;
  face.classList.toggle("short", left <= 5);
  if (!left && Date.now() - clock.askedAt > 1000) {
    clock.askedAt = Date.now();
    catchUp();
  }
}

if (document.documentElement.matches(".enhanced")) {
  listen();
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("pageshow", ({ persisted }) => persisted && listen());
  setInterval(poll, HIDDEN_POLL_MS);
  setInterval(checkStream, CHECK_MS);
  setInterval(tick, 200);
  setInterval(() => isRenewalDue() && catchUp(), 1000);
  keepBetsPlaced();
}
