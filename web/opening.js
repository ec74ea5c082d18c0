// Takes in the files that are dropped or chosen. Those with one name make one song.

import { input, onPress } from "../assets/page/dom.js";
import { isBackup, restoreBackup } from "./backup.js";
import { scribe } from "./engine.js";
import { newId } from "./library.js";
import { causeOf, mention, warn } from "./notices.js";
import { decodeRecording, hearRecording } from "./recordings.js";

const MOST_TEXT_MEGABYTES = 20;

const stemOf = (/** @type {File} */ file) => file.name.replace(/(?<=.)\.[^.]*$/, "");
const sourceOf = (/** @type {File} */ file) => `${file.size} ${file.lastModified} ${file.name}`;

/** @param {File} file */
async function kindOf(file) {
  if (await isBackup(file).catch(() => Promise.reject(new Error("it is a folder, or cannot be read")))) return "backup";
  if (!/\.(json|lrc|srt|vtt|txt)$/i.test(file.name)) return "recording";
  if (file.size === 0) throw new Error("the file is empty");
  if (file.size > MOST_TEXT_MEGABYTES * 2 ** 20) throw new Error(`it is over the limit for text of ${MOST_TEXT_MEGABYTES} MB`);
  return /\.json$/i.test(file.name) && (await file.text()).includes('"format_version"') ? "song" : "words";
}

/**
 * Names the file if `work` fails.
 * @template T
 * @param {File} file
 * @param {() => Promise<T>} work
 */
const trying = (file, work) => work().catch((error) => void warn(`${file.name}: ${causeOf(error)}.`));

export class Opener {
  /** One lot of files at a time, since each may fill the memory. */
  #work = Promise.resolve();

  /**
   * @param {import("./library.js").Library} library
   * @param {import("./song_view.js").SongView} view
   * @param {(id?: string) => void} show Shows that song, or the library as it now is.
   */
  constructor(library, view, show) {
    this.library = library;
    this.view = view;
    this.show = show;
    const onChoice = (/** @type {string} */ id, /** @type {(files: File[]) => unknown} */ take) =>
      input(id).addEventListener("change", () => {
        if (input(id).files?.length) take([...(input(id).files ?? [])]);
        input(id).value = "";
      });
    onPress("choose", () => input("chooser").click());
    onChoice("chooser", (files) => this.open(files));
    onPress("add-recording", () => input("recording-chooser").click());
    onChoice("recording-chooser", async ([file]) => {
      const { entry } = view;
      if (entry && (await this.#addRecording(entry, file)) && view.entry?.id === entry.id) await view.open(entry.id);
    });

    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || document.body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      document.body.classList.remove("dropping");
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.open([...event.dataTransfer.files]);
    });
  }

  /** @param {File[]} files */
  open(files) {
    this.#work = this.#work.then(() => this.#open(files)).catch((error) => void warn(causeOf(error)));
  }

  /** @param {File[]} files */
  async #open(files) {
    const address = location.hash;
    /** @type {Record<Awaited<ReturnType<kindOf>>, File[]>} */
    const given = { backup: [], song: [], recording: [], words: [] };
    for (const file of files) await trying(file, async () => given[await kindOf(file)].push(file));
    const isOneSong = given.song.length <= 1 && given.recording.length <= 1;
    /**
     * Takes the file of that kind which goes with `file`.
     * @param {File[]} others
     * @param {File} file
     */
    const partnerOf = (others, file) => {
      const index = others.findIndex((other) => stemOf(other) === stemOf(file) || (isOneSong && others === given.words));
      return index < 0 ? undefined : others.splice(index, 1)[0];
    };

    for (const file of given.backup) {
      const count = await trying(file, () => restoreBackup(this.library, file));
      if (count !== undefined) mention(`The backup added ${count} song${count === 1 ? "" : "s"}.`);
      this.show();
    }
    const ids = [];
    for (const file of given.song) {
      const [recording, words] = [partnerOf(given.recording, file), partnerOf(given.words, file)];
      ids.push(await trying(file, () => this.#addSaved(file, recording, words)));
    }
    for (const file of given.recording) {
      const words = partnerOf(given.words, file);
      ids.push(await trying(file, () => this.#addHeard(file, words)));
    }
    for (const file of given.words) {
      await trying(file, async () => {
        if (!this.view.entry || ids.length > 0) throw new Error("words need a song, so open the song and drop them on it");
        await this.view.edit("words", await file.arrayBuffer());
      });
    }
    const opened = ids.filter(Boolean);
    // Somebody who has gone elsewhere meanwhile is left there.
    if (ids.length === 1 && opened[0] && location.hash === address) this.show(opened[0]);
    else if (opened.length > 0) mention(`${opened.length} song${opened.length === 1 ? " was" : "s were"} added to the library.`);
  }

  /** @param {File} file @param {File | undefined} recording @param {File | undefined} words */
  async #addSaved(file, recording, words) {
    const { song, warnings } = await scribe.ask("read", { name: file.name }, await file.arrayBuffer());
    for (const warning of warnings) warn(`${file.name}: ${warning}.`);
    const entry = await this.#add(song, "", words);
    if (recording) await this.#addRecording(entry, recording);
    return entry.id;
  }

  /** @param {File} file @param {File | undefined} words */
  async #addHeard(file, words) {
    const known = [...this.library.songs.values()].find(({ source }) => source === sourceOf(file));
    if (known && !words && (await this.library.recordingOf(known.id))) {
      mention(`${file.name} was in the library already.`);
      return known.id;
    }
    const heard = await hearRecording(file);
    if (!heard) return undefined;
    const { id } = await this.#add(heard.song, sourceOf(file), words);
    void this.library.saveRecording(id, heard.recording);
    return id;
  }

  /** @param {import("./library.js").Entry} entry @param {File} file */
  #addRecording(entry, file) {
    return trying(file, async () => {
      const { sound, recording } = await decodeRecording(file);
      if (sound.duration < entry.summary.seconds - 2) throw new Error("it is shorter than the song, so it must be another recording");
      await this.library.saveRecording(entry.id, recording);
      return true;
    });
  }

  /** @param {string} song @param {string} source @param {File | undefined} words */
  async #add(song, source, words) {
    const settings = this.library.settingsOf();
    if (words) {
      const request = { song, settings, kind: "words", time: 0, everywhere: false };
      await trying(words, async () => ({ song } = await scribe.ask("edit", request, await words.arrayBuffer())));
    }
    const { summary } = await scribe.ask("show", { song, settings });
    const entry = { id: newId(), song, settings: {}, summary, added: Date.now(), source };
    void this.library.saveSong(entry);
    this.show();
    return entry;
  }
}
