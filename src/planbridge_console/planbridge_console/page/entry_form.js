// The form that shows an entry of the home, and gives it back as the files would have it.

import { byId } from "./dom.js";

const PANEL = 0.02;
const DOORS = ["left", "right"];
const form = byId("entry");
const fields = form.elements;
const mm = (value) => Math.round(value * 1000) / 1000;

export class Mistake extends Error {}

export function write(entry) {
  const { at = [], size = [], inside, door, drawer, switch: button } = entry;
  const values = {
    x: at[0], y: at[1], facing: entry.facing_deg, depth: size[0], width: size[1], height: size[2],
    category: entry.category, underside: entry.underside,
    hollow: door?.hinge ?? (drawer ? "drawer" : inside?.opens), floor: inside?.floor, ceiling: inside?.ceiling,
    handle: (door ?? drawer)?.handle_height, opens: door?.opens_deg, travel: drawer?.travel,
    side: button?.side, ahead: button?.at[0], left: button?.at[1], up: button?.at[2], topic: button?.state_topic,
    corners: entry.corners?.map((corner) => corner.map(mm).join(", ")).join("\n"),
  };
  for (const [name, value] of Object.entries(values)) {
    fields[name].value = typeof value === "number" ? mm(value) : (value ?? "");
  }
}

// What the form has no field for stays as in `old`. It throws a Mistake.
export function read(section, old) {
  if (section === "rooms" || section === "zones") return { corners: fields.corners.value.trim().split(/\s*\n\s*/).map(corner) };
  const pose = { at: ["x", "y"].map(number), facing_deg: number("facing") };
  if (section === "places") return pose;
  const [hollow, side] = [fields.hollow.value, fields.side.value];
  const ceiling = () => (fields.ceiling.value || fields.ceiling.validity.badInput ? number("ceiling") : null);
  return {
    ...pose,
    category: fields.category.value.trim() || null,
    size: ["depth", "width", "height"].map(number),
    underside: number("underside"),
    inside: hollow ? { opens: hollow === "top" ? "top" : "front", floor: number("floor"), ceiling: ceiling() } : null,
    door: DOORS.includes(hollow) ? { ...old.door, hinge: hollow, handle_height: number("handle"), opens_deg: number("opens") } : null,
    drawer: hollow === "drawer" ? { ...old.drawer, handle_height: number("handle"), travel: number("travel") } : null,
    switch: side ? { ...old.switch, side, at: ["ahead", "left", "up"].map(number), state_topic: fields.topic.value.trim() || null } : null,
  };
}

// The fields that this section and these choices have.
export function arrange(section) {
  const hollow = fields.hollow.value;
  const parts = [section, hollow && "inside", DOORS.includes(hollow) ? "door" : hollow, fields.side.value && "switch"];
  for (const label of form.querySelectorAll("[data-for]")) label.hidden = !label.dataset.for.split(" ").some((it) => parts.includes(it));
}

// A hollow or a switch that has just been chosen starts from likely measures.
export function suggest(changed) {
  const [depth, height, underside] = ["depth", "height", "underside"].map((name) => Number(fields[name].value));
  if (changed === fields.hollow) {
    const likely = { floor: underside + 2 * PANEL, handle: Math.min(underside + 0.75 * (height - underside), 1.1), opens: 90, travel: 0.6 * depth };
    for (const [name, value] of Object.entries(likely)) fields[name].value ||= mm(value);
  } else if (changed === fields.side) {
    const likely = changed.value === "top" ? { ahead: depth / 4, left: 0, up: height } : { ahead: depth / 2, left: 0, up: 0.9 * height };
    for (const [name, value] of Object.entries(likely)) fields[name].value = mm(value);
  }
}

function number(name) {
  const field = fields[name];
  if (Number.isFinite(field.valueAsNumber)) return field.valueAsNumber;
  throw new Mistake(`"${field.labels[0].firstChild.textContent.trim()}" needs a number.`);
}

function corner(line) {
  const numbers = line.split(/[\s,;[\]()]+/).filter(Boolean).map(Number);
  if (numbers.length === 2 && numbers.every(Number.isFinite)) return numbers;
  throw new Mistake(`A corner is two numbers, such as "1.5, 2", but one line says "${line.slice(0, 40)}".`);
}
