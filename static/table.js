// Upcard's one script. It knows no rules: it sends the forms that already work, puts the
// server's page in place, and paces the new cards. Every page works without it.

const main = document.querySelector("main");
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const PACE_MS = { instant: 0, fast: 130, normal: 260, slow: 480 };
const SETTLE_MS = 400; // input is ignored this long after the hand in play changes

let sending = false;
let settlesAt = 0;
let skipDealing = null; // set while cards are being dealt
let tapSkipped = false;
let bettingSeat = "1";

const isBusy = () => sending || performance.now() < settlesAt;
const announce = (text) => ($("#announcer").textContent = text.replace(/\s+/g, " ").trim());

// Sending

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-swap]")) return;
  event.preventDefault();
  if (isBusy()) return;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  send(form.action, { method: "POST", body }, form.id === "deal");
});

async function send(address, request, isNewRound = false) {
  sending = true;
  try {
    const signal = AbortSignal.timeout(15000);
    const response = await fetch(address, { ...request, signal, headers: { "X-Upcard-Page": "1" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!$(".table", page)) {
      return trouble($("[role=alert]", page)?.textContent ?? "The server did not answer. Try again.");
    }
    if (!request.method) history.replaceState(null, "", address);
    show($("main", page), isNewRound);
  } catch {
    trouble("The connection failed. Your round is safe: try again.");
  } finally {
    sending = false;
  }
}

function trouble(text) {
  const alert = Object.assign(document.createElement("p"), { className: "problem", role: "alert" });
  alert.textContent = text;
  ($(".advice") ?? $(".notes")).replaceChildren(alert);
}

// Showing the server's page

function show(next, isNewRound) {
  const focused = document.activeElement;
  const [turn, step] = [$(".table").dataset.turn, $("[name=step]")?.value];
  const hasMoved = step !== $("[name=step]", next)?.value;
  const before = isNewRound && hasMoved ? new Map() : cardsByHolder();
  // The announcer speaks once the cards are down; the status must not speak before it.
  $("[role=status]", next).ariaLive = "off";
  morph(main, next, hasMoved);
  enhance();
  const turnChanged = turn !== $(".table").dataset.turn || isNewRound;
  if (hasMoved && turnChanged) settlesAt = performance.now() + SETTLE_MS;
  keepFocus(focused);
  if (hasMoved && turnChanged && $(".table:not(.of-1, .of-2)")) {
    // A table with many seats may not fit, so the view follows the turn, and then the dealer.
    ($(".seat[aria-current]") ?? $(".dealer")).scrollIntoView({ block: "nearest" });
  }
  deal(hasMoved ? newCards(before) : []).then(() => {
    announce($$(".note, [role=status], [data-announce]").map((part) => part.textContent).join(" "));
  });
}

// Changes `old` in place to match `next`, so that images, focus and scroll are left alone.
function morph(old, next, resetFields) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.matches(".panel[open], dialog[open]")) next.setAttribute("open", "");
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (resetFields && old.matches("input")) {
    old.value = next.value;
    old.checked = next.checked;
  }
  const unused = [...old.childNodes];
  const pairs = [...next.childNodes].map((child) => {
    const place = unused.findIndex((node) => identity(node) === identity(child));
    return [place < 0 ? null : unused.splice(place, 1)[0], child];
  });
  for (const node of unused) node.remove();
  pairs.forEach(([kept, child], place) => {
    if (kept) morph(kept, child, resetFields);
    const node = kept ?? child;
    if (old.childNodes[place] !== node) old.insertBefore(node, old.childNodes[place] ?? null);
  });
}

// An alert is never reused, so that a screen reader says it each time.
const identity = (node) =>
  node.role === "alert" ? {} : `${node.nodeName} ${node.getAttribute?.("id")} ${node.classList?.[0]}`
    + (node.nodeName === "INPUT" ? node.name : "");

function keepFocus(focused) {
  const invalid = $("[aria-invalid]");
  if (invalid) {
    invalid.focus();
    return invalid.closest(".seat")?.scrollIntoView({ block: "nearest" }); // clear of the dock
  }
  if (focused === document.body) return;
  const folded = focused.closest("details:not([open])");
  const isUsable = focused.isConnected && !focused.matches(":disabled, [aria-disabled], #controls");
  const target = isUsable && !folded ? focused : $("#do-deal:enabled") ?? $("#controls");
  (folded?.isConnected ? $("summary", folded) : target).focus({ preventScroll: true });
}

// Dealing

const holders = () => $$("[data-seat], [data-dealer], [data-layout]");
const cardsOf = (holder) => $$("img[data-card]", holder);
const keyOf = (holder) => holder.dataset.seat ?? "table";
const cardsByHolder = () =>
  new Map(holders().map((holder) => [keyOf(holder), cardsOf(holder).map((img) => ({ code: img.dataset.card, src: img.src }))]));

