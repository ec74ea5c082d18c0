// From a file of sound to a song. The browser decodes, and a worker hears.

import { clockTime } from "../assets/page/dom.js";
import { LONGEST_MOVED_MINUTES, decodeSound, pcmOf, waveFile } from "../assets/page/sound.js";
import { Engine } from "./engine.js";
import { showProgress } from "./notices.js";

/** A browser decodes only whole files, into memory. */
const LONGEST_MINUTES = 80;
const MOST_GIGABYTES = 1;

/**
 * The length at which the browser would play it, or NaN.
 * @param {Blob} file
 * @returns {Promise<number>}
 */
function playedSeconds(file) {
  const audio = Object.assign(new Audio(), { preload: "metadata", src: URL.createObjectURL(file) });
  return new Promise((resolve) => {
    audio.onloadedmetadata = audio.onerror = () => resolve(audio.duration);
    // A phone may load nothing before a tap, and a hidden tab nothing at all.
    setTimeout(() => resolve(NaN), 5000);
  }).finally(() => {
    URL.revokeObjectURL(audio.src);
    audio.removeAttribute("src");
    audio.load();
  });
}

/** @param {number} seconds */
function checkLength(seconds) {
  if (seconds > 60 * LONGEST_MINUTES && seconds < Infinity) {
    throw new Error(`it lasts ${clockTime(seconds)}, and the limit in a browser is ${LONGEST_MINUTES} minutes`);
  }
}

/**
 * Its sound, and a file that plays in time with that.
 * @param {Blob} file
 */
export async function decodeRecording(file) {
  if (file.size === 0) throw new Error("the file is empty");
  if (file.size > MOST_GIGABYTES * 2 ** 30) throw new Error(`it is over the limit in a browser of ${MOST_GIGABYTES} GB`);
  const seconds = await playedSeconds(file);
  checkLength(seconds);
  // The model hears at the lower rate, but the library's filter is the better one for the last step.
  const isLong = seconds > 60 * LONGEST_MOVED_MINUTES && seconds < Infinity;
  const sound = await decodeSound(file, isLong ? 11025 : 22050).catch((error) => {
    throw error?.name === "EncodingError" ? new Error("it holds no sound that this browser can decode") : error;
  });
  checkLength(sound.duration);
  // A video's sound may start late, and a file without an index cannot be sought in.
  if (Math.abs(seconds - sound.duration) < 0.3) return { sound, recording: file };
  const played = sound.duration > 60 * LONGEST_MOVED_MINUTES ? sound : await decodeSound(file, 44100);
  return { sound, recording: waveFile(await pcmOf(played)) };
}

/** @param {AudioBuffer} sound @param {number} first @param {number} count */
function interleaved(sound, first, count) {
  const channels = sound.numberOfChannels;
  const samples = new Float32Array(count * channels);
  for (let channel = 0; channel < channels; channel++) {
    const from = sound.getChannelData(channel);
    for (let i = 0; i < count; i++) samples[i * channels + channel] = from[first + i];
  }
  return samples.buffer;
}

/**
 * Gives nothing if the user cancels.
 * @param {File} file
 */
export async function hearRecording(file) {
  const engine = new Engine();
  let isCancelled = false;
  const progress = showProgress(`Listening to ${file.name}`, () => {
    isCancelled = true;
    engine.end();
    progress.end();
  });
  try {
    const { sound, recording } = await decodeRecording(file);
    await engine.ask("begin", { rate: sound.sampleRate, channels: sound.numberOfChannels });
    const step = 15 * sound.sampleRate;
    for (let first = 0; first < sound.length; first += step) {
      progress.set(first / sound.length);
      await engine.ask("push", {}, interleaved(sound, first, Math.min(step, sound.length - first)));
    }
    const { song } = await engine.ask("finish", { name: file.name });
    return { song, recording };
  } catch (error) {
    if (!isCancelled) throw error;
  } finally {
    engine.end();
    progress.end();
  }
}
