// Counts in, clicks and plays the chords along with the recording.

import { input } from "./dom.js";
import { Synth } from "./synth.js";
import { EARLY } from "./track.js";

/** Seconds that are scheduled ahead: more than lie between two `timeupdate` events. */
const AHEAD = 0.35;

export class Accompanist {
  synth = new Synth();
  /** The start of the last beat that was scheduled. */
  #done = -Infinity;

  /** @param {import("./sound.js").Sound} sound */
  constructor(sound) {
    this.sound = sound;
    for (const event of ["pause", "seeking", "ratechange"]) {
      sound.audio.addEventListener(event, () => {
        if (this.#done !== -Infinity) this.synth.hush();
        this.#done = -Infinity;
      });
    }
  }

  /**
   * Clicks a bar at the pace of `bar`, and returns its seconds.
   * @param {import("./chart.js").BarCue} bar
   * @param {number} beats
   */
  countIn(bar, beats) {
    const period = (bar.end - bar.start) / (bar.times.length - 1) / this.sound.speed;
    for (let beat = 0; beat < beats; beat++) this.synth.click(beat * period, beat === 0);
    return beats * period;
  }

  /** @param {import("./chart.js").Chart} chart @param {number} until */
  follow(chart, until) {
    const { time, speed, cents, audio } = this.sound;
    if (audio.paused || audio.seeking) return;
    const { cues } = chart.beats;
    const horizon = Math.min(time + AHEAD * speed, until - EARLY);
    for (let i = Math.max(0, chart.beats.indexAt(time)); cues[i]?.start < horizon; i++) {
      const { start, bar, chord } = cues[i];
      if (start <= this.#done || chord.end < time) continue;
      const delay = (start - time) / speed;
      if (input("click").checked && chart.hasBeats && delay > -0.08) this.synth.click(delay, start === bar.start);
      if (input("strum").checked && (start === chord.start || this.#done === -Infinity)) {
        this.synth.chord(chart.notesOf(chord), chart.tuningCents + cents, delay, (chord.end - Math.max(start, time)) / speed);
      }
      this.#done = start;
    }
  }
}
