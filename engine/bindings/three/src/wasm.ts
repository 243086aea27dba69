// Starts an embedded WebAssembly module, synchronously.
import { inflateSync } from "fflate";

/** An address in a module's memory. Past 2 GB it arrives negative, so it is read with `>>>`. */
export type Pointer = number;

/** A running module. The views are replaced when its memory grows, so keep none across a call. */
export interface Wasm<Exports> {
  readonly exports: Exports;
  u8: Uint8Array;
  u32: Uint32Array;
  f32: Float32Array;
  f64: Float64Array;
}

export function compile(packed: string): WebAssembly.Module {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new WebAssembly.Module(inflateSync(bytes) as Uint8Array<ArrayBuffer>);
}

function viewsOf({ buffer }: WebAssembly.Memory): Omit<Wasm<unknown>, "exports"> {
  return {
    u8: new Uint8Array(buffer),
    u32: new Uint32Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

/** `callbacks` are the functions that the module imports from `env`. */
export function instantiate<Exports>(
  module: WebAssembly.Module,
  callbacks: WebAssembly.ModuleImports = {},
): Wasm<Exports> {
  const { exports } = new WebAssembly.Instance(module, {
    env: { ...callbacks, emscripten_notify_memory_growth: () => Object.assign(wasm, viewsOf(memory)) },
    // The C library links a few system calls, which have nothing to do here.
    wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }),
  });
  const memory = exports.memory as WebAssembly.Memory;
  const wasm = { exports: exports as Exports, ...viewsOf(memory) };
  (exports._initialize as () => void)();
  return wasm;
}
