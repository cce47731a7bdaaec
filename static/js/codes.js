// Copying and printing, and the code that a scanned link brings.

import { $, announce, words } from "./page.js";

export function listenForCopies() {
  document.addEventListener("click", async ({ target }) => {
    if (target.closest("[data-print]")) print();
    const button = target.closest("[data-copy]");
    if (!button) return;
    button.textContent = (await copy(button.dataset.copy)) ? words.copied : words.notCopied;
    button.focus();
    announce(button.textContent);
  });
}

async function copy(text) {
  if (navigator.clipboard)
    return navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
  // A site on the local network has no HTTPS, and so no clipboard.
  const field = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "unseen",
  });
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  return isCopied;
}

// Redeeming changes nothing: it leads to the page that asks.
export function redeemScannedCode() {
  const form = $("#redeem");
  if (!form) return;
  const redeem = () => {
    const code = location.hash.slice(1);
    if (!/^\w{5}-\w{5}$/.test(code)) return;
    history.replaceState(null, "", location.pathname);
    $("#code", form).value = code;
    $("button", form).click();
  };
  addEventListener("hashchange", redeem);
  redeem();
}
