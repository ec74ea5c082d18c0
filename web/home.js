// The first screen: the library and its set lists.

import { all, clockTime, element, input, onPress, part, select } from "../assets/page/dom.js";
import { saveBackup } from "./backup.js";
import { newId } from "./library.js";

/** @typedef {import("./library.js").Entry} Entry */
/** @typedef {import("./library.js").SetList} SetList */

/** @type {(...steps: (string | number)[]) => string} */
export const addressOf = (...steps) => `#${steps.map(encodeURIComponent).join("/")}`;

/**
 * For a search that ignores case and accents.
 * @param {string} text
 */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class Home {
  /** The set list that is shown, if one is. */
  setId = "";

  /** @param {import("./library.js").Library} library */
  constructor(library) {
    this.library = library;
    input("search").addEventListener("input", () => this.draw());
    input("set-name").addEventListener("change", () => this.#changeSet({ name: input("set-name").value.trim() || "Set list" }));
    select("add-to-set").addEventListener("change", () => this.#changeSet({ songs: [...(this.set?.songs ?? []), select("add-to-set").value] }));
    onPress("backup", () => saveBackup(library));
    onPress("delete-set", () => {
      if (!confirm(`Delete the list “${this.set?.name}”? Its songs stay in the library.`)) return;
      void library.deleteSet(this.setId);
      location.hash = "";
    });
  }

  get set() {
    return this.library.sets.get(this.setId);
  }

  /** The set list's songs, or else all of them with the newest first. */
  get entries() {
    const { songs } = this.library;
    return this.set?.songs.flatMap((id) => songs.get(id) ?? []) ?? [...songs.values()].sort((a, b) => b.added - a.added);
  }

  get #sets() {
    return [...this.library.sets.values()].sort((a, b) => a.added - b.added);
  }

  draw() {
    const { library, set, entries } = this;
    const isStocked = library.songs.size + library.sets.size > 0;
    part("home").classList.toggle("stocked", isStocked);
    part("library").hidden = !isStocked;
    part("set-tools").hidden = part("add-to-set").hidden = !set;
    part("search").hidden = Boolean(set) || entries.length < 6;
    if (document.activeElement !== input("set-name")) input("set-name").value = set?.name ?? "";

    const tab = (/** @type {string} */ name, /** @type {SetList | undefined} */ own) => {
      const link = element("a", { className: "button", href: own ? addressOf("set", own.id) : "#" }, name);
      if (own === set) link.setAttribute("aria-current", "page");
      return link;
    };
    const newSet = element("button", { onclick: () => this.#newSet() }, "+ Set list");
    part("sets").replaceChildren(tab("All songs", undefined), ...this.#sets.map((own) => tab(own.name, own)), newSet);

    const sought = part("search").hidden ? "" : folded(input("search").value);
    const matches = (/** @type {Entry} */ { summary }) => folded(`${summary.title} ${summary.artist}`).includes(sought);
    part("songs").replaceChildren(...entries.flatMap((entry, i) => (matches(entry) ? this.#row(entry, i) : [])));
    const byTitle = [...library.songs.values()].sort((a, b) => a.summary.title.localeCompare(b.summary.title));
    select("add-to-set").replaceChildren(
      element("option", { disabled: true, selected: true }, "Add a song…"),
      ...byTitle.map(({ id, summary }) => element("option", { value: id }, summary.title)),
    );
    const seconds = entries.reduce((sum, { summary }) => sum + summary.seconds, 0);
    part("total").textContent = `${entries.length} song${entries.length === 1 ? "" : "s"}, ${clockTime(seconds)}. Kept in this browser only.`;
  }

  /** @param {Entry} entry @param {number} index */
  #row(entry, index) {
    const { title, artist, key, tempo, seconds } = entry.summary;
    const { set } = this;
    const facts = [key, tempo && `${Math.round(tempo)} bpm`, clockTime(seconds)].filter(Boolean).join(" · ");
    const name = element("span", {}, element("b", { dir: "auto" }, `${set ? `${index + 1}. ` : ""}${title}`), " ", element("small", { dir: "auto" }, artist));
    const href = set ? addressOf("song", entry.id, set.id, index) : addressOf("song", entry.id);
    const choices = (set ? this.#setChoices(set, index) : this.#songChoices(entry)).map(([text, onclick]) => element("button", { onclick }, text));
    const opener = element("summary", { ariaLabel: `More for ${title}` }, "•••");
    const menu = element("details", { className: "menu" }, opener, element("div", { className: "choices" }, ...choices));
    return element("li", {}, element("a", { href }, name, element("small", {}, facts)), menu);
  }

  /** @param {Entry} entry @returns {[string, () => void][]} */
  #songChoices({ id, summary }) {
    const remove = () => {
      if (!confirm(`Delete “${summary.title}” and its corrections?`)) return;
      void this.library.deleteSong(id);
      this.draw();
    };
    /** @type {(set: SetList) => [string, () => void]} */
    const addTo = (set) => [`Add to ${set.name}`, () => this.#changeSet({ songs: [...set.songs, id] }, set)];
    return [...this.#sets.filter(({ songs }) => !songs.includes(id)).map(addTo), ["Add to a new set list", () => this.#newSet(id)], ["Delete", remove]];
  }

  /** @param {SetList} set @param {number} index @returns {[string, () => void][]} */
  #setChoices(set, index) {
    const others = set.songs.filter((_, i) => i !== index);
    const moveTo = (/** @type {number} */ place) => () => {
      this.#changeSet({ songs: [...others.slice(0, place), set.songs[index], ...others.slice(place)] });
      all("#songs summary")[Math.min(place, others.length)].focus();
    };
    return [["Move up", moveTo(Math.max(0, index - 1))], ["Move down", moveTo(index + 1)], ["Take off the list", () => this.#changeSet({ songs: others })]];
  }

  /** @param {string[]} songs */
  #newSet(...songs) {
    const id = newId();
    void this.library.saveSet({ id, name: `Set ${this.library.sets.size + 1}`, songs, added: Date.now() });
    location.hash = addressOf("set", id);
  }

  /** @param {Partial<SetList>} changes */
  #changeSet(changes, set = this.set) {
    if (set) void this.library.saveSet({ ...set, ...changes });
    this.draw();
  }
}
