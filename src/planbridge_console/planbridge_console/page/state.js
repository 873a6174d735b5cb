// What the page knows, built from the journal's entries. It never touches the document.

const KEPT = 300;
const KEPT_LINES = 1000;
const KEPT_INSTRUCTIONS = 100;
const TRAIL = 1500;
const SAME_LINE_SEC = 30;
const STATES = ["home", "map", "things", "robot", "task", "picture", "plan", "people", "bridge"];

export function emptyState() {
  return { said: [], frames: [], notes: [], trail: [], schedule: [], details: new Map(), asked: null, scene: null };
}

// What is known of one instruction. The panel shows that of its own task, whatever has been said since.
export function detailsOf(state, id) {
  return state.details.get(id) ?? { goal: "", program: null, action: "", reasons: [], tables: [] };
}

export function isAskingAQuestion({ said }) {
  const last = said.findLast((line) => !line.isAside);
  return last?.who === "robot" && !last.isConfirmation && /[?？]/.test(last.text);
}

export function take(state, { channel, time, data }) {
  if (channel === "task" && data.instruction_id !== state.task?.instruction_id) state.trail = [];
  if (channel === "protocol") takeFrame(state, time, data);
  else if (channel === "event") takeEvent(state, time, data);
  else if (channel === "photo") say(state, { who: "robot", time, text: plainName(data.subject), jpeg: data.jpeg, isAside: true });
  else if (channel === "schedule") state.schedule = listIn(data.text, "items").filter((item) => item?.text && item.due);
  else if (STATES.includes(channel)) state[channel] = data;
  if (channel === "robot" && data.pose && String(data.pose) !== String(state.trail.at(-1))) keep(state.trail, data.pose, TRAIL);
}

function takeFrame(state, time, { from, frame }) {
  keep(state.frames, { time, from, frame });
  if (from === "robot" && frame?.content?.bddl) state.scene = frame.content;
}

function takeEvent(state, time, { kind, instruction_id, text, detail }) {
  if (kind === "said") say(state, { who: "person", time, text });
  else if (kind === "notice") say(state, { who: "notice", time, text, isAside: true });
  else if (kind === "answer" || kind === "spoken") {
    const source = kind === "spoken" ? kind : instruction_id;
    say(state, { who: "robot", time, text, source, isAside: detail === "note", isConfirmation: detail === "confirmation" });
  } else if (kind === "confirmation") {
    state.asked = { action: text, id: detail, question: state.said.findLast((line) => line.isConfirmation)?.text };
  } else if (kind === "system") takeSystemMessage(state, time, detailsFor(state, instruction_id), detail, text);
  else if (kind.startsWith("action_")) takeAction(state, detailsFor(state, instruction_id), kind, text, detail);
}

// Words that come as an answer and as an action, or for each of several instructions, are one line. So is a repeated notice.
function say(state, line) {
  const last = state.said.at(-1);
  const isSame = last?.who === line.who && last.text === line.text && line.time - last.time < SAME_LINE_SEC;
  if (isSame && (line.who === "notice" || last.source !== line.source)) return;
  state.said.splice(state.said.findLastIndex((earlier) => !line.jpeg || earlier.time <= line.time) + 1, 0, line);
  if (state.said.length > KEPT_LINES) state.said.shift();
}

function takeAction(state, details, kind, action, why) {
  state.asked = null;
  details.action = kind === "action_started" ? action : "";
  if (kind !== "action_started") state.plan = null;
  if (kind === "action_failed") addReason(details, `${action} failed: ${why}`, why);
  if (kind === "action_interrupted") addReason(details, `${action} was stopped`);
}

function takeSystemMessage(state, time, details, sender, text) {
  if (sender === "SYSTEM_GOAL") details.goal = text;
  else if (sender === "SYSTEM_PROGRAM") Object.assign(details, { goal: "", program: readProgram(text) });
  else if (sender === "SYSTEM_REPLAN") takeReplan(details, text);
  else if (sender === "SYSTEM_ALERT") say(state, { who: "notice", time, text: `Alert: ${readNote(text).text}`, isAside: true });
  else if (sender !== "SYSTEM_WAITING") {
    const note = { sender, ...readNote(text) };
    keep(note.table ? details.tables : state.notes, note, 30);
  }
}

// A new plan's reason is often the failure that has just been listed.
function takeReplan(details, text) {
  if (!details.reasons.some(({ why }) => why && text.includes(why.slice(0, 80)))) addReason(details, `New plan: ${text}`);
}

function addReason({ reasons }, text, why) {
  const known = reasons.find((reason) => reason.text === text);
  if (known) known.times++;
  else keep(reasons, { text, why, times: 1 });
}

// A planner need not name the instruction.
function detailsFor(state, id) {
  id ||= state.task?.instruction_id;
  const details = detailsOf(state, id);
  state.details.delete(id);
  state.details.set(id, details);
  if (state.details.size > KEPT_INSTRUCTIONS) state.details.delete(state.details.keys().next().value);
  return details;
}

const plainName = (name) => String(name).replace(/\.n\.\d+_\d+$/, "").replaceAll("_", " ");

function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

function listIn(text, key) {
  const list = parsed(text)[key];
  return Array.isArray(list) ? list : [];
}

function readProgram(text) {
  const lines = listIn(text, "lines");
  return lines.length ? { lines, current: parsed(text).current } : null;
}

function readNote(text) {
  const note = parsed(text);
  if (Array.isArray(note.columns) && Array.isArray(note.rows) && note.rows.every(Array.isArray)) return { table: note };
  return { text: typeof note.text === "string" ? note.text : text };
}

function keep(list, item, most = KEPT) {
  list.push(item);
  if (list.length > most) list.shift();
}
