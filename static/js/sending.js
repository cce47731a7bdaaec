// Sends the forms and links that already work, and asks for the page in place of a redirect.

import { $, $$, words } from "./page.js";
import { claimIfThree } from "./set.js";
import { show, showTrouble } from "./showing.js";
import { entries, typedSince } from "./typing.js";

const SETTLE_MS = 400; // two taps within this are one move
const PATIENCE_MS = 15000;

let isSending = false;
let settlesAt = 0;
let formsSent = 0;

// A page that was fetched while this changed may be older than the form's answer.
export const sendingState = () => ({
  isSending,
  formsSent,
  isSettling: performance.now() < settlesAt,
});

export function listenForForms() {
  // A form has led here, into a round in play. The page's clock started at the tap on that form.
  const [arrival] = performance.getEntriesByType("navigation");
  if (arrival?.redirectCount && $(".table:not(.between)")) settlesAt = SETTLE_MS;
  document.addEventListener("submit", submit);
  document.addEventListener("click", follow);
  document.addEventListener("click", ignoreSecondTap, true);
}

// The chips and the coach take the places of moves, so a second tap must not reach them either.
function ignoreSecondTap(event) {
  if (
    performance.now() >= settlesAt ||
    !event.target.closest("[data-bet], .advice, .spot-check button")
  )
    return;
  event.preventDefault();
  event.stopPropagation();
}

function submit(event) {
  const { target: form, submitter } = event;
  if (!form.matches("[data-swap]")) return;
  // Whatever fails before preventDefault leaves the browser to send the form itself.
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  event.preventDefault();
  // A claim clears its picks, so one that has three is no second tap.
  const isNewClaim = body.get("move") === "claim" && body.getAll("pick").length === 3;
  if (isSending || (performance.now() < settlesAt && !isNewClaim)) return;
  // What such a button changes brings another under the finger, though no card has moved.
  if (submitter?.matches("[data-settles]")) settlesAt = performance.now() + 2 * SETTLE_MS;
  send(submitter?.getAttribute("formaction") ?? form.getAttribute("action"), {
    method: "POST",
    body,
  });
}

function follow(event) {
  const link = event.target.closest("a[data-swap]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!isSending) send(link.href, {});
}

async function send(address, request) {
  const tappedAt = performance.now();
  // The three are given up at once, so that the next picks can begin while the claim is away.
  const claimed = request.body?.get("move") === "claim" ? $$("[data-claims-itself] :checked") : [];
  for (const pick of claimed) pick.checked = false;
  const sent = entries();
  isSending = true;
  formsSent++;
  const answer = await ask(address, request).catch(() => null);
  isSending = false;
  const fail = (cause) => {
    for (const pick of claimed) pick.checked = true;
    showTrouble(cause);
  };
  if (!answer) return fail(words.noConnection);
  try {
    const page = new DOMParser().parseFromString(answer.html, "text/html");
    if (!$(".table", page) && answer.leadsOn) return location.replace(answer.url); // a summary, say
    if (!$(".table", page)) return fail($("[role=alert]", page)?.textContent ?? words.noAnswer);
    if (stylesOf(page) !== stylesOf(document)) return location.replace(answer.url); // an upgrade
    const ownAddress = request.method ? answer.location : address; // what a reload should show
    if (ownAddress) history.replaceState(null, "", ownAddress);
    const wasIgnored = Boolean($(".note", page)); // the server kept nothing of this form
    const { hasMoved, turnChanged } = show($("main", page), typedSince(wasIgnored ? null : sent));
    document.title = page.title;
    if (hasMoved) settlesAt = (turnChanged ? performance.now() : tappedAt) + SETTLE_MS;
    if (hasMoved) claimIfThree();
  } catch (error) {
    reportError(error);
    location.replace(answer.url); // the move is made, so the browser can fetch its page itself
  }
}

export const stylesOf = (page) => $("link[rel=stylesheet]", page).getAttribute("href");

export async function ask(address, request) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
  try {
    const headers = { "X-Upcard-Page": "1" };
    const response = await fetch(address, { ...request, headers, signal: controller.signal });
    const { url, status, redirected } = response;
    if (status === 401) window.location.reload(); // the site's password has changed
    const location = redirected
      ? url.replace(/[?&]note=[\w-]*$/, "")
      : response.headers.get("Content-Location");
    return {
      html: await response.text(),
      url,
      status,
      location,
      leadsOn: redirected && status < 500,
    };
  } finally {
    clearTimeout(timer);
  }
}
