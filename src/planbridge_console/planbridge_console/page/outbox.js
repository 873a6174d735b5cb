// A text that did not get through goes back into its field.

import { byId } from "./dom.js";

const ARRIVAL_MS = 5000;
const KEPT = 32;

let sent = []; // each with a `timer` until the bridge has had it

export function post(text, onLost) {
  const item = { text };
  item.timer = setTimeout(() => {
    giveBack(item);
    onLost();
  }, ARRIVAL_MS);
  sent = [...sent.slice(1 - KEPT), item];
}

export function hear({ kind, text }) {
  const item = sent.findLast((it) => it.text === text && (it.timer || kind === "unsent")) ?? sent.findLast((it) => it.text === text);
  if (item && kind === "unsent") giveBack(item);
  if (item && kind === "said") {
    if (item.isBack && byId("text").value === text) byId("text").value = ""; // it was only late
    item.timer = clearTimeout(item.timer);
  }
}

// A new link begins with old events, which say nothing of these.
export function loseLink() {
  sent.filter((item) => item.timer).forEach(giveBack);
  sent = [];
}

function giveBack(item) {
  const field = byId("text");
  Object.assign(item, { timer: clearTimeout(item.timer), isBack: true });
  if (!field.value.includes(item.text)) field.value = [item.text, field.value].filter(Boolean).join(" ");
}
