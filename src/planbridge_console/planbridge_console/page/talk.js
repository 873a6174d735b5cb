// The button to talk: one press records, and the next sends the sound to the console's server.

import { byId } from "./dom.js";

const RATE = 16000;
const LONGEST_SEC = 29;

export class Talk {
  #button = byId("record");
  #phase = "idle"; // starting, recording, hearing
  #round = 0; // what belongs to an earlier one is dropped
  #recorder;
  #timer;

  constructor(sendSound, sendText, notice) {
    Object.assign(this, { sendSound, sendText, notice });
    this.#button.onclick = () => (this.#phase === "idle" ? this.#record() : this.#recorder.stop());
    document.addEventListener("visibilitychange", () => document.hidden && this.#phase !== "hearing" && this.drop());
  }

  offer() {
    this.#button.hidden = false;
  }

  // Words from before a STOP must not start the robot again. The server's answer is still waited for.
  drop() {
    this.#round++;
    if (this.#phase === "hearing") this.isUnwanted = true;
    else this.#enter("idle");
  }

  loseLink() {
    this.#round++;
    this.#enter("idle");
    this.#button.hidden = true;
  }

  heard({ text, error }) {
    this.#enter("idle");
    if (this.isUnwanted) return;
    if (text) this.sendText(text);
    else this.notice(error ? `The recording could not be heard: ${error}` : "No words were heard.");
  }

  async #record() {
    if (!navigator.mediaDevices) return this.notice("A browser gives its microphone only to a page on https or localhost.");
    const round = ++this.#round;
    this.#enter("starting");
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      if (round !== this.#round) return release(stream);
      const [recorder, began] = [(this.#recorder = new MediaRecorder(stream)), Date.now()];
      const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
      recorder.start();
      this.#enter("recording");
      this.#timer = setInterval(() => this.#count(Math.floor((Date.now() - began) / 1000)), 250);
      const blob = await recorded;
      if (round !== this.#round) return;
      this.#enter("starting");
      const sound = await samplesOf(blob);
      if (round !== this.#round) return;
      this.isUnwanted = false;
      this.#enter("hearing");
      this.sendSound(sound);
    } catch (error) {
      if (round !== this.#round) return;
      this.#enter("idle");
      this.notice(`Nothing was recorded: ${error.message}`);
    }
  }

  #count(seconds) {
    this.#button.textContent = `Done ${seconds} s`;
    if (seconds < LONGEST_SEC) return;
    this.drop(); // half an instruction may mean something else
    this.notice(`A recording may last ${LONGEST_SEC} s, so nothing was sent.`);
  }

  #enter(phase) {
    this.#phase = phase;
    clearInterval(this.#timer);
    if (phase !== "recording" && this.#recorder) release(this.#recorder.stream);
    this.#button.textContent = { idle: "Talk", recording: "Done 0 s" }[phase] ?? "Wait…";
    this.#button.disabled = phase === "starting" || phase === "hearing";
    this.#button.setAttribute("aria-pressed", phase === "recording");
  }
}

function release(stream) {
  stream.getTracks().forEach((track) => track.stop());
}

async function samplesOf(blob) {
  const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await blob.arrayBuffer());
  return Int16Array.from(sound.getChannelData(0), (sample) => 32767 * Math.max(-1, Math.min(1, sample)));
}
