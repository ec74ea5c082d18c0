// The recording, at any speed and pitch, on the song's own clock.

/** @typedef {{samples: Blob, channels: number, rate: number}} Pcm 16 bits a sample. */

/** Moving the pitch needs the whole recording in memory. */
export const LONGEST_MOVED_MINUTES = 20;

/** @param {Pcm} pcm */
export function waveFile({ samples, channels, rate }) {
  const words = (/** @type {number[]} */ ...values) => new Uint32Array(values);
  const format = words(16, 1 | (channels << 16), rate, 2 * channels * rate, (2 * channels) | (16 << 16));
  const parts = ["RIFF", words(36 + samples.size), "WAVEfmt ", format, "data", words(samples.size), samples];
  return new Blob(parts, { type: "audio/wav" });
}

/** @param {Blob} file @param {number} rate */
export async function decodeSound(file, rate) {
  return new OfflineAudioContext(1, 1, rate).decodeAudioData(await file.arrayBuffer());
}

/**
 * In steps, between which the page goes on.
 * @param {AudioBuffer} sound
 * @returns {Promise<Pcm>}
 */
export async function pcmOf(sound) {
  const channels = Math.min(sound.numberOfChannels, 2);
  const step = 2 ** 21;
  const parts = [];
  for (let first = 0; first < sound.length; first += step) {
    const samples = new Int16Array(channels * Math.min(step, sound.length - first));
    for (let channel = 0; channel < channels; channel++) {
      const from = sound.getChannelData(channel).subarray(first, first + step);
      for (let i = 0; i < from.length; i++) samples[i * channels + channel] = 32767 * Math.max(-1, Math.min(1, from[i]));
    }
    parts.push(new Blob([samples]));
    await new Promise((resolve) => setTimeout(resolve));
  }
  return { samples: new Blob(parts), channels, rate: sound.sampleRate };
}

/** @param {number} seconds */
function silence(seconds) {
  const rate = 8000;
  const second = new Blob([new Int16Array(rate)]);
  return waveFile({ samples: new Blob(Array(Math.ceil(seconds)).fill(second)), channels: 1, rate });
}

export class Sound {
  /** @type {Blob | undefined} Without one, silence keeps the time. */
  recording;
  /** @type {Promise<Pcm> | undefined} */
  #pcm;
  /** The song's time at the recording's start. */
  #offset = 0;
  #seconds = 0;
  #speed = 1;
  /** How much faster and higher than the recording the element's file is. */
  #ratio = 1;
  #wantedCents = 0;
  /** How far the pitch has been moved. */
  cents = 0;

  /** @param {HTMLAudioElement} audio */
  constructor(audio) {
    this.audio = audio;
    audio.controls = false;
    audio.preload = "auto";
  }

  /** @param {Blob | undefined} recording @param {number} offset @param {number} seconds */
  load(recording, offset, seconds) {
    [this.recording, this.#offset, this.#seconds, this.#pcm] = [recording, offset, seconds, undefined];
    this.cents = this.#wantedCents = 0;
    this.audio.pause();
    this.#use(recording ?? silence(seconds), 1);
  }

  get time() {
    return this.#offset + this.audio.currentTime * this.#ratio;
  }

  set time(seconds) {
    this.audio.currentTime = Math.max(0, seconds - this.#offset) / this.#ratio;
  }

  get speed() {
    return this.#speed;
  }

  set speed(factor) {
    this.#speed = factor;
    this.audio.defaultPlaybackRate = this.audio.playbackRate = factor / this.#ratio;
  }

  /** A pause may overtake this, and a file that cannot play has its own event. */
  play() {
    this.audio.play().catch(() => {});
  }

  /**
   * A file that claims a higher sample rate sounds higher and faster. The element, which keeps the
   * pitch, then slows it down again.
   * @param {number} cents
   */
  async movePitch(cents) {
    if (cents === this.#wantedCents) return;
    this.#wantedCents = cents;
    const { recording } = this;
    if (recording) {
      let [file, ratio] = [recording, 1];
      if (cents !== 0) {
        if (this.#seconds > 60 * LONGEST_MOVED_MINUTES) {
          throw new Error(`The pitch moves only in recordings of up to ${LONGEST_MOVED_MINUTES} minutes.`);
        }
        const pcm = await (this.#pcm ??= decodeSound(recording, 44100).then(pcmOf));
        if (cents !== this.#wantedCents || recording !== this.recording) return;
        const rate = Math.round(pcm.rate * 2 ** (cents / 1200));
        [file, ratio] = [waveFile({ ...pcm, rate }), rate / pcm.rate];
      }
      const [time, paused] = [this.time, this.audio.paused];
      this.#use(file, ratio);
      this.time = time;
      if (!paused) this.play();
    }
    this.cents = cents;
  }

  /** @param {Blob} file @param {number} ratio */
  #use(file, ratio) {
    URL.revokeObjectURL(this.audio.src);
    this.audio.src = URL.createObjectURL(file);
    this.#ratio = ratio;
    this.speed = this.#speed;
  }
}
