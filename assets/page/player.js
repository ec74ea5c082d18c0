// Plays, seeks and loops, and keeps the chart in step with the sound.

import { Accompanist } from "./accompanist.js";
import { Chart, spanOf } from "./chart.js";
import { all, button, byId, element, input, onPress, part, select } from "./dom.js";
import { Sound } from "./sound.js";
import { drawLoopRange, drawPlayhead, drawSections } from "./timeline.js";
import { EARLY } from "./track.js";

export class Player {
  sound = new Sound(byId("audio", HTMLAudioElement));
  accompanist = new Accompanist(this.sound);
  chart = new Chart(element("div", {}));
  /** @type {import("./track.js").Span | undefined} */
  loop;
  /** While bars are being chosen, the chart stands still and a loop is not kept to. */
  isHeld = false;
  /** The timer that ends a count-in. */
  #counting = 0;
  #frame = 0;
  /** @type {Promise<{release(): unknown} | undefined> | undefined} */
  #screenLock;

  constructor() {
    const { audio } = this.sound;
    onPress("play", () => this.toggle());
    select("speed").addEventListener("change", () => (this.sound.speed = Number(select("speed").value)));
    input("position").addEventListener("input", () => this.jump(input("position").valueAsNumber));
    for (const event of ["play", "pause", "emptied"]) audio.addEventListener(event, () => this.#drawButton());
    for (const event of ["play", "pause"]) audio.addEventListener(event, () => this.#keepScreenOn());
    // A hidden tab gets no animation frames, but should go on looping.
    for (const event of ["play", "timeupdate"]) audio.addEventListener(event, () => this.#follow());
    audio.addEventListener("ended", () => {
      if (!this.loop) return;
      this.#seek(this.loop.start);
      this.sound.play();
    });
    audio.addEventListener("error", () => this.say("This browser cannot play the recording."));
  }

  /** @param {Blob | undefined} recording @param {HTMLElement} song */
  load(recording, song) {
    const { start = 0, end = 0 } = spanOf(song) ?? {};
    this.pause();
    this.loop = undefined;
    this.say("");
    this.sound.load(recording, start, end - start);
  }

  /** Takes up the markup that is now in the page. */
  attach() {
    this.chart = new Chart(all("#sheet .song")[0]);
    button("loop").disabled = this.chart.bars.cues.length === 0;
    input("click").disabled = input("count-in").disabled = !this.chart.hasBeats;
    drawSections(this.chart);
    this.chart.light(this.sound.time, this.loop, false);
    this.setLoop(this.loop);
    drawPlayhead(this.sound.time, this.chart);
  }

  /** @param {string} text */
  say(text) {
    part("hint").textContent = text;
  }

  get isPlaying() {
    return this.#counting !== 0 || !this.sound.audio.paused;
  }

  pause() {
    clearTimeout(this.#counting);
    this.#counting = 0;
    this.accompanist.synth.hush();
    this.sound.audio.pause();
    this.#drawButton();
  }

  toggle() {
    if (this.isPlaying) return this.pause();
    if (this.sound.audio.ended || this.sound.time >= this.chart.end) this.#seek(this.chart.start);
    if (all("#practise :checked").length > 0) this.accompanist.synth.wake();
    this.sound.play();
    this.chart.reveal();
    const bar = this.chart.bars.lit;
    if (!input("count-in").checked || !this.chart.hasBeats || !bar) return;
    // Having played at a click, the element may play again from a timer.
    this.sound.audio.pause();
    this.#seek(bar.start);
    const seconds = this.accompanist.countIn(bar, Number(this.chart.song.dataset.beats));
    this.#counting = setTimeout(() => {
      this.#counting = 0;
      this.sound.play();
    }, 1000 * seconds);
  }

  /**
   * Going somewhere outside a loop ends it.
   * @param {number} time
   */
  jump(time) {
    if (this.#isOutsideLoop(time)) this.setLoop();
    this.#seek(time);
  }

  /** @param {import("./track.js").Span} [loop] */
  setLoop(loop) {
    this.loop = loop;
    button("loop").setAttribute("aria-pressed", String(Boolean(loop)));
    this.chart.markLoop(loop);
    this.chart.drawGuide(loop);
    drawLoopRange(loop, this.chart);
  }

  /** @param {number} time */
  #isOutsideLoop(time) {
    return this.loop && (time < this.loop.start - EARLY || time + EARLY >= this.loop.end);
  }

  /** @param {number} time */
  #seek(time) {
    this.sound.time = time;
    this.#draw();
    this.chart.revealIfHidden();
  }

  #follow() {
    const { audio, time } = this.sound;
    if (!audio.paused && !audio.seeking) {
      if (this.loop && !this.isHeld && this.#isOutsideLoop(time)) this.#seek(this.loop.start);
      else if (time > this.chart.end + EARLY) audio.pause();
    }
    this.accompanist.follow(this.chart, this.loop?.end ?? Infinity);
    this.#draw();
    cancelAnimationFrame(this.#frame);
    if (!audio.paused) this.#frame = requestAnimationFrame(() => this.#follow());
  }

  #draw() {
    this.chart.light(this.sound.time, this.loop, !this.isHeld && this.isPlaying);
    drawPlayhead(this.sound.time, this.chart);
  }

  /** A screen on a stand must not go dark, and a browser may refuse. */
  #keepScreenOn() {
    void this.#screenLock?.then((lock) => lock?.release());
    const { wakeLock } = /** @type {any} */ (navigator);
    this.#screenLock = this.sound.audio.paused ? undefined : wakeLock?.request().catch(() => {});
  }

  #drawButton() {
    button("play").setAttribute("aria-label", this.isPlaying ? "Pause" : "Play");
  }
}
