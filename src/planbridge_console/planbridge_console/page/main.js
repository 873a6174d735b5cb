// Keeps the link to the console's server, and connects the controls to it.

import { byId, followTheEnd } from "./dom.js";
import { Editor } from "./editor.js";
import { MapView } from "./map.js";
import * as outbox from "./outbox.js";
import { showPanels } from "./panels.js";
import { Player } from "./player.js";
import { emptyState, take } from "./state.js";
import * as stops from "./stops.js";
import { Talk } from "./talk.js";

const WRONG_TOKEN = 4401;
const SILENCE_MS = 2500; // the server speaks twice a second
const RETRY_MS = 1000;

let state = emptyState();
let link = "connecting";
let socket, player, watchdog, isDue;

const map = new MapView(byId("map"), redraw);
const editor = new Editor(map, send, redraw);
const talk = new Talk((sound) => socket.send(sound), instruct, notice);
const toTheLastLine = followTheEnd(byId("conversation"));
followTheEnd(byId("frames"));

function redraw() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    const shown = player?.state ?? state;
    const waiting = [...stops.unconfirmed().map((command) => command.do), ...(state.bridge?.waiting ?? [])];
    showPanels(shown, player ? "replay" : link === "live" && state.bridge?.is_up === false ? "bridgeless" : link, waiting);
    byId("follow").setAttribute("aria-pressed", map.follows);
    map.draw(shown);
    editor.show(player ? null : state.home);
    player?.showMarks();
  });
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  let isFirst = true;
  socket.onopen = () => {
    socket.send(sessionStorage.token ?? "");
    stops.unconfirmed().forEach(send);
  };
  socket.onclose = ({ code }) => lose(code === WRONG_TOKEN ? "locked" : "lost");
  socket.onmessage = ({ data }) => {
    const entry = JSON.parse(data);
    if (isFirst) [state, link, isFirst] = [emptyState(), "live", false]; // the server begins with all that it keeps
    if (entry.channel === "recording") player = new Player(redraw);
    else if (entry.channel === "speech") talk.offer();
    else if (entry.channel === "heard") talk.heard(entry.data);
    else if (entry.channel === "reply") editor.requests.hear(entry.data);
    else if (player) player.add(entry);
    else take(state, entry);
    if (entry.channel === "bridge") stops.confirm(entry.data.confirmed);
    if (entry.channel === "event") outbox.hear(entry.data);
    expectWord();
    redraw();
  };
  expectWord();
}

// A link that is cut, and not closed, says nothing by itself.
function expectWord() {
  clearTimeout(watchdog);
  if (!player) watchdog = setTimeout(lose, SILENCE_MS, "lost");
}

function lose(how) {
  clearTimeout(watchdog);
  socket.onclose = socket.onmessage = null;
  socket.close();
  link = how;
  outbox.loseLink();
  talk.loseLink();
  editor.requests.loseLink();
  if (how === "lost" && !player) setTimeout(connect, RETRY_MS);
  redraw();
}

function send(command) {
  const isOpen = socket.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify(command));
  return isOpen;
}

function notice(text) {
  take(state, { channel: "event", time: Date.now() / 1000, data: { kind: "notice", text } });
  redraw();
}

function instruct(text) {
  send({ do: "instruct", text });
  outbox.post(text, () => notice("The bridge has not answered, so your text may not have arrived."));
  toTheLastLine();
}

function stop(how) {
  if (player) return;
  send(stops.press(how));
  talk.drop();
  redraw();
}

for (const how of ["stop", "cancel"]) byId(how).onclick = () => stop(how);
byId("release").onclick = () => send({ do: "release" });
for (const [id, allow] of [["allow", true], ["refuse", false]]) {
  byId(id).onclick = () => {
    send({ do: "confirm", text: state.asked.id, allow });
    byId("text").focus();
  };
}
// In a text field Esc is pressed out of habit, to be rid of something. There it only leaves the field.
addEventListener("keydown", ({ key, target, repeat, isComposing }) => {
  if (key !== "Escape" || repeat || isComposing) return;
  if (target.matches("input:not([type=range]), textarea")) target.blur();
  else stop("stop");
});
byId("instruct").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("text").value;
  if (!text.trim() || link !== "live") return;
  instruct(text);
  byId("text").value = "";
};
byId("login").onsubmit = (event) => {
  event.preventDefault();
  [sessionStorage.token, link] = [byId("token").value.trim(), "connecting"];
  connect();
  redraw();
};
byId("closer").onclick = () => map.look({ zoom: map.zoom * 1.5 });
byId("farther").onclick = () => map.look({ zoom: map.zoom / 1.5 });
byId("follow").onclick = () => map.look({ follows: !map.follows });
byId("fit").onclick = () => map.look({ zoom: 1, centre: null, follows: false });
byId("filter").oninput = byId("scene-panel").ontoggle = byId("protocol-panel").ontoggle = redraw;

if (location.hash.length > 1) {
  sessionStorage.token = decodeURIComponent(location.hash.slice(1));
  history.replaceState(null, "", location.pathname); // out of the address bar and the history
}
connect();
redraw();
