// The dialog in which words are pasted, and then timed by a tap at the start of each line.

import { button, byId, onPress, part } from "../assets/page/dom.js";
import { sentenceOf } from "./notices.js";

/** @param {import("./song_view.js").SongView} view @param {import("./editor.js").Editor} editor */
export function listenToWords(view, editor) {
  const dialog = byId("words-dialog", HTMLDialogElement);
  const field = byId("words-text", HTMLTextAreaElement);
  const { player } = view;
  /** @type {string[]} */
  let lines = [];
  /** @type {number[]} */
  let starts = [];

  /** @param {boolean} isTapping */
  function turnTo(isTapping) {
    part("pasting").hidden = isTapping;
    part("tapping").hidden = !isTapping;
    part(isTapping ? "tap" : "words-text").focus();
  }

  /**
   * Returns whether the words were taken.
   * @param {string} kind
   * @param {string} text
   */
  const save = (kind, text) =>
    view.edit(kind, text).then(() => true, (error) => {
      part("words-note").textContent = sentenceOf(error);
      turnTo(false);
      return false;
    });

  function showWords() {
    dialog.close();
    view.settings.values.words = true;
    editor.setOpen(false);
  }

  function drawLines() {
    const next = starts.length;
    part("line-before").textContent = lines[next - 1] ?? "";
    part("tap").textContent = lines[next];
    part("line-after").textContent = lines[next + 1] ?? "";
    button("tap-back").disabled = button("tap-finish").disabled = next === 0;
  }

  /** @param {number} time */
  function playFrom(time) {
    player.jump(Math.max(time, player.chart.start));
    player.sound.play();
    drawLines();
    part("tap").focus();
  }

  async function finish() {
    if (await save("taps", JSON.stringify(starts.map((start, i) => ({ start, text: lines[i] }))))) showWords();
  }

  function tap() {
    if (starts.length === lines.length) return;
    starts.push(player.sound.time);
    if (starts.length === lines.length) void finish();
    else drawLines();
  }

  const back = () => starts.length > 0 && playFrom((starts.pop() ?? 0) - 4);

  onPress("open-words", () => {
    field.value = editor.place?.words.join("\n") ?? "";
    part("words-note").textContent = player.chart.hasWords ? "The lines keep their times as long as their number stays the same." : "";
    dialog.showModal();
    turnTo(false);
  });
  onPress("words-save", async () => (await save("words", field.value.trim())) && showWords());
  onPress("words-time", async () => {
    if (!(await save("words", field.value.trim()))) return;
    [lines, starts] = [editor.place?.words.filter(Boolean) ?? [], []];
    if (lines.length === 0) return void (part("words-note").textContent = "Paste the words first.");
    turnTo(true);
    player.setLoop();
    playFrom(0);
  });
  // A tap counts when the finger or the key goes down.
  part("tap").addEventListener("pointerdown", tap);
  part("tapping").addEventListener("keydown", (event) => {
    const isTap = event.target === part("tap") && [" ", "Enter"].includes(event.key);
    if (!isTap && event.key !== "Backspace") return;
    event.preventDefault();
    if (!event.repeat) (isTap ? tap : back)();
  });
  onPress("tap-back", back);
  onPress("tap-finish", finish);
  for (const id of ["words-cancel", "tap-cancel"]) onPress(id, () => dialog.close());
  dialog.addEventListener("close", () => player.pause());
}