// The cards that were not there before: the opening ones round the table, the dealer's last.
function newCards(before) {
  const found = holders().flatMap((holder) => {
    const had = before.get(keyOf(holder)) ?? [];
    const back = had.find((card) => card.code === "back");
    const isDealer = holder.matches("[data-dealer]");
    const isOpening = had.length === 0;
    return cardsOf(holder).flatMap((img, place) => {
      const match = had.findIndex((card) => card.code === img.dataset.card);
      if (match >= 0) {
        had.splice(match, 1);
        return [];
      }
      const order = isOpening ? 2 * place + isDealer : 100 + 100 * isDealer;
      return [{ img, order, back: place === 1 && back?.src, isDealerPlay: isDealer && !isOpening }];
    });
  });
  return found.sort((a, b) => a.order - b.order);
}

async function deal(cards) {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const pace = isStill ? 0 : PACE_MS[main.dataset.pace];
  if (!pace || !cards.length) return;
  const beat = Math.min(pace, (pace * 5) / cards.length);
  let isSkipped = false;
  const finish = () => {
    isSkipped = true;
    skipDealing = null;
    for (const { img, face } of cards) {
      img.src = face;
      img.classList.remove("waiting");
      for (const animation of img.getAnimations()) animation.finish();
    }
    main.classList.remove("dealing");
  };
  for (const card of cards) {
    card.face = card.img.getAttribute("src");
    if (card.back) [new Image().src, card.img.src] = [card.face, card.back];
    else card.img.classList.add("waiting");
  }
  main.classList.add("dealing");
  skipDealing = finish;
  const move = (img, frames, duration, delay = 0) =>
    img.animate(frames, { duration, endDelay: delay, easing: "ease-out" }).finished.catch(() => {});
  for (const { img, face, back, isDealerPlay } of cards) {
    if (back) await move(img, { scale: ["1 1", "0 1"] }, pace / 2);
    if (isSkipped) return;
    img.src = face;
    img.classList.remove("waiting");
    const arriving = { opacity: [0, 1], transform: ["translate(70px, -60px) rotate(12deg)", "none"] };
    await move(img, back ? { scale: ["0 1", "1 1"] } : arriving, back ? pace / 2 : beat, isDealerPlay ? pace : 0);
    if (isSkipped) return;
  }
  finish();
}

// Taps. While cards are being dealt, a tap skips ahead and does nothing else.

document.addEventListener("pointerdown", (event) => {
  tapSkipped = Boolean(skipDealing);
  skipDealing?.();
  if (!event.target.closest(".players")) $(".players[open]")?.removeAttribute("open");
}, true);

document.addEventListener("mousedown", (event) => {
  // A chip takes no focus from a pointer, so that Enter still deals.
  if (tapSkipped || event.target.closest(".rack")) event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (skipDealing || (tapSkipped && event.detail)) {
    skipDealing?.();
    tapSkipped = false;
    return event.preventDefault();
  }
  const link = event.target.closest("a[data-swap]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (!sending) send(link.href, {});
  }
  chooseSeat(event.target);
  const chip = event.target.closest("[data-bet]");
  if (chip) changeBet(chip.dataset.bet);
}, true);

// Bets

document.addEventListener("focusin", (event) => chooseSeat(event.target));
document.addEventListener("input", ({ target }) => target.closest(".bet") && stackChips(target));

function chooseSeat(element) {
  const seat = element?.closest(".seat:has(.bet input)");
  if (!seat) return;
  bettingSeat = seat.dataset.seat;
  for (const other of $$(".seat")) other.classList.toggle("betting", other === seat);
}

function changeBet(change) {
  const field = $(".betting .bet input");
  const now = parseInt(field.value.replace(/^\D+/, ""), 10) || 0;
  const wanted = { repeat: field.dataset.last, double: 2 * now, clear: 0 }[change] ?? now + Number(change);
  field.value = Math.min(wanted, field.dataset.most);
  stackChips(field);
  announce(`${field.labels[0].textContent}: ${field.value}`);
}

function stackChips(field) {
  let left = Math.min(parseInt(field.value, 10) || 0, field.dataset.most);
  const chips = [];
  for (const value of $$(".chip").map((chip) => Number(chip.dataset.bet)).reverse()) {
    for (; left >= value; left -= value) {
      chips.push(Object.assign(document.createElement("i"), { className: `c${value}` }));
    }
  }
  $(".stack", field.parentElement).replaceChildren(...chips.slice(0, 7));
}

// Keys

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (skipDealing) {
    event.preventDefault();
    return skipDealing();
  }
  const { key, target } = event;
  if (key === "Escape" && $(".players[open]")) {
    $(".players").open = false;
    return $(".players summary").focus();
  }
  if (event.repeat && key === "Enter") return event.preventDefault();
  const isTyping = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (main.dataset.keys === "off" || isTyping || event.repeat || $("dialog[open]")) return;
  if (key === "?") return $("#help")?.showModal();
  if (key === "Enter" && target.matches("a, button, summary")) return;
  const control = $$("[data-key]:not(:disabled)").find((c) => c.dataset.key.toLowerCase() === key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  control.click();
});

// What a page gains from the script as soon as it is shown

function enhance() {
  chooseSeat($(`#bet-${bettingSeat}`) ?? $("#bet-1"));
  const style = { day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  for (const time of $$("time")) time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  const zone = $("[name=tz]");
  if (zone) zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const label of $$("[data-zone]")) label.textContent = zone.value;
}

enhance();
// A note is about one request, so a reload must not repeat it.
if (location.search.startsWith("?note=")) history.replaceState(null, "", location.pathname);
