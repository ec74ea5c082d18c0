// Messages that lie over the page.

import { element, part } from "../assets/page/dom.js";

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message || error.name : String(error));

/**
 * A cause from the library, as a sentence of its own.
 * @param {unknown} error
 */
export const sentenceOf = (error) => causeOf(error).replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/(?<![.?])$/, ".");

/**
 * Stays until it is closed.
 * @param {string} text
 * @param {HTMLElement[]} actions
 */
export function warn(text, ...actions) {
  for (const old of [...part("notices").children]) if (old.firstChild?.textContent === text) old.remove();
  const notice = element("div", { className: "notice" }, element("span", {}, text), ...actions);
  notice.append(element("button", { ariaLabel: "Close", onclick: () => notice.remove() }, "×"));
  part("notices").append(notice);
  return notice;
}

/**
 * Goes by itself.
 * @param {string} text
 */
export function mention(text) {
  const notice = warn(text);
  notice.classList.add("calm");
  setTimeout(() => notice.remove(), 5000);
}

/** @param {string} text @param {() => void} cancel */
export function showProgress(text, cancel) {
  const bar = element("progress", {});
  const stop = element("button", { onclick: cancel }, "Cancel");
  const notice = element("div", { className: "notice calm" }, element("span", {}, text), stop, bar);
  part("notices").prepend(notice);
  return { set: (/** @type {number} */ share) => void (bar.value = share), end: () => notice.remove() };
}

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
