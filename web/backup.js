// A whole library as one file: the line "chordcl backup 1 N", N bytes of JSON, and then the
// recordings one after another.

import { scribe } from "./engine.js";
import { newId } from "./library.js";
import { download } from "./notices.js";

/** @typedef {import("./library.js").Library} Library */

const BACKUP_VERSION = 1;

/** @param {Blob} file */
const backupLine = async (file) => (await file.slice(0, 64).text()).match(/^chordcl backup (\d+) (\d+)\n/);

/** @param {Blob} file */
export const isBackup = async (file) => (await backupLine(file)) !== null;

/** @param {Library} library */
export async function saveBackup(library) {
  const entries = [...library.songs.values()];
  const recordings = await Promise.all(entries.map(async ({ id }) => (await library.recordingOf(id)) ?? new Blob()));
  const songs = entries.map((entry, i) => ({ ...entry, recording: { size: recordings[i].size, type: recordings[i].type } }));
  const index = new Blob([JSON.stringify({ songs, sets: [...library.sets.values()], preferences: library.preferences })]);
  const day = new Date().toLocaleDateString("sv");
  download(new Blob([`chordcl backup ${BACKUP_VERSION} ${index.size}\n`, index, ...recordings]), `chordcl-${day}.backup`);
}

/**
 * Reads and checks all of it.
 * @param {Library} library
 * @param {Blob} file
 */
async function readBackup(library, file) {
  const [line, version, size] = (await backupLine(file)) ?? [""];
  if (Number(version) > BACKUP_VERSION) throw new Error("a newer chordcl made this backup");
  let end = line.length + Number(size);
  try {
    const index = JSON.parse(await file.slice(line.length, end).text());
    const songs = [];
    for (const { id, song, settings, added, source, recording } of index.songs) {
      const entry = /** @type {import("./library.js").Entry} */ ({ id: String(id), song, settings, added: Number(added), source });
      ({ summary: entry.summary } = await scribe.ask("show", { song, settings: library.settingsOf(entry) }));
      songs.push({ entry, sound: file.slice(end, (end += recording.size), recording.type) });
    }
    /** @type {import("./library.js").SetList[]} */
    const sets = index.sets.map((/** @type {any} */ set) => ({ ...set, id: String(set.id), name: String(set.name), songs: set.songs.map(String) }));
    if (end !== file.size) throw new RangeError();
    return { songs, sets, preferences: index.preferences };
  } catch {
    throw new Error("the backup is cut off or damaged");
  }
}

/**
 * Replaces nothing: a song or a list that differs from the library's comes in beside it.
 * Returns how many songs were new.
 * @param {Library} library @param {Blob} file
 */
export async function restoreBackup(library, file) {
  const { songs, sets, preferences } = await readBackup(library, file);
  if (library.songs.size === 0) await library.savePreferences(preferences);
  /** @type {Map<string, string>} */
  const ids = new Map();
  let count = 0;
  for (const { entry, sound } of songs) {
    const twin = [library.songs.get(entry.id), ...library.songs.values()].find((own) => own?.song === entry.song && own.added === entry.added);
    const id = twin?.id ?? (library.songs.has(entry.id) ? newId() : entry.id);
    ids.set(entry.id, id);
    if (!twin) count++;
    if (!twin) await library.saveSong({ ...entry, id });
    if (sound.size > 0 && !(await library.recordingOf(id))) await library.saveRecording(id, sound);
  }
  for (const set of sets) {
    const members = set.songs.flatMap((id) => ids.get(id) ?? []);
    if ([...library.sets.values()].some((own) => own.name === set.name && own.songs.join() === members.join())) continue;
    await library.saveSet({ ...set, id: library.sets.has(set.id) ? newId() : set.id, songs: members });
  }
  return count;
}
