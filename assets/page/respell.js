// Writes a song's names and diagrams anew, from tables that hold them in every transposition.

import { all, element } from "./dom.js";
import { capoOf } from "./settings.js";

/**
 * @typedef {object} Spelling
 * @property {string} key
 * @property {Record<string, string>} names Markup, by notation.
 * @property {Record<string, number>} diagrams Indices of markup, by instrument.
 *
 * @typedef {object} Tables
 * @property {number} transpose The page's own, from which rows count semitones upwards.
 * @property {number} capo
 * @property {boolean} simplify
 * @property {number} notation
 * @property {number[]} easiestCapo
 * @property {Spelling[][]} spellings A row has one for each symbol.
 * @property {string[]} diagrams
 * @property {string} chroma
 */

/** @param {Tables} tables @param {number} transpose */
export const rowOf = (tables, transpose) => (((transpose - tables.transpose) % 12) + 12) % 12;

/** @param {HTMLElement} song @param {Tables} tables @param {import("./settings.js").Settings} settings */
export function respell(song, tables, settings) {
  const { transpose, notation, instrument } = settings;
  const capo = capoOf(settings);
  const sounding = tables.spellings[rowOf(tables, transpose)];
  const fingered = tables.spellings[rowOf(tables, transpose - capo)];
  const plain = (/** @type {string} */ markup) => markup.replace(/<[^>]*>/g, "");

  for (const node of all(".name[data-symbol]", song)) {
    const { symbol, other } = node.dataset;
    node.innerHTML = fingered[Number(symbol)].names[notation];
    if (other) node.title = `Or perhaps ${plain(fingered[Number(other)].names[notation])}`;
  }
  for (const bar of all(".bar", song)) {
    const letters = all(".name", bar).map((name) => `${name.textContent} `).join("").length;
    bar.style.setProperty("--letters", String(letters));
  }

  const shown = new Set();
  for (const figure of all("figure", song)) {
    const { names, diagrams } = fingered[Number(figure.dataset.symbol)];
    const markup = `<figcaption class="name">${names[notation]}</figcaption>${tables.diagrams[diagrams[instrument]]}`;
    Object.assign(figure, { innerHTML: markup, hidden: shown.has(markup) });
    shown.add(markup);
  }

  for (const node of all(".key", song)) {
    const tonic = Number(node.dataset.tonic);
    const facts = [sounding[tonic].key];
    const isMain = node.closest("header");
    if (transpose && isMain) facts.push(`Transposed ${transpose > 0 ? "+" : ""}${transpose}`);
    const shapes = isMain && song.matches(".keyless") ? "" : `: ${plain(fingered[tonic].names.letters)} shapes`;
    if (capo) facts.push(`Capo ${capo}${shapes}`);
    node.replaceChildren(...facts.flatMap((fact) => [element("span", {}, fact), " "]));
  }
}
