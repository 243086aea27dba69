// Reads a geometry's vertices as the vertex shader does, with their morph targets.
import type { BufferGeometry, Line, Mesh, Points, Vector3 } from "three";
import { type Bounds, boundsOf } from "../../shapes/bounds.js";
import { isDeformed } from "../../shapes/shape.js";

type Morphable = Mesh | Line | Points;

export const isMorphed = (object: Morphable): boolean => isDeformed(object as Mesh);

/** Holds the vertices under the morph targets as they stand, but not under a skeleton. */
export function morphedBoundsOf(object: Morphable): Bounds | undefined {
  const base = boundsOf(object.geometry.attributes.position);
  const influences = object.morphTargetInfluences;
  return base && influences ? underMorphs(base, object.geometry, influences) : base;
}

function underMorphs(
  base: Bounds,
  geometry: BufferGeometry,
  influences: readonly number[],
): Bounds | undefined {
  const { morphAttributes, morphTargetsRelative } = geometry;
  const sum = { x: 0, y: 0, z: 0, halfX: 0, halfY: 0, halfZ: 0 };
  const add = (bounds: Bounds | undefined, weight: number) => {
    for (const axis of ["x", "y", "z"] as const) sum[axis] += weight * (bounds?.[axis] ?? Number.NaN);
    for (const axis of ["halfX", "halfY", "halfZ"] as const)
      sum[axis] += Math.abs(weight) * (bounds?.[axis] ?? 0);
  };
  let ofBase = 1;
  morphAttributes.position?.forEach((target, i) => {
    if (!influences[i]) return;
    add(boundsOf(target), influences[i]);
    if (!morphTargetsRelative) ofBase -= influences[i];
  });
  add(base, ofBase);
  return Number.isFinite(sum.x) ? sum : undefined;
}

/** Returns a function that reads a morphed vertex, before any skinning. */
export function vertexReaderOf(object: Morphable): (vertex: number, target: Vector3) => Vector3 {
  const { attributes, morphAttributes, morphTargetsRelative } = object.geometry;
  const read = (vertex: number, target: Vector3) => target.fromBufferAttribute(attributes.position, vertex);
  if (!isMorphed(object)) return read;
  return (vertex, target) => {
    const [base, offset] = [read(vertex, target).clone(), target.clone()];
    morphAttributes.position?.forEach((morph, i) => {
      offset.fromBufferAttribute(morph, vertex);
      target.addScaledVector(
        morphTargetsRelative ? offset : offset.sub(base),
        object.morphTargetInfluences?.[i] ?? 0,
      );
    });
    return target;
  };
}
