// Shows the state.

import { byId, element, extend, fill } from "./dom.js";
import { detailsOf, isAskingAQuestion } from "./state.js";

// `waiting` names the stops and cancels that no bridge has confirmed yet.
export function showPanels(state, link, waiting) {
  showHeader(state, link, waiting);
  showConfirmation(state, link);
  const inTheBox = byId("confirmation").hidden ? null : state.said.findLast((line) => line.isConfirmation);
  extend("conversation", state.said.filter((line) => line !== inTheBox), lineRow);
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
const isRunning = (task, robot) => ["running", "pending"].includes(task?.state) && robot?.has_task !== false;
const isConfirming = (asked, robot) => Boolean(asked) && robot?.is_busy !== false;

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
    : isConfirming(state.asked, robot) || isAskingAQuestion(state) ? ["Your answer?", "asks"]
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

function lineRow({ who, text, jpeg }) {
  if (!jpeg) return element("p", who, text);
  const image = Object.assign(new Image(), { src: `data:image/jpeg;base64,${jpeg}`, alt: `A picture of ${text}` });
  const link = Object.assign(element("a", "", image), { href: image.src, download: `${text}.jpg`, title: "Save it" });
  return element("figure", "robot", link, element("figcaption", "quiet", text));
}

function showConfirmation({ asked, robot }, link) {
  byId("confirmation").hidden = link === "replay" ? !asked : !isConfirming(asked, robot) || link !== "live";
  byId("allow").hidden = byId("refuse").hidden = link === "replay";
  fill("asked", asked ?? {}, ({ question, action }) =>
    question ? [question, element("code", "quiet", action)] : [`Allow ${action}?`]);
}

function showTask(state, link) {
  const { task, robot } = state;
  const { goal, program, action, reasons, tables } = detailsOf(state, task?.instruction_id);
  fill("problems", Object.entries(robot?.problems ?? {}).filter(([part]) => part !== "stop"), (problems) =>
    problems.map(([part, problem]) => element("li", "", `${part}: ${problem}`)));
  const isOver = robot?.has_task === false;
  const shownAs = (state) => (state === "running" && isOver ? "interrupted" : state);
  const standing = task?.state === "pending" ? (isOver ? "interrupted" : "waiting") : shownAs(task?.state);
  fill("task", task ? `${task.name} (${standing})` : "No task yet.", (text) => [text]);
  byId("task").className = task ? "" : "quiet";
  byId("cancel").hidden = !robot?.has_task || link === "replay";
  showList("program", program ? [program, standing] : [], () =>
    program.lines.map((line, index) => element("li", index === program.current ? mark(standing, "success") : "", line)));
  fill("goal", goal, () => [goal]);
  byId("goal").hidden = !goal;
  fill("steps", [(task?.steps ?? []).map(([name, state]) => [name, shownAs(state)]), action], ([steps]) =>
    steps.map(([name, state]) => element("li", mark(state), name, state === "running" ? element("code", "", action) : "")));
  fill("reasons", reasons, () => reasons.map(({ text, times }) => element("li", "", text, times > 1 ? ` (${times} times)` : "")));
  showList("queue", isOver ? [] : (task?.queue ?? []), (names) => names.map((name) => element("li", "", name)));
  showList("schedule", state.schedule, (items) => items.map(appointmentRow));
  fill("notes", [...state.notes, ...tables], (notes) => notes.reverse().flatMap(noteParts));
  const current = byId("program").querySelector(".running");
  if (current && !current.wasShown) byId("program").scrollTop = current.offsetTop - byId("program").clientHeight / 2;
  if (current) current.wasShown = true;
}

const mark = (state, but) => (/^[a-z]+$/.test(state) && state !== but ? state : "");

// With its heading, which goes when it is empty.
function showList(id, content, build) {
  byId(id).parentElement.hidden = !content.length;
  fill(id, content, content.length ? build : () => []);
}

function appointmentRow({ text, due, repeats, held }) {
  const when = new Date(due * 1000);
  const day = when.toDateString() === new Date().toDateString() ? {} : { month: "short", day: "numeric" };
  const clock = when.toLocaleString([], { ...day, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  return element("li", "", element("span", "quiet", `${clock}${repeats ? ", repeats" : ""}${held ? ", held by a stop" : ""}: `), text);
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
