// Turns what a search has found into three.js's `Intersection`.
import type { Intersection, Line3 } from "three";
import type { Cursor, Found } from "./bodies.js";

/** An `Intersection` with the fields that three.js's own would have, and a few more. */
export interface PickHit extends Intersection {
  /** What `point` lies on. On a mesh it is `"face"` unless the pick has snapped. */
  element: "face" | "edge" | "vertex";
  /** How far from the cursor it is drawn, in CSS pixels. It is 0 for what is under the cursor. */
  gap: number;
  /** On a vertex, its number in the geometry's attributes. A corner that a clipping plane made has none. */
  vertex?: number;
  /** On an edge, its ends in world space. */
  edge?: Line3;
  /** Of a wide line, the point on its centre line. */
  pointOnLine?: Intersection["point"];
}

export function hitOf(found: Found, { ray }: Cursor, snap: boolean): PickHit {
  const { source, point, element, gap, vertex, edge } = found;
  const extras = { element, gap, ...(vertex !== undefined && { vertex }), ...(edge && { edge }) };
  if (!("form" in source)) return { ...source, ...extras };
  const distance = point.clone().sub(ray.origin).dot(ray.direction);
  const hit = {
    distance,
    point,
    object: source.item.object,
    ...source.fields(found, ray),
    ...source.instance,
    ...extras,
  };
  // three.js puts some points on the ray, and a snap is on the thing itself.
  return snap ? { ...hit, point } : hit;
}
