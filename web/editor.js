// The panel that corrects the chart, and the beat that it is about.

import { all, button, byId, clockTime, element, hit, input, isTyping, onPress, part, select } from "../assets/page/dom.js";
import { EARLY } from "../assets/page/track.js";
import { scribe } from "./engine.js";
import { mention, sentenceOf } from "./notices.js";

/** @typedef {import("../assets/page/chart.js").BeatCue} BeatCue */

export class Editor {
  /** A moment in the chosen beat. */
  #time = 0;
  /** @type {import("./engine.js").Place | undefined} */
  place;

  /** @param {import("./song_view.js").SongView} view */
  constructor(view) {
    this.view = view;
    this.player = view.player;
    view.onDrawn = () => this.#draw();
    onPress("edit", () => this.setOpen(!view.isEditing));
    onPress("undo", () => view.travel("past"));
    onPress("redo", () => view.travel("future"));
    onPress("hear", () => this.#hear());
    onPress("next-doubt", () => this.#nextDoubt());
    for (const node of all("[data-edit]")) node.addEventListener("click", () => this.#apply(node.dataset.edit ?? ""));
    for (const [id, kind] of [["metre"], ["key"], ["title"], ["artist"], ["section-name", "rename"]]) {
      const field = /** @type {HTMLInputElement} */ (part(id));
      field.addEventListener("change", () => this.#apply(kind ?? id, field.value.trim()));
    }
    part("chord-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      const field = input("chord-text");
      if (!field.value.trim() || !(await this.#setChord(field.value.trim()))) return;
      field.value = "";
      field.blur();
    });
    for (const tab of all("#panes button")) {
      tab.addEventListener("click", () => {
        part("editor").dataset.pane = tab.getAttribute("value") ?? "";
        for (const other of all("#panes button")) other.setAttribute("aria-pressed", String(other === tab));
      });
    }
    part("sheet").addEventListener("click", (event) => view.isEditing && this.#chooseAt(event));
    part("sheet").addEventListener("dblclick", (event) => {
      if (view.isEditing || !hit(event, ".chart .bar")) return;
      this.setOpen(true);
      this.#chooseAt(event);
    });
    // Before the player's keys.
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (isOpen === this.view.isEditing) return;
    this.view.isEditing = isOpen;
    this.#time = this.player.sound.time + EARLY;
    document.body.classList.toggle("editing", isOpen);
    button("edit").setAttribute("aria-pressed", String(isOpen));
    void this.view.redraw().then(() => this.player.chart.revealIfHidden());
  }

  get #index() {
    return Math.max(0, this.player.chart.beats.indexAt(this.#time));
  }

  /** @returns {BeatCue | undefined} */
  get #beat() {
    return this.player.chart.beats.cues[this.#index];
  }

  /** @param {BeatCue | undefined} beat */
  #choose(beat) {
    if (!beat) return;
    this.#time = beat.start + EARLY;
    this.player.jump(beat.start);
    void this.#draw();
  }

  /** @param {MouseEvent} event */
  #chooseAt(event) {
    const { chart, sound, isHeld } = this.player;
    const bar = hit(event, ".chart .bar");
    if (isHeld || event.shiftKey) return;
    if (!bar) return hit(event, "h2, .order a") && this.#choose(chart.beats.at(sound.time));
    // A name may reach over several beats, and stands for its first.
    const name = hit(event, ".name");
    const marks = all("i", name?.parentElement ?? bar);
    const passed = name ? [] : marks.filter((node) => node.getBoundingClientRect().left - 4 <= event.clientX);
    const mark = passed.at(-1) ?? marks[0];
    this.#choose(chart.beats.nearest(mark, sound.time));
  }

  /** The first beat of each doubtful chord that is written. */
  get #doubts() {
    const seen = new Set();
    return this.player.chart.beats.cues.filter(({ chord: { node } }) => !seen.has(node) && seen.add(node) && node.querySelector(".doubtful"));
  }

  #nextDoubt() {
    const doubts = this.#doubts;
    this.#choose(doubts.find(({ start }) => start > this.#time) ?? doubts[0]);
  }

  /** @param {number} step */
  #stepBars(step) {
    const { bars, beats } = this.player.chart;
    const bar = bars.cues[Math.max(0, bars.indexAt(this.#time)) + step];
    this.#choose(bar && beats.at(bar.start));
  }

  #hear() {
    const { chart, sound, accompanist } = this.player;
    if (!this.#beat) return;
    accompanist.synth.hush();
    accompanist.synth.chord(chart.notesOf(this.#beat.chord), chart.tuningCents + sound.cents, 0, 1.2);
  }

  /** @param {string} text */
  async #setChord(text) {
    this.player.accompanist.synth.wake();
    const isSet = await this.#apply("chord", text);
    if (isSet) this.#hear();
    return isSet;
  }

  /**
   * Returns whether the edit fitted.
   * @param {string} kind
   */
  async #apply(kind, text = "") {
    const beat = this.#beat;
    try {
      await this.view.edit(kind, text, { time: beat?.start ?? 0, everywhere: input("everywhere").checked });
    } catch (error) {
      mention(sentenceOf(error));
      await this.#draw();
      return false;
    }
    // The choice keeps to the chord whose change has moved on.
    const { cues } = this.player.chart.beats;
    if (kind === "later" && beat?.start === beat?.chord.start && cues[this.#index + 1]?.chord !== this.#beat?.chord) {
      this.#choose(cues[this.#index + 1]);
    }
    return true;
  }

  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  #actionOf({ key, shiftKey, ctrlKey, metaKey }) {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      return letter === "z" || letter === "y" ? () => this.view.travel(letter === "y" || shiftKey ? "future" : "past") : undefined;
    }
    if (!this.view.isEditing) return letter === "e" ? () => this.setOpen(true) : undefined;
    if (/^[1-8]$/.test(key)) return () => all("#readings button")[Number(key) - 1]?.click();
    if (/^[a-g]$/.test(letter)) {
      return () => {
        all("#panes button")[0].click();
        Object.assign(input("chord-text"), { value: key.toUpperCase() }).focus();
      };
    }
    const { cues } = this.player.chart.beats;
    return {
      ArrowLeft: () => (shiftKey ? this.#apply("earlier") : this.#choose(cues[this.#index - 1])),
      ArrowRight: () => (shiftKey ? this.#apply("later") : this.#choose(cues[this.#index + 1])),
      ArrowUp: () => this.#stepBars(-1),
      ArrowDown: () => this.#stepBars(1),
      n: () => this.#nextDoubt(),
      h: () => this.#hear(),
      r: () => input("everywhere").click(),
      Escape: () => this.setOpen(false),
    }[key.length === 1 ? letter : key];
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.view.entry || event.altKey || all("dialog[open], .menu[open]").length > 0) return;
    const field = hit(event, "#editor :is(input, select)");
    if (isTyping(event)) return event.key === "Escape" && field?.blur();
    const action = this.#actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  async #draw() {
    if (!this.view.isEditing || !this.view.entry) return;
    const { summary } = this.view.entry;
    const beat = this.#beat;
    for (const node of all(".chosen")) node.classList.remove("chosen");
    beat?.node.classList.add("chosen");
    const place = (this.place = await scribe.ask("place", { ...this.view.request, time: beat?.start ?? 0 }));

    part("place").textContent = place.beat ? `Bar ${place.bar}, beat ${place.beat}` : clockTime(beat?.start ?? 0);
    this.#drawReadings(place.readings);
    const doubts = this.#doubts.length;
    Object.assign(button("next-doubt"), { textContent: doubts ? `Next doubt (${doubts})` : "No doubts", disabled: !doubts });
    byId("chord-pane", HTMLFieldSetElement).disabled = !beat;
    for (const id of ["beat-pane", "section-pane"]) byId(id, HTMLFieldSetElement).disabled = !place.beat;
    select("metre").value = place.metre ?? "";
    const unclear = place.key ? [] : [element("option", { value: "", disabled: true }, "Key unclear")];
    select("key").replaceChildren(...unclear, ...place.keys.map((name) => element("option", { value: name }, `Key: ${name}`)));
    select("key").value = place.key;
    part("open-words").textContent = place.words.length > 0 ? "Edit words" : "Add words";
    for (const [id, value] of [["section-name", place.section], ["title", summary.title], ["artist", summary.artist]]) {
      if (document.activeElement !== input(String(id))) input(String(id)).value = value ?? "";
    }
  }

  /** @param {import("./engine.js").Reading[]} readings The first is the one that is written. */
  #drawReadings(readings) {
    const hadFocus = part("readings").contains(document.activeElement);
    const choices = readings.map(({ name, text, confidence }, i) => {
      const share = confidence > 0 && confidence < 1 ? [element("small", {}, `${Math.max(1, Math.min(99, Math.round(100 * confidence)))}%`)] : [];
      const choice = element("button", { title: `Key ${i + 1}`, onclick: () => this.#setChord(text) }, element("b", {}, name), ...share);
      choice.setAttribute("aria-pressed", String(i === 0));
      choice.style.setProperty("--letters", String(name.length));
      return choice;
    });
    part("readings").replaceChildren(...choices);
    part("readings").scrollLeft = 0;
    if (hadFocus) choices[0]?.focus();
  }
}
