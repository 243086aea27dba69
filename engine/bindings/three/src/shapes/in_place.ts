// Answers a large geometry's first rays from its own arrays, while the memory for its copy is made ready.
import type { BufferGeometry, Ray } from "three";
import { engine, stopIfEmpty } from "../engine.js";
import { type Range, isPacked } from "./attributes.js";
import { everyRun, openWindow, show } from "./window.js";

/** What lists the triangles near a thin ray, as a `Shape` does. */
export interface Searchable {
  candidates(ray: Ray, radius: 0, triangles: Range): number[] | undefined;
}

/** Below this, a whole copy takes about a millisecond. */
const manyTriangles = 2 ** 16;
/** The system takes a millisecond or two to supply this much new memory. */
const bytesPerQuery = 3e6;

function candidatesOf(
  geometry: BufferGeometry,
  { origin, direction }: Ray,
  triangles: Range,
): number[] | undefined {
  const { index } = geometry;
  const { position } = geometry.attributes;
  const wasm = engine();
  const codes = wasm.exports.malloc(position.count + 16);
  if (!codes) return undefined;
  const window = openWindow();
  const { exports, address } = window;
  const ray = [origin.x, origin.y, origin.z, direction.x, direction.y, direction.z];
  const found: number[] = [];

  const classify = (run: Range) => {
    show(window, "f32", position.array, run);
    return exports.window_classify(address, run.count, codes + run.start, ...ray) !== 0;
  };
  const cull = (run: Range) => {
    if (index) show(window, "u32", index.array, run);
    else exports.window_number(address, run.count, 3 * run.start);
    const left = exports.window_cull(address, run.count, codes, position.count);
    for (let i = 0; i < left; i++) found.push(run.start + wasm.u32[(address >>> 2) + i]);
    return left >= 0;
  };
  const isSound = everyRun({ start: 0, count: position.count }, classify) && everyRun(triangles, cull);
  wasm.exports.free(codes);
  return isSound ? found : undefined;
}

/** Touches the last share of a block and frees it. Its pages stay with the engine, and the copy gets them. */
function prepareMemory(bytes: number): void {
  const wasm = engine();
  const block = wasm.exports.malloc(bytes) >>> 0;
  if (block) wasm.u8.fill(0, block + bytes - bytesPerQuery, block + bytes);
  wasm.exports.free(block);
}

/** A geometry that is collected before it has a copy must give that memory back too. */
const collected = /* @__PURE__ */ new FinalizationRegistry<undefined>(() => stopIfEmpty());

/**
 * Serves one query of a readable geometry at rest, which has had `earlier` ones since it last changed. There is
 * none once the geometry should be copied instead. So one that changes for every ray is never copied.
 */
export function inPlace(geometry: BufferGeometry, earlier: number): Searchable | undefined {
  const { index } = geometry;
  const { position } = geometry.attributes;
  const total = Math.floor((index ?? position).count / 3);
  const prepared = earlier * bytesPerQuery;
  if (total < manyTriangles || prepared >= 12 * (position.count + total)) return undefined;
  if (!isPacked(position, 3) || (index && !isPacked(index, 1))) return undefined;
  if (earlier === 1) collected.register(geometry, undefined);
  if (earlier > 0) prepareMemory(prepared);
  return {
    candidates: (ray, _, { start, count }) =>
      candidatesOf(geometry, ray, { start, count: Math.min(count, total - start) }),
  };
}
