// How the player wants the song: the controls above the chart and in the player's menu.

import { button, input, onPress, part, select } from "./dom.js";

export const DEFAULT_SETTINGS = {
  transpose: 0,
  capo: 0,
  instrument: "guitar",
  notation: "letters",
  simplify: false,
  leftHanded: false,
  words: true,
  moveSound: false,
  concertPitch: false,
  countIn: false,
  click: false,
  strum: false,
};
/** @typedef {typeof DEFAULT_SETTINGS} Settings */

const HIGHEST_CAPO = 11;
const SWITCHES = /** @type {const} */ ([
  ["simplify", "simplify"],
  ["left-handed", "leftHanded"],
  ["move-sound", "moveSound"],
  ["concert-pitch", "concertPitch"],
  ["count-in", "countIn"],
  ["click", "click"],
  ["strum", "strum"],
]);

/**
 * A piano has no capo.
 * @param {Settings} settings
 */
export const capoOf = ({ instrument, capo }) => (instrument === "piano" ? 0 : capo);

/** @param {Settings} settings */
export const shownSettings = (settings) => ({ ...settings, capo: capoOf(settings) });

export class SettingsPanel {
  values = { ...DEFAULT_SETTINGS };

  /**
   * @param {import("./player.js").Player} player
   * @param {() => unknown} redraw Puts the song in the page as `values` say, and calls `apply`.
   * @param {() => number | Promise<number>} easiestCapo
   */
  constructor(player, redraw, easiestCapo) {
    this.player = player;
    const set = (/** @type {Partial<Settings>} */ changes) => {
      Object.assign(this.values, changes);
      redraw();
    };
    for (const [way, step] of /** @type {const} */ ([["down", -1], ["up", 1]])) {
      onPress(`transpose-${way}`, () => set({ transpose: (this.values.transpose + step) % 12 }));
      onPress(`capo-${way}`, () => set({ capo: Math.max(0, Math.min(HIGHEST_CAPO, this.values.capo + step)) }));
    }
    onPress("capo-easiest", async () => set({ capo: await easiestCapo() }));
    onPress("show-bars", () => set({ words: false }));
    onPress("show-words", () => set({ words: true }));
    onPress("print", () => print());
    for (const id of ["instrument", "notation"]) select(id).addEventListener("change", () => set({ [id]: select(id).value }));
    for (const [id, name] of SWITCHES) input(id).addEventListener("change", () => set({ [name]: input(id).checked }));
  }

  /** Brings the controls, the player and the sound into line with the values and the markup. */
  apply() {
    const { values, player } = this;
    const hasWords = part("sheet").querySelector(".words") !== null;
    document.body.dataset.view = values.words && hasWords ? "words" : "bars";
    document.body.dataset.instrument = values.instrument;
    document.body.classList.toggle("left-handed", values.leftHanded);
    player.attach();

    part("transpose").textContent = `${values.transpose > 0 ? "+" : ""}${values.transpose}`;
    part("capo").textContent = String(capoOf(values));
    button("capo-down").disabled = capoOf(values) === 0;
    button("capo-up").disabled = values.instrument === "piano" || values.capo === HIGHEST_CAPO;
    button("capo-easiest").disabled = values.instrument !== "guitar";
    part("views").hidden = !hasWords;
    button("show-bars").setAttribute("aria-pressed", String(!values.words));
    button("show-words").setAttribute("aria-pressed", String(values.words));
    select("instrument").value = values.instrument;
    select("notation").value = values.notation;
    select("notation").disabled = player.chart.song.classList.contains("keyless");
    for (const [id, name] of SWITCHES) input(id).checked = values[name];

    // Without a recording, the chords that are played along follow the chart.
    const isSilent = !player.sound.recording;
    input("move-sound").disabled = input("concert-pitch").disabled = isSilent;
    const moved = values.moveSound || isSilent ? 100 * values.transpose : 0;
    const tuned = values.concertPitch || isSilent ? -player.chart.tuningCents : 0;
    player.sound.movePitch(moved + tuned).catch((error) => player.say(error.message));
  }
}
