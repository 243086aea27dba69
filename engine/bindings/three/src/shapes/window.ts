// Shows the engine a large attribute a run at a time. Most of the time that a whole copy takes goes on the first
// touch of new memory, and this touches almost none.
import { engine } from "../engine.js";
import type { Pointer } from "../wasm.js";
import type { Range } from "./attributes.js";

/** The exports of native/engine/window.cpp. A count is of the positions or triangles in the window. */
export interface WindowExports {
  window_address(): Pointer;
  /** Replaces the positions with their box, as six doubles. This and the next give 0 for bad data. */
  window_measure(window: Pointer, count: number): number;
  /** Writes a byte for each position, and up to 15 more, which says on which sides of the ray it lies. */
  window_classify(window: Pointer, count: number, codes: Pointer, ...ray: number[]): number;
  /** Writes the triangles of a geometry with no index. */
  window_number(window: Pointer, count: number, firstVertex: number): void;
  /** Replaces the triangles with the places of those that the ray may hit, and gives how many, or -1. */
  window_cull(window: Pointer, count: number, codes: Pointer, vertexCount: number): number;
}

export interface Window {
  readonly exports: WindowExports;
  readonly address: Pointer;
}

const runLength = 8192;

export function openWindow(): Window {
  const exports = engine().exports as unknown as WindowExports;
  return { exports, address: exports.window_address() };
}

/** Whether `take` accepts each run of the range. It stops at the first that is refused. */
export function everyRun({ start, count }: Range, take: (run: Range) => boolean): boolean {
  for (let done = 0; done < count; done += runLength)
    if (!take({ start: start + done, count: Math.min(runLength, count - done) })) return false;
  return true;
}

type Numbers = { subarray(start: number, end: number): ArrayLike<number> };

/** Copies a run of positions or triangles, which are three numbers each, to that view of the window. */
export function show(window: Window, view: "f32" | "u32", array: Numbers, { start, count }: Range): void {
  engine()[view].set(array.subarray(3 * start, 3 * (start + count)), window.address >>> 2);
}
