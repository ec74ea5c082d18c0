// What Emscripten's output defines in the worker.
interface EngineExports {
  HEAPU8: Uint8Array;
  _chordcl_room(size: number): number;
  _chordcl_ask(byteCount: number): number;
  _chordcl_answer(): number;
}
declare function createEngine(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void): object;
}): Promise<EngineExports>;

// What browsers define, and TypeScript's own library lacks.
declare class AudioWorkletProcessor {
  port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
