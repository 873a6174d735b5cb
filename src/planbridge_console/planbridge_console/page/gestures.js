// Choosing and reshaping an entry on the map, by mouse, finger and keyboard.

import { apart, covers, handlesOf, moved, outlineOf, stretched, turned } from "./shapes.js";

const SLOP_PX = 5; // less is a tap
const STEP = 0.05;
const TURN_DEG = 15;
const LAST_KEY_MS = 500;
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, STEP], ArrowDown: [0, -STEP] };
const TOPMOST_FIRST = ["places", "furniture", "zones", "rooms"];

export class Gestures {
  constructor(map, editor) {
    Object.assign(this, { map, editor });
    for (const [type, take] of Object.entries({ down: this.press, move: this.drag, up: this.release, cancel: this.abandon })) {
      map.canvas.addEventListener(`pointer${type}`, (event) => editor.isOn && event.isPrimary && map.toMap && take.call(this, event));
    }
    map.takeKey = (event) => editor.isOn && editor.mayChange && this.key(event);
  }

  get isBusy() {
    return Boolean(this.map.isGrabbed || this.timer);
  }

  pointOf({ clientX, clientY }) {
    const { left, top } = this.map.canvas.getBoundingClientRect();
    return this.map.toMap([clientX - left, clientY - top]);
  }

  // Only what has been chosen can be dragged. Anywhere else a drag moves the map.
  press(event) {
    if (event.button) return;
    this.finishKeys();
    const [from, { shape, mayChange }, { scale }] = [this.pointOf(event), this.editor, this.map];
    const reach = (event.pointerType === "touch" ? 22 : 10) / scale;
    this.held = { from, shape, reach, pixel: [event.clientX, event.clientY] };
    if (!mayChange) return;
    const body = { at: shape.at, dragged: (to) => moved(shape, [to[0] - from[0], to[1] - from[1]]) };
    const near = [...handlesOf(shape, scale), ...(shape.at ? [body] : [])].filter(({ at }) => apart(at, from) <= reach);
    const handle = near.sort((a, b) => apart(a.at, from) - apart(b.at, from))[0] ?? (covers(shape, from, 0) && body);
    this.held.dragged = handle.dragged;
    this.map.isGrabbed = Boolean(handle);
  }

  drag(event) {
    const { held } = this;
    if (!held) return;
    held.hasMoved ||= apart(held.pixel, [event.clientX, event.clientY]) > SLOP_PX;
    if (held.hasMoved && held.dragged) this.editor.reshape(held.dragged(this.pointOf(event)));
  }

  release() {
    const { held } = this;
    this.held = this.map.isGrabbed = null;
    if (held?.hasMoved && held.dragged) this.editor.commit();
    else if (held && !held.hasMoved) this.tap(held);
  }

  abandon() {
    if (this.held?.dragged) this.editor.reshape(this.held.shape);
    this.held = this.map.isGrabbed = null;
  }

  // Another tap chooses what lies underneath.
  tap({ from, reach }) {
    const { home, chosen } = this.editor;
    const hits = TOPMOST_FIRST.flatMap((section) =>
      Object.entries(home.entries[section]).filter(([, entry]) => covers(entry, from, reach)).map(([name]) => [section, name]),
    );
    const isAgain = this.tapped && apart(this.tapped, from) <= reach;
    const index = isAgain ? hits.findIndex(([section, name]) => section === chosen?.section && name === chosen.name) : -1;
    this.tapped = from;
    this.editor.choose(...(hits[(index + 1) % hits.length] ?? []));
  }

  // Whether the key was one of ours. A run of them is one change.
  key({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    const { editor } = this;
    if (ctrlKey || metaKey || altKey) return false;
    if (key === "Delete") return this.finishKeys(), editor.remove(), true;
    if (ARROWS[key]) editor.reshape((shiftKey ? stretched : moved)(editor.shape, ARROWS[key]));
    else if (key.toLowerCase() === "r") editor.reshape(turned(editor.shape, shiftKey ? -TURN_DEG : TURN_DEG));
    else return false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.finishKeys(), LAST_KEY_MS);
    return true;
  }

  finishKeys() {
    if (!this.timer) return;
    this.timer = clearTimeout(this.timer);
    this.editor.commit();
  }

  draw() {
    const { map, editor: { shape, mayChange } } = this;
    const ring = outlineOf(shape);
    map.pen.globalAlpha = 0.18;
    map.shape(ring, "--accent", "--accent");
    map.pen.globalAlpha = 1;
    map.line([...ring, ring[0]], "--accent", []);
    for (const { kind, at, from } of mayChange ? handlesOf(shape, map.scale) : []) {
      if (from) map.line([from, at], "--accent", [], 1.5);
      map.dot(at, 0, "--accent", { knob: 7, corner: 6, edge: 3.5 }[kind]);
      if (kind === "corner") map.dot(at, 0, "--card", 4);
    }
  }
}
