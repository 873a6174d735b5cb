// Corrects the home. Each change goes to the bridge at once, but a new entry only when it is saved.

import { byId, element, fill } from "./dom.js";
import * as form from "./entry_form.js";
import { Gestures } from "./gestures.js";
import { Requests } from "./requests.js";
import { fresh } from "./shapes.js";

const TITLES = { furniture: "Furniture", rooms: "Rooms", places: "Places", zones: "Forbidden zones" };
const KEPT_UNDOS = 50;
const HINTS = {
  none: "Choose something on the map or in the list.",
  locked: "This zone is set in the robot's own file, and can be changed only there.",
  new: "Drag it into place, name it and save it.",
  old: "Drag it, its corners, or its knob to turn it. Keys on the map: arrows move, Shift and arrows resize, R turns, Delete.",
};

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const spoken = (name) => name.replace(/\.n\.\d+(?=_\d+$)/, "").replaceAll("_", " ");

export class Editor {
  // `chosen` has the `section` and `name`, the `entry` as the bridge has it, and the form's values for that, `base`.
  // `shape` is what the map shows of it, which runs ahead of the bridge.
  constructor(map, send, redraw) {
    Object.assign(this, { map, redraw, requests: new Requests(send), queue: Promise.resolve(), pending: 0, asOf: 0, undos: [] });
    this.gestures = new Gestures(map, this);
    this.nameField = byId("entry").elements.name;
    byId("edit").onclick = () => this.toggle(!this.isOn);
    byId("entries").onchange = ({ target }) => this.choose(...JSON.parse(target.value));
    byId("adding").onclick = ({ target }) => target.value && this.add(target.value);
    byId("entry").oninput = ({ target }) => (this.typedIn = target);
    byId("entry").onchange = ({ target }) => {
      this.typedIn = null;
      form.suggest(target);
      this.commit();
    };
    byId("entry").onsubmit = (event) => (event.preventDefault(), this.commit({ mayAdd: true }));
    byId("delete").onclick = () => this.remove();
    byId("undo").onclick = () => this.undo();
  }

  get mayChange() {
    return Boolean(this.chosen) && !(this.chosen.section === "zones" && this.home.locked.includes(this.chosen.name));
  }

  toggle(isOn) {
    this.isOn = this.map.showsRooms = isOn;
    this.choose();
    document.body.classList.toggle("editing", isOn);
    byId("edit").setAttribute("aria-pressed", isOn);
    byId("editor").hidden = !isOn;
    byId("chart").scrollIntoView({ block: "nearest" });
  }

  choose(section, name) {
    this.gestures.finishKeys();
    this.chosen = section && { section, name };
    this.typedIn = null;
    if (section) this.adopt(name ? this.home.entries[section][name] : fresh(section, this.map.middle));
    this.tell("");
  }

  add(section) {
    this.choose(section, "");
    byId("entry").hidden = byId("entry").firstElementChild.disabled = false;
    this.nameField.focus({ preventScroll: true });
  }

  adopt(entry) {
    const { chosen } = this;
    form.write((this.shape = chosen.entry = entry));
    chosen.base = form.read(chosen.section, entry);
    chosen.isFaulty = false;
    this.nameField.value = chosen.shownName = spoken(chosen.name);
  }

  reshape(shape) {
    form.write((this.shape = shape));
    this.tell("");
  }

  // Sends what the form says otherwise than the bridge. What was refused stays in the form, to be put right.
  commit({ mayAdd } = {}) {
    const { chosen } = this;
    if (!this.mayChange) return;
    let entry;
    try {
      entry = form.read(chosen.section, chosen.entry);
    } catch (mistake) {
      if (!(mistake instanceof form.Mistake)) throw mistake;
      return this.refuse(chosen, mistake.message);
    }
    if (!entry.corners || entry.corners.length > 1) this.shape = entry;
    const name = this.nameField.value.trim();
    if (chosen.name || mayAdd || chosen.isSent) this.inTurn(() => this.save(chosen, entry, name));
    chosen.isSent ||= mayAdd;
    this.redraw();
  }

  async save(chosen, entry, name) {
    const { section, name: was, entry: old } = chosen;
    const keys = Object.keys(entry).filter((key) => !was || !isSame(entry[key], chosen.base[key]));
    const isRenamed = !was || name !== chosen.shownName;
    if (!keys.length && !isRenamed) return chosen.isFaulty && ((chosen.isFaulty = false), this.tell(""));
    const part = (of, some) => Object.fromEntries(some.map((key) => [key, of[key]]));
    const reply = await this.send(chosen, { section, name: was, new_name: isRenamed ? name : null, values: part(entry, keys) });
    if (reply.error) return (chosen.isSent = false);
    const back = { new_name: was, values: part(old, isRenamed && old.size ? [...keys, "category"] : keys) };
    this.remember({ section, name: reply.name, ...(was ? back : { delete: true }) });
    Object.assign(chosen, { name: reply.name, shownName: name, base: entry, entry: { ...old, ...part(entry, keys) } });
    this.tell(`Saved ${spoken(reply.name)}.`);
  }

