// A geometry in the engine's memory, which goes back when it is freed or collected.
import type { Matrix4, Mesh, Ray, SkinnedMesh } from "three";
import { type Engine, type Topology, engine, stopIfEmpty } from "../engine.js";
import type { Pointer } from "../wasm.js";
import type { Range } from "./attributes.js";

/** Each makes room for one buffer, which must be filled before the next is asked for. */
export interface Draft {
  positions(vertexCount: number): Float32Array;
  indices(count: number): Uint32Array;
  joints(): Uint32Array;
  weights(): Float32Array;
  morphTarget(): Float32Array;
}

class OutOfMemory extends Error {}

function draftAt(wasm: Engine, draft: Pointer): Draft {
  const { exports } = wasm;
  let vertices = 0;
  const word = (pointer: Pointer): number => {
    if (!pointer) throw new OutOfMemory();
    return pointer >>> 2;
  };
  const floats = (start: number, count: number) => wasm.f32.subarray(start, start + count);
  const integers = (start: number, count: number) => wasm.u32.subarray(start, start + count);
  return {
    positions(count) {
      vertices = count;
      return floats(word(exports.draft_positions(draft, count)), 3 * count);
    },
    indices: (count) => integers(word(exports.draft_indices(draft, count)), count),
    joints: () => integers(word(exports.draft_joints(draft)), 4 * vertices),
    weights: () => floats(word(exports.draft_weights(draft)), 4 * vertices),
    morphTarget: () => floats(word(exports.draft_morph_target(draft)), 3 * vertices),
  };
}

function release(geometry: Pointer): void {
  const wasm = engine();
  wasm.exports.geometry_free(geometry);
  wasm.geometryCount--;
}

const collected = /* @__PURE__ */ new FinalizationRegistry<Pointer>((geometry) => {
  release(geometry);
  stopIfEmpty();
});

/** A missing matrix becomes one that the engine refuses, if a vertex uses it. */
function writeMatrix(matrix: Matrix4 | undefined, numbers: Float64Array, at: number): void {
  if (!matrix) numbers[at] = Number.NaN;
  else for (let i = 0, { elements } = matrix; i < 16; i++) numbers[at + i] = elements[i];
}

function writeBindings(mesh: SkinnedMesh, numbers: Float64Array, at: number): void {
  const { bones, boneInverses } = mesh.skeleton;
  writeMatrix(mesh.bindMatrixInverse, numbers, at);
  writeMatrix(mesh.bindMatrix, numbers, at + 16);
  for (let i = 0; i < bones.length; i++) {
    writeMatrix(bones[i]?.matrixWorld, numbers, at + 32 * i + 32);
    writeMatrix(boneInverses[i], numbers, at + 32 * i + 48);
  }
}

const everything: Range = { start: 0, count: 2 ** 31 };

export class Shape {
  /** A `Geometry` of native/engine/geometry.hpp. */
  readonly pointer: Pointer;

  /** It takes the geometry over. */
  constructor(pointer: Pointer) {
    this.pointer = pointer;
    engine().geometryCount++;
    collected.register(this, pointer, this);
  }

  /** There is none if the engine refuses what `fill` writes, or has no room for it. */
  static from(topology: Topology, fill: (draft: Draft) => void): Shape | undefined {
    const wasm = engine();
    const draft = wasm.exports.draft_new();
    if (!draft) return undefined;
    try {
      fill(draftAt(wasm, draft));
      const geometry = wasm.exports.geometry_new(draft, topology);
      return geometry ? new Shape(geometry) : undefined;
    } catch (error) {
      if (error instanceof OutOfMemory) return undefined;
      throw error;
    } finally {
      wasm.exports.draft_free(draft);
    }
  }

  free(): void {
    if (collected.unregister(this)) release(this.pointer);
  }

  /** Readies it for a query of its rest shape. This and `pose` return false if the engine cannot. */
  rest(): boolean {
    return engine().exports.geometry_rest(this.pointer) !== 0;
  }

  /** Readies it for a query of the mesh as its skeleton and morph targets now stand. */
  pose(mesh: Mesh): boolean {
    if (!isDeformed(mesh)) return this.rest();
    const skinned = (mesh as SkinnedMesh).isSkinnedMesh ? (mesh as SkinnedMesh) : undefined;
    const bones = skinned?.skeleton?.bones ?? [];
    const { skinIndex, skinWeight } = mesh.geometry.attributes;
    if (skinned && !(bones.length > 0 && skinIndex && skinWeight)) return false;
    const influences = mesh.morphTargetInfluences ?? [];
    const targetCount = mesh.morphTargetInfluences
      ? (mesh.geometry.morphAttributes.position?.length ?? 0)
      : 0;

    const wasm = engine();
    const bindingCount = 32 * (1 + bones.length);
    const memory = wasm.exports.malloc(8 * (bindingCount + targetCount));
    if (!memory) return false;
    const numbers = wasm.f64;
    if (skinned) writeBindings(skinned, numbers, memory >>> 3);
    const at = (memory >>> 3) + bindingCount;
    for (let i = 0; i < targetCount; i++) numbers[at + i] = influences[i];
    const posed = wasm.exports.geometry_pose(this.pointer, memory, bones.length, 8 * at, targetCount);
    wasm.exports.free(memory);
    return posed !== 0;
  }

  /**
   * In rising order, every primitive in the range that is within `radius` of the ray, and a few more. The ray
   * is in the shape's space, and has a unit direction. There is no answer for one that is not finite.
   */
  candidates({ origin, direction }: Ray, radius = 0, { start, count } = everything): number[] | undefined {
    const wasm = engine();
    const foundCount = wasm.exports.candidates_find(
      wasm.candidates,
      this.pointer,
      origin.x,
      origin.y,
      origin.z,
      direction.x,
      direction.y,
      direction.z,
      radius,
      start,
      start + count,
    );
    if (foundCount < 0) return undefined;
    const { u32 } = wasm;
    const first = u32[wasm.candidates >>> 2] >>> 2;
    const found: number[] = [];
    for (let i = 0; i < foundCount; i++) found.push(u32[first + i]);
    return found;
  }
}

/** Whether a skeleton or a morph target moves its vertices. */
export function isDeformed(mesh: Mesh): boolean {
  if ((mesh as SkinnedMesh).isSkinnedMesh) return true;
  const influences = mesh.morphTargetInfluences;
  if (!influences) return false;
  const targetCount = mesh.geometry.morphAttributes.position?.length ?? 0;
  for (let i = 0; i < targetCount; i++) if (influences[i] !== 0) return true;
  return false;
}
