// A STOP or a cancel stays here, also over a reload, until the console says that a bridge has confirmed it.

let kept = JSON.parse(sessionStorage.stops ?? "[]");

function keep(commands) {
  kept = commands;
  sessionStorage.stops = JSON.stringify(kept);
}

export const unconfirmed = () => kept;

export function press(what) {
  const command = { do: what, text: crypto.getRandomValues(new Uint32Array(2)).join("-") };
  keep([...kept.filter((earlier) => earlier.do !== what), command]);
  return command;
}

export function confirm(ids) {
  if (kept.some(({ text }) => ids.includes(text))) keep(kept.filter(({ text }) => !ids.includes(text)));
}
