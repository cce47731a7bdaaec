// Changes a part of the page in place, so that images, focus and scroll are left alone.

export function morph(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.matches(".panel[open], .asking-first[open], dialog[open]")) next.setAttribute("open", "");
  for (const name of old.getAttributeNames())
    if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const unused = [...old.childNodes];
  const pairs = [...next.childNodes].map((child) => {
    const place = unused.findIndex((node) => identity(node) === identity(child));
    return [place < 0 ? null : unused.splice(place, 1)[0], child];
  });
  for (const node of unused) node.remove();
  pairs.forEach(([kept, child], place) => {
    if (kept) morph(kept, child);
    const node = kept ?? child;
    if (old.childNodes[place] !== node) old.insertBefore(node, old.childNodes[place] ?? null);
  });
}

// Nodes with the same identity are the same node. Alerts, notes and moments are never reused,
// so that each is said and shown every time.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  if (node.matches("[role=alert], .note, .moment")) return {};
  const field = node.nodeName === "INPUT" ? node.name : "";
  return `${node.nodeName} ${node.getAttribute("id")} ${node.classList[0]} ${field}`;
}
