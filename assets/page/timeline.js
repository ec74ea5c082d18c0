// The strip under the player: sections, the loop, the playhead and the chromagram.

import { byId, clockTime, decodeBase64, element, input, part } from "./dom.js";

/** @typedef {import("./track.js").Span} Span */

/** @param {HTMLElement} node @param {Span} span @param {Span} whole */
function stretch(node, { start, end }, whole) {
  const percent = (/** @type {number} */ seconds) => `${(100 * seconds) / (whole.end - whole.start)}%`;
  Object.assign(node.style, { left: percent(start - whole.start), width: percent(end - start) });
  return node;
}

/** @param {import("./chart.js").Chart} chart */
export function drawSections(chart) {
  Object.assign(input("position"), { min: chart.start, max: chart.end });
  const blocks = chart.sections.cues.map((cue) => {
    const block = element("span", {}, cue.node.textContent ?? "");
    block.dataset.tone = cue.node.dataset.tone;
    return stretch(block, cue, chart);
  });
  part("sections").replaceChildren(...blocks);
}

/** @param {Span | undefined} loop @param {Span} whole */
export function drawLoopRange(loop, whole) {
  part("loop-range").hidden = !loop;
  if (loop) stretch(part("loop-range"), loop, whole);
}

/** @param {number} time @param {Span} whole */
export function drawPlayhead(time, whole) {
  const clock = `${clockTime(time)} / ${clockTime(whole.end)}`;
  if (part("clock").textContent !== clock) part("clock").textContent = clock;
  input("position").valueAsNumber = time;
  const shown = Math.max(whole.start, Math.min(time, whole.end));
  stretch(part("playhead"), { start: shown, end: shown }, whole);
}

/** @param {string} text Twelve bytes for each column, from C upwards. */
export function drawChroma(text) {
  const strengths = decodeBase64(text);
  if (strengths.length === 0) return;
  const canvas = Object.assign(byId("chroma", HTMLCanvasElement), { width: strengths.length / 12, height: 12, hidden: false });
  const picture = new ImageData(canvas.width, 12);
  strengths.forEach((strength, i) => {
    const pixel = (11 - (i % 12)) * canvas.width + Math.floor(i / 12);
    picture.data.set([40, 125, 225, strength], 4 * pixel);
  });
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
}
