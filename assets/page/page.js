// The chart and the player. Names and fingerings come ready-made for all twelve transpositions.

const $ = (id) => document.getElementById(id);
const song = JSON.parse($("song").textContent);
const audio = $("audio");
const bars = song.lines.flatMap((line) => line.bars);
const chords = bars.flatMap((bar) => bar.chords);
for (const chord of chords) chord.start = chord.beats[0].start;

const view = { transpose: song.transpose, capo: song.capo };
// `first` and `last` index `bars`. `choosing` is "first" or "last" while a click is awaited.
const loop = { first: null, last: null, choosing: null };
let shownBar;
let shownChord;
let shownBeat;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Names and diagrams

const instrument = () => $("instrument").value;
const capo = () => (instrument() === "piano" ? 0 : view.capo);
const shifted = (table, semitones) => table[(((semitones - song.transpose) % 12) + 12) % 12];
const sounding = (table) => shifted(table, view.transpose);
const fingered = (table) => shifted(table, view.transpose - capo());
const symbolOf = (index) => fingered(song.symbols[index]);
const nameOf = (index) => symbolOf(index)[$("notation").value];

// The root is set large, and its quality small.
function nameElement(index) {
  const [, root, quality, bass] = nameOf(index).match(/^(N\.C\.|[A-G][#b]?|[#b]*(?:[IViv]+|\d))([^/]*)(.*)$/);
  return element("span", "name", root, element("small", "", quality), bass);
}

function figure(index) {
  const symbol = symbolOf(index);
  const node = element("figure", instrument(), element("figcaption", "", nameElement(index)));
  if (symbol.notes) node.append(diagram(symbol, instrument()), element("p", "", symbol.notes.join(" ")));
  return node;
}

function keyFacts(key) {
  const facts = [`Key: ${key ? sounding(key).name : "unclear"}`];
  if (capo()) facts.push(`Capo ${capo()}${key ? `: ${fingered(key).tonic} shapes` : ""}`);
  return facts;
}

// The chart

// Without a pulse, a chord has its time where the beats would be.
function beatElement(beat) {
  beat.node = element("span", "", song.beatsPerBar > 1 ? "/" : clockTime(song.offset + beat.start));
  return beat.node;
}

function chordElement(chord) {
  const beats = element("div", "beats", ...chord.beats.map(beatElement));
  const node = element("div", "chord", nameElement(chord.symbol), beats);
  node.style.setProperty("--beats", chord.beats.length);
  node.classList.toggle("silent", !symbolOf(chord.symbol).notes);
  if (chord.doubtful) {
    node.classList.add("doubtful");
    node.title = "or" in chord ? `Or perhaps ${nameOf(chord.or)}` : "Doubtful";
  }
  chord.node = node;
  return node;
}

const lettersIn = (bar) => bar.chords.map((chord) => nameOf(chord.symbol)).join(" ").length;

function barElement(bar) {
  bar.node = element("div", "bar", ...bar.chords.map(chordElement));
  bar.node.style.setProperty("--letters", lettersIn(bar));
  return bar.node;
}

function drawChart() {
  $("chart").replaceChildren(bars.length ? "" : "No chords were heard.");
  $("chart").classList.toggle("dense", bars.filter((bar) => lettersIn(bar) > 8).length > bars.length / 8);
  for (const line of song.lines) {
    if (line.key) $("chart").append(element("h2", "", keyFacts(line.key).join(", ")));
    const time = song.beatsPerBar > 1 ? clockTime(song.offset + line.bars[0].start) : "";
    $("chart").append(element("div", "line", element("time", "", time), ...line.bars.map(barElement)));
  }
  const used = new Map();
  for (const { symbol } of chords) {
    if (symbolOf(symbol).notes) used.set(`${symbolOf(symbol).letters} ${nameOf(symbol)}`, symbol);
  }
  $("diagrams").replaceChildren(...[...used.values()].map(figure));
}

function draw() {
  const transpose = view.transpose > 0 ? `+${view.transpose}` : String(view.transpose);
  const facts = [...keyFacts(song.key), ...(view.transpose ? [`Transposed ${transpose}`] : []), ...song.facts];
  $("facts").replaceChildren(...facts.map((fact) => element("span", "", fact)));
  $("transpose").value = transpose;
  $("capo").value = capo();
  const piano = instrument() === "piano";
  $("capo-down").disabled = piano || view.capo === 0;
  $("capo-up").disabled = piano || view.capo === song.highestCapo;
  $("capo-easiest").disabled = instrument() !== "guitar";
  drawChart();
  drawLoop();
  shownBar = shownChord = null;
  drawPosition();
}

// Playing

// Browsers round the position that they are given, so a bar may begin a moment early.
const EARLY = 0.02;
const percent = (seconds) => `${(100 * seconds) / song.duration}%`;
const lastBegun = (list) => list.findLast((item) => item.start <= audio.currentTime + EARLY);

function drawGuide(chord) {
  const now = chord ? [figure(chord.symbol)] : [];
  if (chord?.doubtful) now[0].querySelector("p").replaceChildren(chord.node.title);
  $("now").replaceChildren(...now);
  const played = looping() ? bars.slice(loop.first, loop.last + 1).flatMap((bar) => bar.chords) : chords;
  const coming = [...played.slice(played.indexOf(chord) + 1), ...(looping() ? played : [])];
  const next = coming.find((other) => other.symbol !== chord?.symbol);
  $("next").replaceChildren(...(next ? [figure(next.symbol)] : []));
}

function inView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function scrollToBar(bar) {
  bar?.node.parentNode.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

function drawPosition() {
  const time = audio.currentTime;
  $("clock").textContent = `${clockTime(song.offset + time)} / ${clockTime(song.offset + song.duration)}`;
  $("position").value = time;
  $("playhead").style.left = percent(time);

  // Before the music begins, its first bar is shown.
  const bar = lastBegun(bars) ?? bars[0];
  const chord = bar && (lastBegun(bar.chords) ?? bar.chords[0]);
  const beat = chord && lastBegun(chord.beats);
  shownBeat?.node.classList.toggle("struck", shownBeat === beat);
  beat?.node.classList.add("struck");
  shownBeat = beat;
  if (chord === shownChord) return;
  shownBar?.node.classList.remove("current");
  shownChord?.node.classList.remove("sounding");
  bar?.node.classList.add("current");
  chord?.node.classList.add("sounding");
  // A reader who has scrolled away, as to the diagrams, is left there.
  if (shownBar && inView(shownBar.node) && !drag) scrollToBar(bar);
  [shownBar, shownChord] = [bar, chord];
  drawGuide(chord);
}

function seek(seconds) {
  audio.currentTime = seconds;
  drawPosition();
  scrollToBar(shownBar);
}

const looping = () => loop.last !== null;
const insideLoop = (time) => time >= bars[loop.first].start - EARLY && time < bars[loop.last].end;

function follow() {
  if (looping() && !drag && !audio.seeking && !insideLoop(audio.currentTime)) seek(bars[loop.first].start);
  drawPosition();
}

function followEveryFrame() {
  follow();
  if (!audio.paused) requestAnimationFrame(followEveryFrame);
}

function togglePlay() {
  if (!audio.paused) return audio.pause();
  audio.play();
  scrollToBar(shownBar);
}

// Looping

let drag = null;

function drawLoop() {
  const last = loop.last ?? loop.first;
  bars.forEach((bar, i) => bar.node.classList.toggle("looped", last !== null && i >= loop.first && i <= last));
  $("loop").setAttribute("aria-pressed", Boolean(looping() || loop.choosing));
  $("loop-range").hidden = !looping();
  $("hint").classList.toggle("idle", !loop.choosing);
  if (looping()) {
    const [start, end] = [bars[loop.first].start, bars[loop.last].end];
    Object.assign($("loop-range").style, { left: percent(start), width: percent(end - start) });
    $("hint").textContent = "Press Loop to stop looping.";
  } else {
    $("hint").textContent = loop.choosing
      ? `Choose the ${loop.choosing} bar.`
      : "Click a bar to go there. Drag across bars to loop them.";
  }
}

function setLoop(first = null, last = null, choosing = null) {
  if (last !== null && last < first) [first, last] = [last, first];
  Object.assign(loop, { first, last, choosing });
  drawLoop();
  drawGuide(shownChord);
}

// Going somewhere outside a loop ends it.
function jump(seconds) {
  if (looping() && !insideLoop(seconds)) setLoop();
  seek(seconds);
}

function barIndex(event) {
  const node = event.target.closest(".bar");
  return bars.findIndex((bar) => bar.node === node);
}

function clickBar(event) {
  const index = barIndex(event);
  if (index < 0) return;
  if (loop.choosing === "first") {
    setLoop(index, null, "last");
  } else if (loop.choosing === "last" || event.shiftKey) {
    setLoop(loop.first ?? bars.indexOf(shownBar), index);
    seek(bars[loop.first].start);
  } else {
    jump(bars[index].start);
  }
}

function stepBars(count) {
  const bar = bars[bars.indexOf(shownBar) + count];
  if (bar) jump(bar.start);
}

// Wiring

function onSetting(id, change) {
  $(id).addEventListener("click", () => {
    change();
    draw();
  });
}

onSetting("transpose-down", () => (view.transpose = (view.transpose - 1) % 12));
onSetting("transpose-up", () => (view.transpose = (view.transpose + 1) % 12));
onSetting("capo-down", () => view.capo--);
onSetting("capo-up", () => view.capo++);
onSetting("capo-easiest", () => (view.capo = sounding(song.easiestCapo)));
$("instrument").addEventListener("change", draw);
$("notation").addEventListener("change", draw);
$("print").addEventListener("click", () => print());
$("play").addEventListener("click", togglePlay);
$("speed").addEventListener("change", () => (audio.playbackRate = Number($("speed").value)));
$("position").addEventListener("input", () => jump(Number($("position").value)));
$("loop").addEventListener("click", () => setLoop(null, null, looping() || loop.choosing ? null : "first"));

$("chart").addEventListener("click", clickBar);
// A finger's drag scrolls the page, so only a mouse selects this way.
$("chart").addEventListener("pointerdown", (event) => {
  if (event.pointerType === "mouse" && event.button === 0 && barIndex(event) >= 0) {
    drag = { from: barIndex(event), moved: false };
  }
});
$("chart").addEventListener("pointerover", (event) => {
  const index = drag ? barIndex(event) : -1;
  if (index < 0 || (index === drag.from && !drag.moved)) return;
  drag.moved = true;
  setLoop(drag.from, index);
});
addEventListener("pointerup", () => {
  if (drag?.moved) seek(bars[loop.first].start);
  drag = null;
});

addEventListener("keydown", (event) => {
  const action = {
    " ": togglePlay,
    ArrowLeft: () => stepBars(-1),
    ArrowRight: () => stepBars(1),
    Escape: () => setLoop(),
  }[event.key];
  // Space always plays, even after a click on a button; Enter presses the button.
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});

audio.addEventListener("play", () => {
  $("play").textContent = "Pause";
  followEveryFrame();
});
audio.addEventListener("pause", () => ($("play").textContent = "Play"));
// A hidden tab gets no animation frames, but should go on looping.
audio.addEventListener("timeupdate", follow);
audio.addEventListener("ended", () => {
  if (!looping()) return;
  seek(bars[loop.first].start);
  audio.play();
});
audio.addEventListener("error", () => ($("hint").textContent = "This browser cannot play MP3."));

audio.preservesPitch = true;
audio.src = soundUrl($("sound").textContent);
$("sound").remove();
$("position").max = song.duration;
$("speed").value = "1";
$("notation").selectedIndex = song.notation;
$("notation").disabled = !song.key;
$("chart").classList.toggle("free", song.beatsPerBar === 1);
$("loop").disabled = bars.length === 0;
$("doubt-note").hidden = !chords.some((chord) => chord.doubtful);
drawChroma($("chroma"), song.chroma);
draw();
