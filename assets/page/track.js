/** @typedef {{start: number, end: number}} Span */
/** @typedef {Span & {node: HTMLElement}} Cue A stretch of time, and what is written for it. */

/** Browsers round the position that they are given, so a cue may begin a moment early. */
export const EARLY = 0.02;

/**
 * Cues in the order of time, of which one is lit. A node that repeats has several.
 * @template {Cue} T
 */
export class Track {
  /** @type {T | undefined} */
  lit;

  /** @param {T[]} cues @param {string} className */
  constructor(cues, className) {
    this.cues = cues.sort((a, b) => a.start - b.start);
    this.className = className;
  }

  /**
   * The index of the last cue that has begun, or -1.
   * @param {number} time
   */
  indexAt(time) {
    let [low, high] = [0, this.cues.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.cues[middle].start <= time + EARLY) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** @param {number} time @returns {T | undefined} */
  at(time) {
    const cue = this.cues[this.indexAt(time)];
    return cue && time + EARLY < cue.end ? cue : undefined;
  }

  /**
   * Of the times that `node` is played, the nearest.
   * @param {Element | null} node
   * @param {number} time
   */
  nearest(node, time) {
    const distance = (/** @type {T} */ cue) => Math.max(cue.start - time, time + EARLY - cue.end);
    return this.cues.filter((cue) => cue.node === node).sort((a, b) => distance(a) - distance(b)).at(0);
  }

  /**
   * Returns whether the light moved.
   * @param {number} time
   */
  light(time) {
    const cue = this.at(time);
    if (cue === this.lit) return false;
    for (const { node } of this.#partsOf(this.lit)) node.classList.remove(this.className);
    for (const { node } of this.#partsOf(cue)) node.classList.add(this.className);
    this.lit = cue;
    return true;
  }

  /**
   * The words under one chord may be in several nodes.
   * @param {T | undefined} cue
   */
  #partsOf(cue) {
    return cue ? this.cues.filter(({ start, end }) => start === cue.start && end === cue.end) : [];
  }
}
