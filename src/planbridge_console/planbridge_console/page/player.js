// Plays a recording's entries up to the moment that the slider shows.

import { byId, element, fill } from "./dom.js";
import { emptyState, take } from "./state.js";

const TICK_SEC = 0.1;
const MARK_LAG_SEC = 0.001; // or rounding could end just before the entry

function markOf({ channel, data }) {
  if (channel === "task" && data.state === "failed") return { kind: "failure", text: `${data.name} failed` };
  if (channel !== "event") return null;
  if (data.kind === "action_failed") return { kind: "failure", text: `${data.text} failed: ${data.detail}` };
  if (data.kind === "confirmation") return { kind: "confirmation", text: data.text };
  return data.kind === "said" && data.instruction_id ? { kind: "instruction", text: data.text } : null;
}

export class Player {
  constructor(redraw) {
    Object.assign(this, { redraw, entries: [], marks: [], played: 0, state: emptyState(), timer: null });
    byId("moment").oninput = () => this.seek(byId("moment").valueAsNumber);
    byId("play").onclick = () => this.toggle();
  }

  add(recorded) {
    // Events bear the time at which they were sent, and so may be older than the entry before them.
    const entry = { ...recorded, time: Math.max(recorded.time, this.entries.at(-1)?.time ?? 0) };
    this.entries.push(entry);
    byId("moment").max = Math.ceil(entry.time - this.entries[0].time);
    const mark = markOf(entry);
    if (mark) this.marks.push({ ...mark, second: entry.time - this.entries[0].time });
    this.seek(Infinity);
  }

  showMarks() {
    const length = +byId("moment").max || 1;
    fill("marks", [this.marks.length, length], () =>
      this.marks.map(({ kind, text, second }) => {
        const mark = Object.assign(element("button", kind), { title: text, ariaLabel: `${kind}: ${text}` });
        mark.style.left = `${(100 * second) / length}%`;
        mark.onclick = () => this.seek(second + MARK_LAG_SEC);
        return mark;
      }));
  }

  seek(second) {
    const until = this.entries[0].time + second;
    if (this.entries[this.played - 1]?.time > until) Object.assign(this, { played: 0, state: emptyState() });
    while (this.entries[this.played]?.time <= until) take(this.state, this.entries[this.played++]);
    const moment = byId("moment");
    moment.value = Math.min(second, moment.max);
    byId("clock").value = `${moment.valueAsNumber.toFixed(0)} of ${moment.max} s`;
    this.redraw();
  }

  toggle() {
    const moment = byId("moment");
    const hasEnded = () => moment.valueAsNumber >= +moment.max;
    if (this.timer) {
      this.timer = clearInterval(this.timer);
    } else {
      if (hasEnded()) this.seek(0);
      this.timer = setInterval(() => (hasEnded() ? this.toggle() : this.seek(moment.valueAsNumber + TICK_SEC)), 1000 * TICK_SEC);
    }
    byId("play").textContent = this.timer ? "Pause" : "Play";
  }
}