  remove() {
    const { chosen } = this;
    if (!chosen.name && !chosen.isSent) return this.choose();
    this.inTurn(async () => {
      const { section, name, entry } = chosen;
      if ((await this.send(chosen, { section, name, delete: true })).error) return;
      this.remember({ section, new_name: name, values: entry });
      if (this.chosen === chosen) this.choose(), byId("map").focus({ preventScroll: true });
      this.tell(`Deleted ${spoken(name)}.`);
    });
  }

  undo() {
    this.gestures.finishKeys();
    this.inTurn(async () => {
      const edit = this.undos.pop();
      if (edit && !(await this.send({}, { ...edit, is_undo: true })).error) this.tell("Undone.");
      if (this.chosen) this.chosen.isFaulty = false;
    });
  }

  remember(undo) {
    this.undos = [...this.undos.slice(1 - KEPT_UNDOS), undo];
  }

  // One after the other, since a change needs the name that the one before has given.
  inTurn(job) {
    this.pending++;
    this.queue = this.queue.then(job).catch(reportError).finally(() => (this.pending--, this.redraw()));
  }

  async send(chosen, edit) {
    this.tell("Saving…");
    const reply = await this.requests.ask({ edit });
    if (reply.error) this.refuse(chosen, reply.error);
    else [this.asOf, chosen.isFaulty] = [reply.as_of, false];
    return reply;
  }

  refuse(chosen, why) {
    chosen.isFaulty = true;
    if (chosen === this.chosen && chosen.name) this.shape = chosen.entry;
    this.tell(why, "bad");
    byId("verdict").scrollIntoView({ block: "nearest" });
  }

  tell(text, className = "") {
    Object.assign(byId("verdict"), { textContent: text, className });
    this.redraw();
  }

  // Without a home, as in a replay, there is nothing to edit.
  show(home) {
    byId("edit").hidden = !this.isOn && !home?.entries;
    if (home?.entries) this.home = home;
    if (!this.isOn) return;
    const isSettled = !this.pending && !this.gestures.isBusy && this.home.as_of >= this.asOf;
    if (isSettled && this.chosen?.name) this.follow(this.chosen, this.home.entries[this.chosen.section][this.chosen.name]);
    const { chosen, mayChange } = this;
    this.showList();
    byId("undo").disabled = !this.undos.length;
    byId("editor").setAttribute("aria-busy", !isSettled);
    byId("entry").hidden = !chosen;
    byId("entry").firstElementChild.disabled = !mayChange;
    byId("hint").textContent = HINTS[!chosen ? "none" : !mayChange ? "locked" : chosen.name ? "old" : "new"];
    if (!chosen) return;
    form.arrange(chosen.section);
    if (isSettled) this.showPicture(chosen);
    if (this.map.toMap) this.gestures.draw();
  }

  // The survey, the sensors or another page may change it. That waits while somebody types.
  follow(chosen, entry) {
    if (!entry) return (this.chosen = null);
    if (!chosen.isFaulty && this.typedIn !== document.activeElement && entry !== chosen.entry) this.adopt(entry);
  }

  showList() {
    const names = Object.keys(TITLES).map((section) => [section, Object.keys(this.home.entries[section]).sort()]);
    const option = (text, ...value) => Object.assign(element("option", "", text), { value: JSON.stringify(value) });
    fill("entries", names, () => [
      option("Nothing chosen"),
      ...names.filter(([, some]) => some.length).map(([section, some]) =>
        Object.assign(element("optgroup", "", ...some.map((name) => option(spoken(name), section, name))), { label: TITLES[section] }),
      ),
    ]);
    const value = JSON.stringify(this.chosen?.name ? [this.chosen.section, this.chosen.name] : []);
    if (byId("entries").value !== value) byId("entries").value = value;
  }

  async showPicture({ section, name }) {
    const file = section === "furniture" && Object.hasOwn(this.home.pictures, name) && this.home.pictures[name];
    if (file === this.pictured) return;
    [this.pictured, byId("seen").hidden] = [file, true];
    const { jpeg } = file ? await this.requests.ask({ picture_of: name }) : {};
    if (jpeg && file === this.pictured) Object.assign(byId("seen"), { src: `data:image/jpeg;base64,${jpeg}`, hidden: false });
  }
}
