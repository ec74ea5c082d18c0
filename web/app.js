// The browser app. The address after the # says what is shown, so Back and a reload work.

import { button, decodeBase64, element, onPress, part } from "../assets/page/dom.js";
import { saveBackup } from "./backup.js";
import { Editor } from "./editor.js";
import { fillExportMenus } from "./exports.js";
import { Home, addressOf } from "./home.js";
import { Library } from "./library.js";
import { Live } from "./live.js";
import { sentenceOf, warn } from "./notices.js";
import { Opener } from "./opening.js";
import { SongView } from "./song_view.js";
import { listenToWords } from "./words.js";

/** @type {Library} */
const library = new Library((error) => {
  const isFull = error instanceof Error && error.name === "QuotaExceededError";
  const text = isFull
    ? "The browser's storage is full, so your latest changes are not saved. Delete a song to make room."
    : "This browser does not let chordcl save. Your songs last only until this page is closed.";
  warn(text, element("button", { onclick: () => saveBackup(library) }, "Back up"));
});
const view = new SongView(library);
const editor = new Editor(view);
const home = new Home(library);
const live = new Live(library);
const opener = new Opener(library, view, (id) => (id ? (location.hash = addressOf("song", id)) : home.draw()));

/**
 * The way back, and the ways to a set list's neighbouring songs.
 * @param {string} setId
 * @param {number} index
 */
function drawWays(setId, index) {
  const set = library.sets.get(setId);
  Object.assign(part("back"), { href: set ? addressOf("set", set.id) : "#", textContent: set ? "‹ List" : "‹ Songs" });
  part("set-steps").hidden = !set;
  for (const [id, place] of /** @type {const} */ ([["song-before", index - 1], ["song-after", index + 1]])) {
    const song = set?.songs[place];
    Object.assign(button(id), { disabled: !song, onclick: () => (location.hash = addressOf("song", song ?? "", setId, place)) });
  }
}

async function followAddress() {
  const [name, id, setId, index] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const screen = name === "live" || (name === "song" && library.songs.has(id)) ? name : "home";
  live.stop();
  editor.setOpen(false);
  await (screen === "song" ? view.open(id) : view.close());
  drawWays(setId, Number(index));
  home.setId = name === "set" ? id : "";
  if (screen === "home") home.draw();
  if (screen !== "song") document.title = "chordcl";
  document.body.dataset.screen = screen;
  scrollTo(0, 0);
  if (screen === "live") await live.start();
}

addEventListener("unhandledrejection", ({ reason }) => warn(sentenceOf(reason)));
addEventListener("beforeunload", (event) => library.isSaved || event.preventDefault());
onPress("sample", () => {
  const sound = decodeBase64(part("sample-sound").textContent ?? "");
  opener.open([new File([sound], "Sample.mp3", { type: "audio/mpeg", lastModified: 0 })]);
});
listenToWords(view, editor);
void fillExportMenus(view, home);

await library.open();
addEventListener("hashchange", followAddress);
addEventListener("focus", async () => {
  const before = JSON.stringify([...library.songs, ...library.sets]);
  await library.refresh();
  if (before === JSON.stringify([...library.songs, ...library.sets])) return;
  home.draw();
  await view.refresh();
});
await followAddress();
