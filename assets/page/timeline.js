// The embedded sound and the chromagram.

function decodeBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

// Browsers limit the length of a data URL, but not of a blob.
function soundUrl(text) {
  return URL.createObjectURL(new Blob([decodeBase64(text)], { type: "audio/mpeg" }));
}

// `text` holds twelve bytes for each column, from C upwards.
function drawChroma(canvas, text) {
  const strengths = decodeBase64(text);
  if (strengths.length === 0) return;
  canvas.width = strengths.length / 12;
  canvas.height = 12;
  const picture = new ImageData(canvas.width, 12);
  strengths.forEach((strength, i) => {
    const pixel = (11 - (i % 12)) * canvas.width + Math.floor(i / 12);
    picture.data.set([40, 125, 225, strength], 4 * pixel);
  });
  canvas.getContext("2d").putImageData(picture, 0, 0);
}

function clockTime(seconds) {
  const whole = Math.round(seconds);
  const pad = (value) => String(value % 60).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`}:${pad(whole)}`;
}
