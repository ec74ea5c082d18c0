// The play-along page: one song, with all that it needs inside.

import { all, byId, decodeBase64, part, select } from "./dom.js";
import { listenToGestures } from "./gestures.js";
import { Player } from "./player.js";
import { respell, rowOf } from "./respell.js";
import { SettingsPanel } from "./settings.js";
import { drawChroma } from "./timeline.js";

/** @type {import("./respell.js").Tables} */
const tables = JSON.parse(part("tables").textContent ?? "");
const [givenSong] = all("#sheet .song");
// The same song simplified, or in full if it was given simplified.
const [otherSong] = all(".song", byId("other-song", HTMLTemplateElement).content);

/** A blob seeks at once, and a data URL does not. */
function takeRecording() {
  const source = document.querySelector("source");
  if (!source) return undefined;
  const [head, text] = (source.getAttribute("src") ?? "").split(",");
  source.remove();
  return new Blob([decodeBase64(text)], { type: head.slice("data:".length, -";base64".length) });
}

function redraw() {
  const song = settings.values.simplify === tables.simplify ? givenSong : otherSong;
  respell(song, tables, settings.values);
  if (!song.isConnected) part("sheet").replaceChildren(song);
  settings.apply();
}

const player = new Player();
/** @type {SettingsPanel} */
const settings = new SettingsPanel(player, redraw, () => tables.easiestCapo[rowOf(tables, settings.values.transpose)]);
const recording = takeRecording();
const { transpose, capo, simplify } = tables;
const notation = select("notation").options[tables.notation].value;
Object.assign(settings.values, { transpose, capo, simplify, notation, strum: !recording });
player.load(recording, givenSong);
listenToGestures(player);
drawChroma(tables.chroma);
redraw();
