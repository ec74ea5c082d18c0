// The microphone: the chord that is being played, its diagram and the tuner.

import { byId, element, onPress, part, select } from "../assets/page/dom.js";
import { Engine } from "./engine.js";
import { causeOf } from "./notices.js";

const IN_TUNE_CENTS = { note: 3, chords: 10 };
/** If the engine falls behind, older sound is dropped: about a second. */
const MOST_WAITING_BLOCKS = 24;

/** @type {Record<string, string>} */
const MICROPHONE_FAULTS = {
  NotAllowedError: "The browser was not allowed to use the microphone.",
  NotFoundError: "There is no microphone.",
  NotReadableError: "The microphone cannot be opened. Another program may be using it.",
};

export class Live {
  /** @type {(() => unknown)[] | undefined} What must be ended, while it listens. */
  #endings;
  #figure = "";

  /** @param {import("./library.js").Library} library */
  constructor(library) {
    this.library = library;
    onPress("listen", () => this.start());
    select("live-instrument").addEventListener("change", () => library.savePreferences({ instrument: select("live-instrument").value }));
  }

  async start() {
    this.stop();
    /** @type {(() => unknown)[]} */
    const endings = (this.#endings = []);
    const settings = this.library.settingsOf();
    select("live-instrument").value = settings.instrument;
    document.body.classList.toggle("left-handed", settings.leftHanded);
    part("listen").hidden = true;
    this.#say("Waiting for the microphone…");
    try {
      await this.#listen(endings);
    } catch (error) {
      if (endings === this.#endings) this.#fail(MICROPHONE_FAULTS[error instanceof Error ? error.name : ""] ?? `Listening failed: ${causeOf(error)}.`);
    }
    // It may have been stopped while the browser asked.
    if (endings !== this.#endings) for (const end of endings.splice(0)) end();
  }

  stop() {
    for (const end of this.#endings?.splice(0) ?? []) end();
    this.#endings = undefined;
  }

  /** @param {(() => unknown)[]} endings */
  async #listen(endings) {
    if (!navigator.mediaDevices) throw new Error("a browser offers the microphone only to a file or an https address");
    // These are made for speech, and ruin music.
    const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: false, noiseSuppression: false, autoGainControl: false } });
    const [track] = stream.getTracks();
    const [context, engine] = [new AudioContext(), new Engine()];
    endings.push(() => track.stop(), () => context.close(), () => engine.end());
    track.onended = () => this.#fail("The microphone has gone.");
    await engine.ask("beginListening", { rate: context.sampleRate });
    // A page that is a file may not load a worklet from a blob.
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(part("worklet-code").textContent ?? "")}`);
    const tap = new AudioWorkletNode(context, "tap", { channelCount: 1, channelCountMode: "explicit" });
    context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
    // Without a click since the page was loaded, a browser may keep the sound waiting.
    context.onstatechange = () => endings === this.#endings && (part("listen").hidden = context.state === "running");
    part("listen").hidden = context.state === "running";

    /** @type {Float32Array[]} */
    let blocks = [];
    let isBusy = false;
    tap.port.onmessage = async ({ data }) => {
      blocks = [...blocks, data].slice(-MOST_WAITING_BLOCKS);
      if (isBusy) return;
      isBusy = true;
      const samples = new Float32Array(blocks.length * data.length);
      blocks.splice(0).forEach((block, i) => samples.set(block, i * data.length));
      try {
        this.#draw(await engine.ask("listen", { settings: this.library.settingsOf() }, samples.buffer));
        isBusy = false;
      } catch (error) {
        if (endings === this.#endings) this.#fail(`Listening failed: ${causeOf(error)}.`);
      }
    };
  }

  /** @param {string} text */
  #fail(text) {
    this.stop();
    this.#say(text);
    part("listen").hidden = false;
  }

  /** @param {string} text */
  #say(text) {
    part("live-chord").innerHTML = this.#figure = "";
    Object.assign(part("live-note"), { textContent: text, className: "idle" });
    part("needle").hidden = true;
    part("cents").textContent = "";
  }

  /** @param {import("./engine.js").Heard} heard */
  #draw({ figure, note, cents, key, recent, level, isClipping }) {
    if (figure !== this.#figure) {
      part("live-chord").innerHTML = this.#figure = figure;
      part("live-chord").style.setProperty("--letters", String(part("live-chord").firstChild?.textContent?.length ?? 1));
    }
    Object.assign(part("live-note"), { textContent: figure ? "" : note || "Play a chord, or one string to tune it.", className: note ? "" : "idle" });
    part("live-recent").replaceChildren(...recent.slice(-8).map((name) => element("span", {}, name)));

    const rounded = Math.round(cents);
    part("needle").hidden = !figure && !note;
    part("needle").style.left = `${50 + Math.max(-50, Math.min(50, cents))}%`;
    part("needle").className = Math.abs(cents) < IN_TUNE_CENTS[note ? "note" : "chords"] ? "true" : "";
    const offset = rounded === 0 ? "in tune" : `${Math.abs(rounded)} cent${Math.abs(rounded) === 1 ? "" : "s"} ${rounded < 0 ? "flat" : "sharp"}`;
    part("cents").textContent = part("needle").hidden ? "" : `${note || "Tuning"}: ${offset}`;
    byId("level", HTMLMeterElement).value = 20 * Math.log10(Math.max(level, 1e-3));
    part("live-facts").textContent = isClipping ? "Too loud" : key && `Key: ${key}`;
  }
}
