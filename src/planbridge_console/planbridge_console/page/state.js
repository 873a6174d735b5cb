// What the page knows, built from the journal's entries. It never touches the document.

const KEPT = 300;
const TRAIL = 1500;

export function emptyState() {
  return { said: [], frames: [], reasons: [], notes: [], trail: [], goal: "", action: "", asked: null, scene: null };
}

export function take(state, { channel, time, data }) {
  if (channel === "protocol") takeFrame(state, time, data);
  else if (channel === "event") takeEvent(state, data);
  else if (["home", "map", "things", "robot", "task", "picture", "plan", "people", "bridge"].includes(channel)) state[channel] = data;
  if (channel === "robot" && data.pose && String(data.pose) !== String(state.trail.at(-1))) keep(state.trail, data.pose, TRAIL);
}

function takeFrame(state, time, { from, frame }) {
  keep(state.frames, { time, from, frame });
  const content = frame?.content ?? {};
  if (from !== "robot") return;
  if (content.bddl) state.scene = content;
  if (frame.msg_type === "human_interact" && !String(content.human_id).startsWith("SYSTEM_")) {
    if (state.said.some((line) => line.id === frame.msg_id)) return; // sent again after a lost link
    keep(state.said, { who: "person", text: content.text, id: frame.msg_id });
    Object.assign(state, { goal: "", reasons: [], trail: [], notes: state.notes.filter((note) => !note.table) });
  }
}

function takeEvent(state, { kind, text, detail }) {
  if (kind.startsWith("action_")) {
    state.asked = null;
    state.action = kind === "action_started" ? text : "";
    if (kind !== "action_started") state.plan = null;
  }
  if (kind === "answer") keep(state.said, { who: "robot", text });
  if (kind === "said") keep(state.said, { who: "person", text });
  if (kind === "notice" && state.said.at(-1)?.text !== text) keep(state.said, { who: "notice", text });
  if (kind === "confirmation") state.asked = { action: text, id: detail };
  if (kind === "action_failed") keep(state.reasons, `${text} failed: ${detail}`);
  if (kind === "action_interrupted") keep(state.reasons, `${text} was stopped`);
  if (kind === "system") takeSystemMessage(state, detail, text);
}

function takeSystemMessage(state, sender, text) {
  if (sender === "SYSTEM_GOAL") state.goal = text;
  else if (sender === "SYSTEM_REPLAN") keep(state.reasons, `New plan: ${text}`);
  else if (sender === "SYSTEM_ALERT") keep(state.said, { who: "notice", text: `Alert: ${readNote(text).text}` });
  else keep(state.notes, { sender, ...readNote(text) }, 30);
}

function readNote(text) {
  try {
    const note = JSON.parse(text);
    if (Array.isArray(note.columns) && note.rows.every(Array.isArray)) return { table: note };
    return { text: typeof note.text === "string" ? note.text : text };
  } catch {
    return { text };
  }
}

function keep(list, item, most = KEPT) {
  list.push(item);
  if (list.length > most) list.shift();
}
