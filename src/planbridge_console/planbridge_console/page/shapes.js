// An entry of the home as a shape on the map. Each function gives a new entry, as the files would have it.

import { corners, middleOf } from "./map.js";

const LEAST_SIDE = 0.05;
const PLACE_SIZE = 0.3;
const KNOB_PX = 26;
const SNAP_DEG = 5;

const cm = (value) => Math.round(value * 100) / 100;
const plus = (a, b, share = 1) => [a[0] + share * b[0], a[1] + share * b[1]];
const yawOf = (entry) => (entry.facing_deg * Math.PI) / 180;
const spun = ([x, y], angle) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
const spliced = (list, index, gone, ...added) => [...list.slice(0, index), ...added, ...list.slice(index + gone)];
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function fresh(section, middle) {
  const at = middle.slice(0, 2).map(cm);
  if (section === "furniture") return { at, facing_deg: 0, size: [0.6, 1, 0.75], underside: 0 };
  if (section === "places") return { at, facing_deg: 0 };
  return { corners: [-1, 1].map((sign) => plus(at, [sign, sign], section === "rooms" ? 1.5 : 0.5).map(cm)) };
}

export function outlineOf(entry) {
  if (!entry.corners) return corners([...entry.at, yawOf(entry), ...(entry.size ?? [PLACE_SIZE, PLACE_SIZE])]);
  const [[x1, y1], [x2, y2]] = entry.corners;
  return entry.corners.length > 2 ? entry.corners : [[x1, y1], [x2, y1], [x2, y2], [x1, y2]];
}

export function covers(entry, [x, y], slack) {
  if (entry.at && apart(entry.at, [x, y]) <= slack) return true;
  const ring = outlineOf(entry);
  return ring.filter(([x1, y1], index) => {
    const [x2, y2] = ring.at(index - 1);
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  }).length % 2 === 1;
}

export function moved(entry, by) {
  const move = (point) => plus(point, by).map(cm);
  return entry.corners ? { corners: entry.corners.map(move) } : { ...entry, at: move(entry.at) };
}

export function turned(entry, degrees) {
  if (!degrees) return entry;
  if (!entry.corners) return { ...entry, facing_deg: cm(((((entry.facing_deg + degrees) % 360) + 540) % 360) - 180) };
  const [ring, angle] = [outlineOf(entry), (degrees * Math.PI) / 180];
  const middle = middleOf(ring);
  return { corners: ring.map((point) => plus(middle, spun(plus(point, middle, -1), angle)).map(cm)) };
}

// Along the map's axes, or those of the piece's that lie nearest to them.
export function stretched(entry, by) {
  if (entry.size) {
    const [deeper, wider] = Math.abs(Math.sin(yawOf(entry))) > Math.SQRT1_2 ? [by[1], by[0]] : by;
    return sized(entry, [entry.size[0] + deeper, entry.size[1] + wider]);
  }
  if (!entry.corners) return entry;
  const middle = middleOf(entry.corners);
  const spans = [0, 1].map((axis) => Math.max(...entry.corners.map((point) => Math.abs(point[axis] - middle[axis]))));
  const factors = spans.map((span, axis) => Math.max(span + by[axis] / 2, LEAST_SIDE) / span);
  return { corners: entry.corners.map((point) => middle.map((it, axis) => cm(it + (point[axis] - it) * factors[axis]))) };
}

function sized(entry, sides) {
  return { ...entry, size: [...sides.map((side) => cm(Math.max(side, LEAST_SIDE))), entry.size[2]] };
}

// What can be dragged. `dragged` gives the entry with that handle at a point. `scale` is in pixels to the metre.
export function handlesOf(entry, scale) {
  const ring = outlineOf(entry);
  const resizing = ring.map((at, index) => ({ kind: "corner", at, dragged: (to) => withCorner(entry, index, to, scale) }));
  const splitting = ring.flatMap((end, index) => {
    const dragged = (to) => ({ corners: spliced(ring, index, 0, to.map(cm)) });
    const hasRoom = entry.corners && apart(ring.at(index - 1), end) * scale > 2.5 * KNOB_PX;
    return hasRoom ? [{ kind: "edge", at: middleOf([ring.at(index - 1), end]), dragged }] : [];
  });
  return [knobOf(entry, ring, scale), ...(entry.corners || entry.size ? resizing : []), ...splitting];
}

// It stands before a piece's front, and above the middle of an area.
function knobOf(entry, ring, scale) {
  const from = entry.at ?? middleOf(ring);
  const yaw = entry.at ? yawOf(entry) : Math.PI / 2;
  const at = plus(from, spun([(entry.size?.[0] ?? PLACE_SIZE) / 2 + KNOB_PX / scale, 0], yaw));
  const dragged = (to) => {
    const degrees = ((Math.atan2(to[1] - from[1], to[0] - from[0]) - yaw) * 180) / Math.PI;
    const now = entry.facing_deg ?? 0;
    return turned(entry, Math.round((now + degrees) / SNAP_DEG) * SNAP_DEG - now);
  };
  return { kind: "knob", at, from, dragged };
}

// A rectangle's opposite corner stays. A polygon's corner that is dropped on its neighbour is gone.
function withCorner(entry, index, to, scale) {
  const ring = outlineOf(entry);
  const opposite = ring[(index + 2) % 4];
  if (entry.size) {
    const sides = spun(plus(to, opposite, -1), -yawOf(entry)).map(Math.abs);
    return { ...sized(entry, sides), at: middleOf([to, opposite]).map(cm) };
  }
  if (entry.corners.length === 2) return { corners: [opposite, to.map(cm)] };
  const isOnANeighbour = [ring.at(index - 1), ring[(index + 1) % ring.length]].some((it) => apart(it, to) * scale < 8);
  return { corners: spliced(ring, index, 1, ...(isOnANeighbour && ring.length > 3 ? [] : [to.map(cm)])) };
}
