// The menus that save a song or a set list as a file.

import { element, part } from "../assets/page/dom.js";
import { shownSettings } from "../assets/page/settings.js";
import { scribe } from "./engine.js";
import { download, sentenceOf, warn } from "./notices.js";

/** @typedef {import("./engine.js").Format} Format */

/** In the order of the menus. A format that is not here comes last, under its own name. */
const FORMAT_TITLES = new Map([
  ["html", "Play-along page"],
  ["text", "Chart as text"],
  ["chordpro", "ChordPro"],
  ["musicxml", "MusicXML"],
  ["midi", "MIDI"],
  ["json", "Saved song"],
  ["list", "List of chords"],
  ["csv", "Spreadsheet"],
  ["audacity", "Audacity labels"],
  ["lab", "Chord labels"],
  ["jams", "JAMS"],
  ["beats", "Beats"],
  ["sections", "Sections"],
  ["key", "Key"],
]);
const MOST_EMBEDDED_MEGABYTES = 150;

/** @param {string} title @param {string} extension @param {() => Promise<unknown>} action */
const menuChoice = (title, extension, action) =>
  element("button", { onclick: () => action().catch((error) => warn(sentenceOf(error))) }, title, " ", element("small", {}, extension));

/** @param {ArrayBuffer} bytes @param {string} title @param {Format} format */
const saveAs = (bytes, title, format) =>
  download(new Blob([bytes], { type: "application/octet-stream" }), `${title.slice(0, 100) || "song"}${format.extension}`);

/** @param {import("./song_view.js").SongView} view @param {Format} format */
async function exportSong(view, format) {
  const { entry, settings, player } = view;
  if (!entry) return;
  let sound = format.needsSound ? player.sound.recording : undefined;
  if (sound && sound.size > MOST_EMBEDDED_MEGABYTES * 2 ** 20) {
    warn(`The page has no sound, since the recording is over ${MOST_EMBEDDED_MEGABYTES} MB.`);
    sound = undefined;
  }
  const request = { song: entry.song, settings: shownSettings(settings.values), format: format.name, mediaType: sound?.type || "audio/mpeg" };
  const { bytes } = await scribe.ask("export", request, await sound?.arrayBuffer());
  saveAs(bytes, entry.summary.title, format);
}

/** @param {import("./home.js").Home} home @param {Format} format */
async function exportBook({ library, set, entries }, format) {
  if (!set || entries.length === 0) throw new Error("the set list is empty");
  const songs = entries.map((entry) => ({ song: entry.song, settings: shownSettings(library.settingsOf(entry)) }));
  saveAs((await scribe.ask("book", { songs, title: set.name, format: format.name })).bytes, set.name, format);
}

/** @param {import("./song_view.js").SongView} view @param {import("./home.js").Home} home */
export async function fillExportMenus(view, home) {
  const order = [...FORMAT_TITLES.keys()].reverse();
  const { formats } = await scribe.ask("formats");
  formats.sort((a, b) => order.indexOf(b.name) - order.indexOf(a.name));
  part("formats").append(menuChoice("Print", ".pdf", async () => print()));
  for (const format of formats) {
    const title = FORMAT_TITLES.get(format.name) ?? format.name;
    part("formats").append(menuChoice(title, format.extension, () => exportSong(view, format)));
    if (!format.hasBook) continue;
    part("book-formats").append(menuChoice(format.name === "html" ? "To read and print" : title, format.extension, () => exportBook(home, format)));
  }
}
