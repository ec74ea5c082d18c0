// Lights a song's markup as it plays. The markup holds every time and note; nothing is worked out here.

import { all, element, part } from "./dom.js";
import { Track } from "./track.js";

/** @typedef {import("./track.js").Span} Span */
/** @typedef {import("./track.js").Cue} Cue */
/** @typedef {Cue & {times: number[]}} BarCue Its times are those of its beats, then of its end. */
/** @typedef {Cue & {bar: BarCue, chord: Cue}} BeatCue */

const TOP_BAR_PIXELS = 56;

const numbers = (/** @type {string} */ text) => text.split(" ").map(Number);

/** @param {HTMLElement} node @returns {BarCue[]} */
function cuesOf(node) {
  return (node.dataset.times ?? "").split(",").filter(Boolean).map(numbers)
    .map((times) => ({ node, times, start: times[0], end: times[times.length - 1] }));
}

/** @param {Element} node */
function inView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export class Chart {
  /** @param {HTMLElement} song */
  constructor(song) {
    const track = (/** @type {string} */ selector, className = "current") =>
      new Track(all(selector, song).flatMap(cuesOf), className);
    this.song = song;
    const [start, end] = numbers(song.dataset.times ?? "0 0");
    this.start = start;
    this.end = end;
    this.tuningCents = Number(song.dataset.cents);
    this.hasBeats = !song.classList.contains("free");
    this.hasWords = all(".words", song).length > 0;
    this.bars = track(".chart .bar");
    this.sections = track(".order a");
    this.headings = track(".chart h2");
    this.rows = track(".words .bar, .words .sung");

    /** @type {Cue[]} */
    const chords = [];
    /** @type {BeatCue[]} */
    const beats = [];
    for (const bar of this.bars.cues) {
      let beat = 0;
      for (const node of all(".chord", bar.node)) {
        const marks = all("i", node);
        const chord = { node, start: bar.times[beat], end: bar.times[beat + marks.length] };
        chords.push(chord);
        for (const mark of marks) beats.push({ node: mark, start: bar.times[beat], end: bar.times[++beat], bar, chord });
      }
    }
    this.chords = new Track(chords, "sounding");
    this.beats = new Track(beats, "struck");
    this.others = [this.sections, this.headings, this.beats, track(".words h2"), track(".sung [data-times]", "sounding")];
  }

  /**
   * The diagram of a chord that is written in the chart.
   * @param {Cue | undefined} chord
   */
  figureOf(chord) {
    const symbol = chord && all(".name", chord.node)[0].dataset.symbol;
    return all(`.diagrams [data-symbol="${symbol}"]`, this.song).at(0);
  }

  /**
   * MIDI notes at the recording's pitch.
   * @param {Cue} chord
   */
  notesOf(chord) {
    const notes = this.figureOf(chord)?.dataset.notes;
    return notes ? numbers(notes) : [];
  }

  /** The bar or the line of words that is lit, in the view that is shown. */
  get #place() {
    return [this.bars.lit?.node, this.rows.lit?.node].find((node) => node?.offsetParent);
  }

  /** Scrolls until the lit place and the lines after it show. */
  reveal() {
    this.#place?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** What has just been clicked must stay under the pointer. */
  revealIfHidden() {
    const { top = 0, bottom = 0 } = this.#place?.getBoundingClientRect() ?? {};
    if (top < TOP_BAR_PIXELS || bottom > all("footer")[0].getBoundingClientRect().top) this.reveal();
  }

  /** @param {number} time @param {Span | undefined} loop @param {boolean} mayScroll */
  light(time, loop, mayScroll) {
    // Before the music begins, its first bar is shown.
    const shown = Math.max(time, this.bars.cues[0]?.start ?? 0);
    // A reader who has scrolled away, as to the diagrams, is left there.
    const before = this.#place;
    for (const track of this.others) track.light(time);
    this.rows.light(Math.max(time, this.rows.cues[0]?.start ?? 0));
    if (this.bars.light(shown)) this.#countRound();
    if (this.chords.light(shown)) this.drawGuide(loop);
    if (mayScroll && before !== this.#place && (!before || inView(before))) this.reveal();
  }

  /** Shows which time round a repeat is on. */
  #countRound() {
    for (const node of all("[data-round]", this.song)) delete node.dataset.round;
    const { lit, cues } = this.bars;
    if (!lit) return;
    const written = all(".bar", lit.node.closest("section") ?? this.song);
    const at = written.indexOf(lit.node);
    const opening = written.slice(0, at + 1).filter((bar) => bar.matches(".opens")).at(-1);
    const closing = opening && written.slice(written.indexOf(opening)).find((bar) => bar.matches(".closes"));
    const count = closing && written.indexOf(closing) >= at && all(".count", closing).at(0);
    const since = this.headings.lit?.start ?? -Infinity;
    const rounds = cues.filter(({ node, start }) => node === opening && start >= since && start <= lit.start);
    if (count) count.dataset.round = String(rounds.length);
  }

  /**
   * This chord and the next.
   * @param {Span | undefined} loop
   */
  drawGuide(loop) {
    const { lit, cues } = this.chords;
    const played = loop ? cues.filter(({ start }) => start >= loop.start && start < loop.end) : cues;
    const coming = [...played.slice(lit ? played.indexOf(lit) + 1 : played.length), ...(loop ? played : [])];
    const nameOf = (/** @type {Cue | undefined} */ chord) => chord && all(".name", chord.node)[0].textContent;
    const draw = (/** @type {string} */ id, /** @type {Cue | undefined} */ chord) => {
      const figure = this.figureOf(chord);
      const parts = figure ? [...figure.cloneNode(true).childNodes] : [];
      part(id).replaceChildren(element("figure", {}, ...(figure ? parts : [element("figcaption", {}, nameOf(chord) ?? "")])));
      const doubt = chord && all(".name", chord.node)[0].title;
      if (doubt) all("p", part(id))[0]?.replaceChildren(doubt);
    };
    draw("now", lit);
    draw("next", coming.find((chord) => nameOf(chord) !== nameOf(lit)));
  }

  /** @param {Span | undefined} loop */
  markLoop(loop) {
    for (const node of all(".looped", this.song)) node.classList.remove("looped");
    if (!loop) return;
    for (const { cues } of [this.bars, this.rows, this.sections]) {
      for (const { start, end, node } of cues) {
        if ((start + end) / 2 > loop.start && (start + end) / 2 < loop.end) node.classList.add("looped");
      }
    }
  }
}

/**
 * The stretch of a node that is played once, such as a section's name.
 * @param {HTMLElement} node
 */
export const spanOf = (node) => cuesOf(node).at(0);
