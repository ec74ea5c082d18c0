// The library, in a worker of its own. web/binding/ has the other end of each request.

import { decodeBase64, part } from "../assets/page/dom.js";

/**
 * @typedef {{title: string, artist: string, key: string, tempo: number, seconds: number}} Summary
 * @typedef {{markup: string, summary: Summary}} Shown
 * @typedef {{name: string, extension: string, needsSound: boolean, hasBook: boolean}} Format
 * @typedef {{name: string, text: string, confidence: number}} Reading
 * @typedef {{readings: Reading[], key: string, keys: string[], words: string[],
 *            bar?: number, beat?: number, metre?: string, section?: string}} Place
 * @typedef {{figure: string, note: string, cents: number, key: string, recent: string[],
 *            level: number, isClipping: boolean}} Heard
 *
 * @typedef {object} Answers
 * @property {{song: string, warnings: string[]}} read
 * @property {Shown} show
 * @property {{capo: number}} capo
 * @property {{formats: Format[]}} formats
 * @property {{bytes: ArrayBuffer}} export
 * @property {{bytes: ArrayBuffer}} book
 * @property {Place} place
 * @property {Shown & {song: string, warnings: string[]}} edit
 * @property {{}} begin
 * @property {{}} push
 * @property {{song: string}} finish
 * @property {{}} beginListening
 * @property {Heard} listen
 */

async function compileLibrary() {
  try {
    const packed = new Blob([decodeBase64(part("engine-wasm").textContent ?? "")]);
    const unpacker = new /** @type {any} */ (globalThis).DecompressionStream("gzip");
    return await WebAssembly.compile(await new Response(packed.stream().pipeThrough(unpacker)).arrayBuffer());
  } catch {
    throw new Error("this browser cannot run chordcl, which needs WebAssembly as in Chrome, Firefox and Safari since 2023");
  }
}

const compiledLibrary = compileLibrary();
const workerAddress = URL.createObjectURL(new Blob([part("worker-code").textContent ?? ""], { type: "text/javascript" }));

export class Engine {
  #worker = new Worker(workerAddress);
  #started = compiledLibrary.then((module) => this.#worker.postMessage(module));
  /** @type {((reply: any) => void)[]} Answers come in the order of the requests. */
  #waiting = [];
  #fault = "";

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    this.#worker.onerror = () => this.end("the engine could not start");
  }

  /**
   * @template {keyof Answers} Name
   * @param {Name} name
   * @param {object} values
   * @param {ArrayBuffer | string} content A file, samples or typed text. A buffer is given away.
   * @returns {Promise<Answers[Name]>}
   */
  async ask(name, values = {}, content = "") {
    await this.#started;
    if (this.#fault) throw new Error(this.#fault);
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
    this.#worker.postMessage({ values: { ...values, ask: name }, bytes }, [bytes.buffer]);
    const reply = await new Promise((resolve) => this.#waiting.push(resolve));
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  /** Stops its work and frees its memory. */
  end(cause = "stopped") {
    this.#fault = cause;
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve({ error: cause });
  }
}

/** For charts and edits, which must not wait for a recording to be heard. */
export const scribe = new Engine();
