// Turns pages at the keys that pedals send. A song that is longer than the screen takes several.

/** @type {Record<string, number>} */
const TURNS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

addEventListener("keydown", (event) => {
  const turn = TURNS[event.key];
  if (!turn || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const leaves = [...document.querySelectorAll(".leaf")].map((leaf) => leaf.getBoundingClientRect());
  const index = Math.max(0, leaves.findIndex(({ bottom }) => bottom > 2));
  const { top, bottom } = leaves[index];
  // The last lines stay in view.
  const step = 0.85 * innerHeight;
  if (turn > 0) scrollBy(0, bottom > innerHeight + 2 ? Math.min(step, bottom - innerHeight) : bottom);
  else scrollBy(0, top < -2 ? Math.max(-step, top) : leaves[Math.max(0, index - 1)].top);
});
