// Bounds that follow an attribute's version. three.js's own are computed once, and go stale.
import type { Matrix4, Ray } from "three";
import { engine } from "../engine.js";
import { type Attribute, type Range, isPacked, isReadable, versionOf } from "./attributes.js";
import { everyRun, openWindow, show } from "./window.js";

/** An axis-aligned box, by its centre and half sizes. They are not finite for bad data, or for no vertices. */
export interface Bounds {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly halfX: number;
  readonly halfY: number;
  readonly halfZ: number;
}

export const isSound = (bounds: Bounds): boolean =>
  Number.isFinite(bounds.halfX + bounds.halfY + bounds.halfZ);

/** The corners of the boxes of a range's runs, which have its bounds. There are none for bad data. */
function cornersOfRuns(array: Float32Array, range: Range): Float32Array | undefined {
  const window = openWindow();
  const at = window.address >>> 3;
  const corners: number[] = [];
  const isMeasured = everyRun(range, (run) => {
    show(window, "f32", array, run);
    const measured = window.exports.window_measure(window.address, run.count) !== 0;
    corners.push(...engine().f64.subarray(at, at + 6));
    return measured;
  });
  return isMeasured ? new Float32Array(corners) : undefined;
}

/** From this many vertices on, the engine measures them sooner. */
const manyVertices = 2 ** 14;

export function measure(position: Attribute, range: Range): Bounds {
  let packed = isPacked(position, 3) ? position.array : undefined;
  let { start, count } = range;
  const corners =
    count >= manyVertices &&
    packed instanceof Float32Array &&
    start + count <= position.count &&
    cornersOfRuns(packed, range);
  if (corners) [packed, start, count] = [corners, 0, corners.length / 3];
  let [lowX, lowY, lowZ] = [1 / 0, 1 / 0, 1 / 0];
  let [highX, highY, highZ] = [-1 / 0, -1 / 0, -1 / 0];
  // A comparison passes over NaN, and this sum does not.
  let sum = 0;
  for (let i = start; i < start + count; i++) {
    const x = packed ? packed[3 * i] : position.getX(i);
    const y = packed ? packed[3 * i + 1] : position.getY(i);
    const z = packed ? packed[3 * i + 2] : position.getZ(i);
    sum += x + y + z;
    if (x < lowX) lowX = x;
    if (y < lowY) lowY = y;
    if (z < lowZ) lowZ = z;
    if (x > highX) highX = x;
    if (y > highY) highY = y;
    if (z > highZ) highZ = z;
  }
  return {
    x: (lowX + highX) / 2,
    y: (lowY + highY) / 2,
    z: (lowZ + highZ) / 2,
    halfX: (highX - lowX) / 2 + 0 * sum,
    halfY: (highY - lowY) / 2,
    halfZ: (highZ - lowZ) / 2,
  };
}

interface Measured extends Bounds {
  readonly version: number;
  readonly count: number;
}

const measured = /* @__PURE__ */ new WeakMap<Attribute, Measured>();

function measureAll(position: Attribute): Measured | undefined {
  if (!isReadable(position)) return undefined;
  const { count } = position;
  const { x, y, z, halfX, halfY, halfZ } = measure(position, { start: 0, count });
  const bounds = { version: versionOf(position), count, x, y, z, halfX, halfY, halfZ };
  measured.set(position, bounds);
  return bounds;
}

/** The bounds of all the vertices at rest. There are none if they cannot be read or are not finite. */
export function boundsOf(position: Attribute | undefined): Bounds | undefined {
  if (!position) return undefined;
  const known = measured.get(position);
  const isCurrent =
    known !== undefined && known.version === versionOf(position) && known.count === position.count;
  const bounds = isCurrent ? known : measureAll(position);
  return bounds && isSound(bounds) ? bounds : undefined;
}

/**
 * Whether the ray surely misses the transformed bounds, up to the distance `far`. It tests a
 * sphere that holds them under any affine matrix, sheared ones too.
 */
export function passesBy(ray: Ray, far: number, bounds: Bounds, matrix: Matrix4): boolean {
  const e = matrix.elements;
  const { x, y, z, halfX, halfY, halfZ } = bounds;
  const { origin, direction } = ray;
  const toX = e[0] * x + e[4] * y + e[8] * z + e[12] - origin.x;
  const toY = e[1] * x + e[5] * y + e[9] * z + e[13] - origin.y;
  const toZ = e[2] * x + e[6] * y + e[10] * z + e[14] - origin.z;
  const reachX = Math.abs(e[0]) * halfX + Math.abs(e[4]) * halfY + Math.abs(e[8]) * halfZ;
  const reachY = Math.abs(e[1]) * halfX + Math.abs(e[5]) * halfY + Math.abs(e[9]) * halfZ;
  const reachZ = Math.abs(e[2]) * halfX + Math.abs(e[6]) * halfY + Math.abs(e[10]) * halfZ;
  const squared = toX * toX + toY * toY + toZ * toZ;
  // The last term covers the rounding of the difference below.
  const reachSquared = 1.000001 * (reachX * reachX + reachY * reachY + reachZ * reachZ) + 1e-14 * squared;
  const ahead = Math.max(0, toX * direction.x + toY * direction.y + toZ * direction.z);
  const passes =
    (squared - reachSquared) * direction.lengthSq() > ahead * ahead ||
    squared > 2 * (far * far + reachSquared);
  return passes && isAffine(e, 0);
}

export const isAffine = (e: ArrayLike<number>, at: number): boolean =>
  e[at + 3] === 0 && e[at + 7] === 0 && e[at + 11] === 0 && e[at + 15] === 1;
