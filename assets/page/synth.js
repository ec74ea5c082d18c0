// A click and a soft keyboard. Delays and lengths are seconds from now.

export class Synth {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {GainNode | undefined} */
  #output;

  /** Browsers let sound begin only at a click or a key. */
  wake() {
    this.#context ??= new AudioContext();
    void this.#context.resume();
    return this.#context;
  }

  /** Ends what sounds and what is scheduled. */
  hush() {
    if (this.#context) this.#output?.gain.setTargetAtTime(0, this.#context.currentTime, 0.01);
    this.#output = undefined;
  }

  /** @param {number} delay @param {boolean} accented */
  click(delay, accented) {
    this.#tone("sine", accented ? 1760 : 1320, accented ? 0.7 : 0.45, delay, 0.06, 0.012);
  }

  /** @param {number[]} notes MIDI @param {number} cents from A440 @param {number} delay @param {number} length */
  chord(notes, cents, delay, length) {
    notes.forEach((note, i) => {
      const hertz = 440 * 2 ** ((note - 69 + cents / 100) / 12);
      this.#tone("triangle", hertz, 0.5 / notes.length, delay + 0.006 * i, length, 1.2);
    });
  }

  /**
   * @param {OscillatorType} type @param {number} frequency @param {number} level
   * @param {number} delay @param {number} length @param {number} decay
   */
  #tone(type, frequency, level, delay, length, decay) {
    const context = this.wake();
    if (!this.#output) (this.#output = new GainNode(context)).connect(context.destination);
    const start = context.currentTime + Math.max(0, delay);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + 0.003);
    envelope.gain.setTargetAtTime(0, start + 0.003, decay).setTargetAtTime(0, start + length, 0.02);
    const oscillator = new OscillatorNode(context, { type, frequency });
    oscillator.connect(envelope).connect(this.#output);
    oscillator.start(start);
    oscillator.stop(start + length + 0.15);
  }
}
