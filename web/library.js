// The songs, set lists and preferences: in memory, and in IndexedDB as far as the browser allows.
// What is stored here must open in every later release, so fields may be added and none changed.

import { DEFAULT_SETTINGS } from "../assets/page/settings.js";

/** @typedef {import("../assets/page/settings.js").Settings} Settings */
/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} song The JSON that the command line reads.
 * @property {Partial<Settings>} settings
 * @property {import("./engine.js").Summary} summary
 * @property {number} added
 * @property {string} source Tells whether a file is the one that the song was heard from.
 *
 * @typedef {{id: string, name: string, songs: string[], added: number}} SetList
 */

const STORES = ["songs", "recordings", "sets", "preferences"];

/** The settings that belong to a song. The others belong to the player. */
const OF_SONG = ["transpose", "capo", "simplify", "words", "moveSound", "concertPitch"];

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Library {
  /** @type {Map<string, Entry>} */
  songs = new Map();
  /** @type {Map<string, SetList>} */
  sets = new Map();
  /** @type {Partial<Settings>} */
  preferences = {};
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Map<string, Blob>} Recordings that the browser has not taken. */
  #held = new Map();
  /** @type {Set<string>} The store and the key of each value that it has not taken. */
  #unsaved = new Set();
  #writes = 0;

  /** @param {(error: unknown) => void} onRefusal */
  constructor(onRefusal) {
    this.onRefusal = onRefusal;
  }

  get isSaved() {
    return this.#unsaved.size === 0;
  }

  async open() {
    try {
      const request = indexedDB.open("chordcl", 1);
      request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
      this.#database = await resultOf(request);
      await this.refresh();
    } catch (error) {
      this.onRefusal(error);
    }
  }

  /** Takes up what another tab has changed. */
  async refresh() {
    if (!this.#database || !this.isSaved) return;
    const writes = this.#writes;
    const reading = this.#database.transaction(STORES);
    const read = (/** @type {string} */ name) => resultOf(reading.objectStore(name).getAll());
    const [songs, sets, [preferences]] = await Promise.all([read("songs"), read("sets"), read("preferences")]);
    if (writes !== this.#writes) return;
    this.songs = new Map(songs.map((entry) => [entry.id, entry]));
    this.sets = new Map(sets.map((set) => [set.id, set]));
    this.preferences = preferences ?? {};
  }

  /** @param {Entry} [entry] @returns {Settings} */
  settingsOf(entry) {
    const stored = Object.entries({ ...this.preferences, ...entry?.settings });
    const defaults = /** @type {Record<string, unknown>} */ (DEFAULT_SETTINGS);
    return { ...DEFAULT_SETTINGS, ...Object.fromEntries(stored.filter(([name, value]) => typeof value === typeof defaults[name])) };
  }

  /** @param {Entry} entry @param {Settings} settings */
  async saveWithSettings(entry, settings) {
    const those = (/** @type {boolean} */ ofSong) =>
      Object.fromEntries(Object.entries(settings).filter(([name]) => OF_SONG.includes(name) === ofSong));
    const changed = { ...entry, settings: those(true) };
    const same = (/** @type {unknown} */ one, /** @type {unknown} */ other) => JSON.stringify(one) === JSON.stringify(other);
    if (!same(those(false), this.preferences)) void this.savePreferences(those(false));
    if (!same(changed, this.songs.get(entry.id))) await this.saveSong(changed);
  }

  /** @param {Partial<Settings>} changes */
  savePreferences(changes) {
    return this.#write("preferences", "player", Object.assign(this.preferences, changes));
  }

  /** @param {Entry} entry */
  saveSong(entry) {
    this.songs.set(entry.id, entry);
    return this.#write("songs", entry.id, entry);
  }

  /** @param {SetList} set */
  saveSet(set) {
    this.sets.set(set.id, set);
    return this.#write("sets", set.id, set);
  }

  /**
   * Apart from its song, so that the chords are kept when the sound does not fit.
   * @param {string} id
   * @param {Blob} recording
   */
  async saveRecording(id, recording) {
    this.#held.set(id, recording);
    // A stored File may be only a reference to the user's own, which can move.
    const copy = await new Response(recording.stream(), { headers: { "content-type": recording.type } }).blob().catch(() => recording);
    if (!this.songs.has(id)) return;
    if (await this.#write("recordings", id, copy)) this.#held.delete(id);
    void navigator.storage?.persist?.();
  }

  /** @param {string} id @returns {Promise<Blob | undefined>} */
  async recordingOf(id) {
    return this.#held.get(id) ?? (this.#database && resultOf(this.#database.transaction("recordings").objectStore("recordings").get(id)));
  }

  /** @param {string} id */
  async deleteSong(id) {
    this.songs.delete(id);
    this.#held.delete(id);
    const lists = [...this.sets.values()].filter(({ songs }) => songs.includes(id));
    const saving = lists.map((set) => this.saveSet({ ...set, songs: set.songs.filter((other) => other !== id) }));
    await Promise.all([this.#write("recordings", id), this.#write("songs", id), ...saving]);
    // There may now be room for what was refused.
    for (const [other, entry] of this.songs) if (this.#unsaved.has(`songs ${other}`)) await this.saveSong(entry);
    for (const [other, set] of this.sets) if (this.#unsaved.has(`sets ${other}`)) await this.saveSet(set);
    for (const [other, recording] of [...this.#held]) await this.saveRecording(other, recording);
  }

  /** @param {string} id */
  deleteSet(id) {
    this.sets.delete(id);
    return this.#write("sets", id);
  }

  /**
   * Without a value it deletes. Returns whether the browser took it.
   * @param {string} name
   * @param {string} key
   * @param {unknown} [value]
   */
  async #write(name, key, value) {
    this.#writes++;
    try {
      if (!this.#database) throw new Error("there is no storage");
      const writing = this.#database.transaction(name, "readwrite");
      if (value) writing.objectStore(name).put(value, key);
      else writing.objectStore(name).delete(key);
      // At once, in case the page is about to close.
      writing.commit();
      await new Promise((resolve, reject) => {
        writing.oncomplete = resolve;
        writing.onabort = () => reject(writing.error);
      });
      this.#unsaved.delete(`${name} ${key}`);
      return true;
    } catch (error) {
      this.#unsaved.add(`${name} ${key}`);
      this.onRefusal(error);
      return false;
    }
  }
}
