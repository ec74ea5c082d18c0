// Runs the library. The first message is its compiled module, and each later one a request.

/** @type {Promise<EngineExports> | undefined} */
let library;

/** @param {WebAssembly.Module} module @returns {Promise<EngineExports>} */
const start = (module) =>
  new Promise((resolve, reject) => {
    createEngine({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, imports).then((instance) => done(instance, module), reject);
        return {};
      },
    }).then(resolve, reject);
  });

/** @param {EngineExports} engine @param {object} values @param {Uint8Array} bytes */
function answer(engine, values, bytes) {
  const text = new TextEncoder().encode(JSON.stringify(values));
  const room = engine._chordcl_room(bytes.length + text.length);
  engine.HEAPU8.set(bytes, room);
  engine.HEAPU8.set(text, room + bytes.length);
  const size = engine._chordcl_ask(bytes.length);
  const reply = new Uint8Array(engine.HEAPU8.buffer, engine._chordcl_answer(), size);
  const end = reply.indexOf(10);
  return { ...JSON.parse(new TextDecoder().decode(reply.subarray(0, end))), bytes: reply.slice(end + 1) };
}

addEventListener("message", async ({ data }) => {
  if (!library) return void (library = start(data));
  try {
    const reply = answer(await library, data.values, data.bytes);
    postMessage(reply, { transfer: [reply.bytes.buffer] });
  } catch (error) {
    postMessage({ error: `the engine failed (${error})` });
  }
});
