// The engine as WebAssembly: the exports of native/engine, and its one instance.
import packed from "engine.wasm";
import { type Pointer, type Wasm, compile, instantiate } from "./wasm.js";

export enum Topology {
  triangles = 0,
  lineStrip = 1,
  segments = 2,
  points = 3,
}

/** A function that gives a pointer or a flag gives 0 for bad data, or when memory runs out. */
export interface Exports {
  malloc(bytes: number): Pointer;
  free(memory: Pointer): void;

  /** A draft holds a geometry's buffers. The next five each make room for one; positions come first. */
  draft_new(): Pointer;
  draft_positions(draft: Pointer, vertexCount: number): Pointer;
  draft_indices(draft: Pointer, count: number): Pointer;
  draft_joints(draft: Pointer): Pointer;
  draft_weights(draft: Pointer): Pointer;
  draft_morph_target(draft: Pointer): Pointer;
  draft_free(draft: Pointer): void;

  /** Takes the draft's buffers. */
  geometry_new(draft: Pointer, topology: Topology): Pointer;
  geometry_free(geometry: Pointer): void;
  /** One of these two comes before each query. They also build the geometry's tree, once it pays. */
  geometry_rest(geometry: Pointer): number;
  /**
   * `bindings` has `bindMatrixInverse` and `bindMatrix`, and then each bone's `matrixWorld` and inverse.
   * They and the morph targets' influences are doubles.
   */
  geometry_pose(
    geometry: Pointer,
    bindings: Pointer,
    boneCount: number,
    influences: Pointer,
    influenceCount: number,
  ): number;

  /** Of splats, builds all that is left of the tree, if there is room. */
  geometry_finish_tree(geometry: Pointer): void;

  /** A list whose first word points to its numbers. */
  candidates_new(): Pointer;
  /** Returns how many primitives from `first` up to `end` may be within `radius` of the ray, or -1. */
  candidates_find(
    candidates: Pointer,
    geometry: Pointer,
    x: number,
    y: number,
    z: number,
    alongX: number,
    alongY: number,
    alongZ: number,
    radius: number,
    first: number,
    end: number,
  ): number;
}

export interface Engine extends Wasm<Exports> {
  readonly candidates: Pointer;
  /** How many geometries it holds. */
  geometryCount: number;
  /** Answers `stage_keeps` of native/engine/stage.cpp, while a stage is searched. */
  keeps?: (...numbers: number[]) => number;
  /** Likewise answers `stage_clips`. */
  clips?: (...numbers: number[]) => boolean;
}

let module: WebAssembly.Module | undefined;
let running: Engine | undefined;

export function engine(): Engine {
  if (running) return running;
  module ??= compile(packed);
  const wasm = instantiate<Exports>(module, {
    stage_keeps: (...numbers: number[]) => started.keeps?.(...numbers),
    stage_clips: (...numbers: number[]) => started.clips?.(...numbers),
  });
  const started: Engine = Object.assign(wasm, {
    candidates: wasm.exports.candidates_new(),
    geometryCount: 0,
  });
  running = started;
  return started;
}

/** WebAssembly's memory never shrinks, so the system gets it back only with the whole instance. */
export function stopIfEmpty(): void {
  if (running?.geometryCount === 0) running = undefined;
}

/** The bytes of WebAssembly memory that raypick holds, for its copies of geometries and their trees. */
export function memoryUsed(): number {
  return running?.u8.length ?? 0;
}
