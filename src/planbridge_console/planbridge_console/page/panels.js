// Shows the state. Whatever comes from outside goes in as text.

export const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.map((child) => (child instanceof Node ? child : String(child))));
  return made;
}

// A panel is rebuilt only when its content changes, so that a selection or the focus in it stays.
const shown = new Map();
function fill(id, content, build) {
  const signature = JSON.stringify(content);
  if (shown.get(id) === signature) return;
  shown.set(id, signature);
  byId(id).replaceChildren(...build(content));
}

// The same for a list that grows: rows that are there stay, so that a screen reader reads only the new ones.
const rows = new WeakMap();
function extend(id, items, build) {
  const list = byId(id);
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  const wanted = items.map((item) => rows.get(item) ?? rows.set(item, build(item)).get(item));
  const kept = new Set(wanted);
  for (const row of [...list.children]) if (!kept.has(row)) row.remove();
  wanted.forEach((row, index) => list.children[index] === row || list.insertBefore(row, list.children[index] ?? null));
  if (atEnd) list.scrollTop = list.scrollHeight;
}

// `waiting` names the stops and cancels that no bridge has confirmed yet.
export function showPanels(state, link, waiting) {
  showHeader(state, link, waiting);
  extend("conversation", state.said, ({ who, text }) => element("p", who, text));
  byId("confirmation").hidden = !state.asked || state.robot?.is_busy === false || link !== "live";
  fill("asked", state.asked?.action ?? "", (action) => [`Allow ${action}?`]);
  showTask(state, link);
  showPictures(state.picture?.jpeg ?? []);
  if (byId("scene-panel").open) fill("scene", state.scene ?? {}, sceneText);
  if (byId("protocol-panel").open) extend("frames", state.frames.filter(matcher(byId("filter").value)), frameRow);
}

const ALARMS = {
  lost: "This page has lost its link, and is trying again. STOP cannot reach the robot now: use the robot's own.",
  locked: "This console needs its token.",
  bridgeless: "No bridge answers. Is it running, in this ROS domain and namespace? STOP cannot reach the robot now: use the robot's own.",
};

// A planner that is away cannot say that a task is over.
const isRunning = (task, robot) => task?.state === "running" && robot?.has_task !== false;

function alarmFor(link, waiting) {
  if (!ALARMS[link] || !waiting.length) return ALARMS[link] ?? "";
  return `${ALARMS[link]} Your ${waiting.includes("stop") ? "STOP" : "cancel"} is kept, and is sent as soon as a bridge answers.`;
}

function showHeader(state, link, waiting) {
  const robot = state.robot ?? {};
  const [word, tone] =
    link === "replay" ? ["Recording", ""]
    : link === "connecting" ? ["Connecting", ""]
    : link === "bridgeless" ? ["No bridge", "bad"]
    : link !== "live" ? ["No link", "bad"]
    : waiting.length ? ["Stopping", "bad"]
    : robot.is_stopped ? ["Stopped", "bad"]
    : robot.problems?.planner ? ["No planner", "bad"]
    : robot.is_busy || isRunning(state.task, robot) ? ["Working", "busy"]
    : state.robot ? ["Ready", "good"]
    : ["Starting", ""];
  fill("name", state.home?.name ?? "planbridge", (name) => [name]);
  fill("status", word, () => [word]);
  byId("status").className = `chip ${tone}`;
  fill("alarm", alarmFor(link, waiting), (text) => [text]);
  byId("alarm").hidden = !ALARMS[link];
  byId("login").hidden = link !== "locked";
  document.body.classList.toggle("lost", link in ALARMS);
  byId("release").hidden = !robot.is_stopped || link !== "live" || waiting.length > 0;
  byId("send").disabled = link !== "live";
  byId("player").hidden = link !== "replay";
  byId("stop").hidden = byId("instruct").hidden = link === "replay";
}

function showTask({ task, goal, action, reasons, notes, robot }, link) {
  fill("problems", Object.entries(robot?.problems ?? {}), (problems) =>
    problems.map(([part, problem]) => element("li", "", `${part}: ${problem}`)));
  const shownAs = (state) => (state === "running" && robot?.has_task === false ? "interrupted" : state);
  fill("task", task ? `${task.name} (${shownAs(task.state)})` : "No task yet.", (text) => [text]);
  byId("task").className = task ? "" : "quiet";
  byId("cancel").hidden = !robot?.has_task || link === "replay";
  fill("goal", goal, () => [goal]);
  byId("goal").hidden = !goal;
  fill("steps", [(task?.steps ?? []).map(([name, state]) => [name, shownAs(state)]), action], ([steps]) =>
    steps.map(([name, state]) =>
      element("li", /^[a-z]+$/.test(state) ? state : "", name, state === "running" ? element("code", "", action) : "")));
  fill("reasons", reasons, () => reasons.map((reason) => element("li", "", reason)));
  fill("notes", notes, () => [...notes].reverse().flatMap(noteParts));
}

function noteParts({ sender, table, text }) {
  const source = sender.replace("SYSTEM_", "").toLowerCase();
  if (!table) return [element("p", "", element("span", "quiet", `${source}: `), text)];
  const cell = (value) => element("td", "", typeof value === "number" ? +value.toPrecision(3) : (value ?? ""));
  const head = element("tr", "", ...table.columns.map((name) => element("th", "", name)));
  const body = table.rows.map((row, index) => element("tr", index === table.chosen ? "chosen" : "", ...row.map(cell)));
  return [element("h3", "", table.title ?? source), element("table", "", head, ...body)];
}

function showPictures(pictures) {
  fill("pictures", pictures.length, (count) =>
    count ? pictures.map(() => Object.assign(new Image(), { alt: "What the robot sees" })) : [element("p", "quiet", "No picture.")]);
  pictures.forEach((jpeg, index) => {
    const [image, source] = [byId("pictures").children[index], `data:image/jpeg;base64,${jpeg}`];
    if (image.src !== source) image.src = source;
  });
}

function sceneText({ bddl, agent_state }) {
  return [bddl ? `${bddl}\n\n${JSON.stringify(agent_state ?? {})}` : "None has been sent yet."];
}

// Every word must occur, and none that begins with a minus.
function matcher(filter) {
  const words = filter.toLowerCase().split(/\s+/).filter((word) => word && word !== "-");
  return (row) => {
    row.text ??= `${row.from} ${JSON.stringify(row.frame)}`.toLowerCase();
    return words.every((word) => (word.startsWith("-") ? !row.text.includes(word.slice(1)) : row.text.includes(word)));
  };
}

function frameRow({ time, from, frame }) {
  const clock = new Date(time * 1000).toLocaleTimeString([], { hourCycle: "h23" });
  const gist = JSON.stringify(frame?.content ?? frame?.msg ?? frame).slice(0, 200);
  const row = element("details", "", element("summary", "", `${clock} ${from} ▸ ${frame?.msg_type ?? "?"} `, element("span", "quiet", gist)));
  row.addEventListener("toggle", () => row.append(element("pre", "", JSON.stringify(frame, null, 2))), { once: true });
  return row;
}
