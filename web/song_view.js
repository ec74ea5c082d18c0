// The song that is open: its chart, its sound and the history of its edits.

import { all, button, part } from "../assets/page/dom.js";
import { listenToGestures } from "../assets/page/gestures.js";
import { Player } from "../assets/page/player.js";
import { SettingsPanel, shownSettings } from "../assets/page/settings.js";
import { scribe } from "./engine.js";
import { sentenceOf, warn } from "./notices.js";
import { setMarkup } from "./redrawing.js";

/** @typedef {import("./engine.js").Shown} Shown */

/** Each step holds the whole song. */
const MOST_UNDO_STEPS = 200;

export class SongView {
  /** @type {import("./library.js").Entry | undefined} */
  entry;
  player = new Player();
  /** A corrected chord must be seen whole, so Simplify waits meanwhile. */
  isEditing = false;
  /** @type {() => Promise<void>} Is called when the chart has been drawn anew. */
  onDrawn = async () => {};
  /** @type {Map<string, {past: string[], future: string[]}>} */
  #histories = new Map();
  /** @type {Promise<unknown>} Each change waits for the one before. */
  #changes = Promise.resolve();

  /** @param {import("./library.js").Library} library */
  constructor(library) {
    this.library = library;
    this.settings = new SettingsPanel(this.player, () => this.redraw(), async () => (await scribe.ask("capo", this.request)).capo);
    listenToGestures(this.player);
  }

  /** The song as it is shown, for the engine. */
  get request() {
    const settings = shownSettings(this.settings.values);
    return { song: this.entry?.song, settings: { ...settings, simplify: settings.simplify && !this.isEditing } };
  }

  /** @param {string} id */
  open(id) {
    return this.#inTurn(async () => {
      const recording = await this.library.recordingOf(id);
      this.entry = this.library.songs.get(id);
      this.settings.values = this.library.settingsOf(this.entry);
      part("no-sound").hidden = Boolean(recording);
      await this.#draw({ prepare: (song) => this.player.load(recording, song) });
    });
  }

  close() {
    return this.#inTurn(async () => {
      this.player.pause();
      this.entry = undefined;
      part("sheet").replaceChildren();
    });
  }

  redraw() {
    return this.#inTurn(() => this.#draw()).catch((error) => void warn(sentenceOf(error)));
  }

  /** Takes up what another tab has made of the song. */
  refresh() {
    return this.#inTurn(async () => {
      const stored = this.entry && this.library.songs.get(this.entry.id);
      if (stored && stored.song !== this.entry?.song) await this.#become(stored.song);
    });
  }

  /**
   * @param {string} kind As web/binding/editing.cpp names them.
   * @param {string | ArrayBuffer} content
   */
  edit(kind, content = "", { time = 0, everywhere = false } = {}) {
    return this.#inTurn(async () => {
      const { song, warnings, ...shown } = await scribe.ask("edit", { ...this.request, kind, time, everywhere }, content);
      for (const warning of warnings) warn(sentenceOf(warning));
      if (song !== this.entry?.song) await this.#become(song, shown);
    });
  }

  /** @param {"past" | "future"} from Undoes or redoes. */
  travel(from) {
    return this.#inTurn(async () => {
      const song = this.#history[from].pop();
      if (!song || !this.entry) return;
      this.#history[from === "past" ? "future" : "past"].push(this.entry.song);
      this.entry = { ...this.entry, song };
      await this.#draw();
    });
  }

  get #history() {
    const id = this.entry?.id ?? "";
    const history = this.#histories.get(id) ?? { past: [], future: [] };
    this.#histories.set(id, history);
    return history;
  }

  /** @param {string} song @param {Shown} [shown] */
  async #become(song, shown) {
    if (!this.entry) return;
    Object.assign(this.#history, { past: [...this.#history.past, this.entry.song].slice(-MOST_UNDO_STEPS), future: [] });
    this.entry = { ...this.entry, song };
    await this.#draw({ shown });
  }

  /** @param {() => Promise<void>} change */
  #inTurn(change) {
    const done = this.#changes.then(change);
    this.#changes = done.catch(() => {});
    return done;
  }

  /** @param {{shown?: Shown, prepare?: (song: HTMLElement) => void}} options */
  async #draw({ shown, prepare } = {}) {
    if (!this.entry) return;
    const { markup, summary } = shown ?? (await scribe.ask("show", this.request));
    this.entry = { ...this.entry, summary };
    void this.library.saveWithSettings(this.entry, this.settings.values);
    setMarkup(part("sheet"), markup);
    document.title = `${summary.title} – chordcl`;
    prepare?.(all("#sheet .song")[0]);
    this.settings.apply();
    button("undo").disabled = this.#history.past.length === 0;
    button("redo").disabled = this.#history.future.length === 0;
    await this.onDrawn();
  }
}
