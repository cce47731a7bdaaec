// A table's stream of events, and whether it can be relied on. A proxy may hold events back, and
// a browser has only six connections to a site, so only the tab that was last in use has a stream.

const RETRY_MS = 10000;
const otherTabs = new BroadcastChannel("upcard streams");

let stream = null;
let hasDelivered = false;
let hasMissedNews = false;
let newest = null;

export const isStreamReliable = () => hasDelivered && !hasMissedNews;

// News that no event announced shows that the connection died, or that something holds events back.
export function noteNews(version) {
  const isUnannounced = () => hasDelivered && Number(newest) < Number(version);
  setTimeout(() => (hasMissedNews ||= isUnannounced()), 1000);
}

export function listen(address, onVersion) {
  const open = () => {
    close();
    if (document.hidden) return;
    otherTabs.postMessage("taken");
    hasMissedNews = false;
    stream = new EventSource(address);
    // Under a server that cannot keep a stream open, each ends at once, and the page polls.
    stream.addEventListener("error", ({ target }) => {
      hasDelivered = false;
      // The browser does not try again one that was refused, or that a proxy answered for.
      if (target.readyState === EventSource.CLOSED)
        setTimeout(() => stream === target && open(), RETRY_MS);
    });
    stream.addEventListener("message", ({ data }) => {
      [hasDelivered, newest] = [true, data];
      onVersion(data);
    });
  };
  otherTabs.addEventListener("message", close);
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("focus", () => isStreamReliable() || open());
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  open();
}

function close() {
  stream?.close();
  [stream, hasDelivered] = [null, false];
}
