// Passes lists of numbers to the engine. In its memory, each starts with its length.
import { engine } from "../engine.js";
import type { Pointer } from "../wasm.js";

export function outOfMemory(): never {
  throw new RangeError("raypick: the engine is out of memory");
}

/** The list lasts until `use` returns. */
export function withList<Result>(numbers: ArrayLike<number>, use: (list: Pointer) => Result): Result {
  const wasm = engine();
  const list = wasm.exports.malloc(8 * (numbers.length + 1)) || outOfMemory();
  wasm.f64[list >>> 3] = numbers.length;
  wasm.f64.set(numbers, (list >>> 3) + 1);
  try {
    return use(list);
  } finally {
    wasm.exports.free(list);
  }
}

/** The numbers hold until the engine is next called. */
export function viewList<Numbers extends Float64Array | Uint32Array>(
  memory: Numbers,
  list: Pointer,
): Numbers {
  const start = ((list || outOfMemory()) >>> 0) / memory.BYTES_PER_ELEMENT + 1;
  return memory.subarray(start, start + memory[start - 1]) as Numbers;
}

export const readList = <Numbers extends Float64Array | Uint32Array>(
  memory: Numbers,
  list: Pointer,
): Numbers => viewList(memory, list).slice() as Numbers;
