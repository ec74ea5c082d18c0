// Draws ready-made fingerings as SVG.

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function fretboard({ frets, fingers, top }) {
  const rows = 4;
  const last = frets.length - 1;
  const x = (string) => 48 + (string - last / 2) * (frets.length > 4 ? 12.5 : 16);
  const y = (row) => 14 + row * 18;
  const width = x(last) - x(0);

  let wires = frets.map((_, string) => `M${x(string)} ${y(0)}V${y(rows)}`).join("");
  for (let row = 0; row <= rows; row++) wires += `M${x(0)} ${y(row)}h${width}`;
  const parts = [
    svg("path", { d: wires, class: "wire" }),
    top === 1
      ? svg("rect", { x: x(0) - 0.5, y: y(0) - 2, width: width + 1, height: 3 })
      : svg("text", { x: x(0) - 11.5, y: y(0.5) + 3 }, top),
  ];

  frets.forEach((fret, string) => {
    const finger = fingers[string];
    if (fret < 0) {
      parts.push(svg("path", { d: `M${x(string) - 2.5} 3.5l5 5m0-5l-5 5`, class: "wire" }));
    } else if (fret === 0) {
      parts.push(svg("circle", { cx: x(string), cy: 6, r: 3, class: "wire" }));
    } else if (fingers.indexOf(finger) === string) {
      // A dot, drawn out to a barre where the finger covers further strings.
      const reach = x(fingers.lastIndexOf(finger)) - x(string);
      const middle = y(fret - top + 0.5);
      parts.push(
        svg("rect", { x: x(string) - 5.5, y: middle - 5.5, width: reach + 11, height: 11, rx: 5.5 }),
        svg("text", { x: x(string) + reach / 2, y: middle + 3.2, class: "finger" }, finger),
      );
    }
  });
  const label = frets.map((fret) => (fret < 0 ? "x" : fret)).join(" ");
  return svg("svg", { viewBox: "0 0 96 90", role: "img", "aria-label": `Frets ${label}` }, ...parts);
}

// `pressed` holds MIDI notes.
function keyboard(pressed) {
  const [lowest, highest] = [41, 71];
  const whites = [];
  const blacks = [];
  for (let note = lowest; note <= highest; note++) {
    const state = pressed.includes(note) ? " pressed" : "";
    const x = 1 + whites.length * 10;
    if ([1, 3, 6, 8, 10].includes(note % 12)) {
      blacks.push(svg("rect", { x: x - 3.25, y: 4, width: 6.5, height: 28, class: `black${state}` }));
    } else {
      whites.push(svg("rect", { x, y: 4, width: 10, height: 46, class: `white${state}` }));
    }
  }
  const viewBox = `0 0 ${whites.length * 10 + 2} 54`;
  return svg("svg", { viewBox, role: "img", "aria-label": "Piano keys" }, ...whites, ...blacks);
}

function diagram(symbol, instrument) {
  return instrument === "piano" ? keyboard(symbol.piano) : fretboard(symbol[instrument]);
}
