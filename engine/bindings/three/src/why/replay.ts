// Replays the caller's raycast with some things mended, and then puts everything back.
import type { Intersection, Object3D, Raycaster } from "three";
import { asA, type Drawable } from "./graph.js";
import type { Cause } from "./question.js";

/** The call `raycaster.intersectObjects(objects, recursive)`. */
export interface Cast {
  raycaster: Raycaster;
  objects: readonly Object3D[];
  recursive: boolean;
}

/** Gives a property a value until the `temporarily` that it came from returns. */
export type Assign = <Target extends object, Key extends keyof Target>(
  target: Target,
  key: Key,
  value: Target[Key],
) => void;

export interface Advice {
  text: string;
  /** The line that mends it, if there is one. */
  fix?: string;
}

export interface Finding extends Advice {
  cause: Cause;
}

/** Something that may be wrong. */
export interface Suspect {
  mend(assign: Assign): void;
  /** It is called with nothing mended. `hit` is what the mended raycast finds of the object, if anything. */
  describe(hit: Intersection | undefined): Finding;
}

export function temporarily<Result>(work: (assign: Assign) => Result): Result {
  const saved: [object, PropertyKey, PropertyDescriptor | undefined][] = [];
  try {
    return work((target, key, value) => {
      const own = Object.getOwnPropertyDescriptor(target, key);
      // A definition runs none of the program's setters.
      const descriptor = { value, writable: true, configurable: true, enumerable: own?.enumerable ?? false };
      if (Reflect.defineProperty(target, key, descriptor)) saved.push([target, key, own]);
    });
  } finally {
    for (const [target, key, own] of saved.reverse())
      if (own) Object.defineProperty(target, key, own);
      else Reflect.deleteProperty(target, key);
  }
}

export interface Bounded {
  boundingSphere?: unknown;
  boundingBox?: unknown;
}

/** Everything that caches bounds for the `raycast` of `node`. */
export function boundsHolders(node: Object3D): Bounded[] {
  const { geometry, _geometryInfo = [] } = node as Drawable & { _geometryInfo?: Bounded[] };
  return [node, geometry, ..._geometryInfo].filter(
    (holder) => holder && "boundingSphere" in holder,
  ) as Bounded[];
}

/** A raycast computes missing bounds, which could go stale later, and a sprite's writes its modelViewMatrix. */
export function guardCaches(nodes: readonly Object3D[], assign: Assign): void {
  for (const holder of new Set(nodes.flatMap(boundsHolders)))
    for (const key of ["boundingSphere", "boundingBox"] as const)
      if (holder[key] === null) assign(holder, key, null);
  for (const node of nodes)
    if (asA("Sprite", node)) assign(node.modelViewMatrix, "elements", [...node.modelViewMatrix.elements]);
}

/** Runs `read` with the `suspects` mended. */
export function mended<Result>(suspects: readonly Suspect[], read: () => Result): Result {
  return temporarily((assign) => {
    for (const suspect of suspects) suspect.mend(assign);
    return read();
  });
}

export const rawHitsOf = ({ raycaster, objects, recursive }: Cast): Intersection[] =>
  raycaster.intersectObjects(objects as Object3D[], recursive);

/** A raycast that throws hits nothing, and a NaN is no hit. Each is reported as a cause of its own. */
export function hitsOf(cast: Cast): Intersection[] {
  try {
    return rawHitsOf(cast)
      .filter(({ distance }) => !Number.isNaN(distance))
      .sort((one, other) => one.distance - other.distance);
  } catch {
    return [];
  }
}
