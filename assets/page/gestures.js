// What clicks, drags and keys on the chart mean to the player.

import { spanOf } from "./chart.js";
import { all, button, hit, isTyping, onPress, part } from "./dom.js";
import { EARLY } from "./track.js";

/** @param {import("./player.js").Player} player */
export function listenToGestures(player) {
  /** @typedef {import("./track.js").Cue} Cue */
  /** @type {Cue | "awaited" | undefined} The first bar of a loop that is being chosen by taps. */
  let first;
  /** @type {{from: Cue, moved: boolean} | undefined} */
  let drag;

  /** @param {Event} event @param {number} near */
  function barAt(event, near = player.sound.time) {
    const node = hit(event, ".bar, .sung");
    return player.chart.bars.nearest(node, near) ?? player.chart.rows.nearest(node, near);
  }

  /**
   * Loops the bars between two written ones, as they are read.
   * @param {Cue} from
   * @param {Cue} to
   */
  function loopBetween(from, to) {
    const forwards = from.node === to.node || from.node.compareDocumentPosition(to.node) & Node.DOCUMENT_POSITION_FOLLOWING;
    const rounds = [...player.chart.bars.cues, ...player.chart.rows.cues].filter(({ node }) => node === to.node);
    const other = (forwards ? rounds.find(({ start }) => start >= from.start) : rounds.filter(({ start }) => start <= from.start).at(-1)) ?? to;
    player.setLoop({ start: Math.min(from.start, other.start), end: Math.max(from.end, other.end) });
  }

  /** @param {Cue | "awaited" | undefined} state */
  function choose(state) {
    first = state;
    player.setLoop(state === "awaited" ? undefined : state);
    if (state) button("loop").setAttribute("aria-pressed", "true");
    player.isHeld = Boolean(state);
    player.say(state ? `Choose the ${state === "awaited" ? "first" : "last"} bar.` : "");
  }

  const enterLoop = () => player.loop && player.jump(player.loop.start);

  onPress("loop", () => choose(player.loop || first ? undefined : "awaited"));

  part("sheet").addEventListener("click", (event) => {
    const name = hit(event, "h2[data-times], .order a");
    const section = name && spanOf(name);
    if (section) {
      event.preventDefault();
      if (name.matches("a")) return player.jump(section.start);
      const wasLooped = player.loop?.start === section.start && player.loop.end === section.end;
      choose(undefined);
      if (!wasLooped) player.setLoop(section);
      return enterLoop();
    }
    const bar = barAt(event);
    if (!bar) return;
    if (first === "awaited") return choose(bar);
    const from = first ?? (event.shiftKey ? player.chart.bars.lit : undefined);
    if (!from) return player.jump(bar.start);
    choose(undefined);
    loopBetween(from, bar);
    enterLoop();
  });

  // A finger's drag scrolls the page, so only a mouse selects this way.
  part("sheet").addEventListener("pointerdown", (event) => {
    const from = barAt(event);
    if (from && event.pointerType === "mouse" && event.button === 0) drag = { from, moved: false };
  });
  part("sheet").addEventListener("pointerover", (event) => {
    const to = drag && barAt(event, drag.from.start);
    if (!drag || !to || (to.node === drag.from.node && !drag.moved)) return;
    drag.moved = player.isHeld = true;
    loopBetween(drag.from, to);
  });
  addEventListener("pointerup", () => {
    if (drag?.moved) {
      player.isHeld = false;
      enterLoop();
    }
    drag = undefined;
  });

  /** @param {number} count */
  function stepBars(count) {
    const { bars } = player.chart;
    const bar = bars.cues[Math.max(0, bars.indexAt(player.sound.time + EARLY)) + count];
    if (bar) player.jump(bar.start);
  }

  function loopSection() {
    const section = player.loop ? undefined : player.chart.headings.lit;
    choose(undefined);
    player.setLoop(section);
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    " ": () => player.toggle(),
    ArrowLeft: () => stepBars(-1),
    ArrowRight: () => stepBars(1),
    l: loopSection,
    Escape: () => choose(undefined),
  };
  addEventListener("keydown", (event) => {
    const isOurs = part("sheet").offsetParent && !event.defaultPrevented && !isTyping(event) && !hit(event, "dialog, [type=checkbox], [type=radio]");
    // Space always plays, even after a click on a button; Enter presses the button.
    if (!isOurs || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });

  // A menu closes at a click elsewhere, and at Escape.
  const closeMenus = (/** @type {Element | null} */ kept) => {
    for (const menu of all(".menu[open]")) if (menu !== kept) menu.removeAttribute("open");
  };
  addEventListener("click", (event) => closeMenus(hit(event, ".menu button") ? null : hit(event, ".menu")));
  addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));
}
