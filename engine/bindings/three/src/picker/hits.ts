// Turns what a search has found into three.js's `Intersection`.
import type { Intersection, Line3 } from "three";
import type { Cursor, Found } from "./bodies.js";

/** An `Intersection` with the fields that three.js's own would have, and a few more. */
export interface PickHit extends Intersection {
  /** What `point` lies on. On a mesh or splats it is `"face"` unless the pick has snapped. */
  element: "face" | "edge" | "vertex";
  /** How far from the cursor it is drawn, in CSS pixels. It is 0 for what is under the cursor. */
  gap: number;
  /** On a vertex, its number in the geometry's attributes. A corner that a clipping plane made has none. */
  vertex?: number;
  /** On an edge, its ends in world space. */
  edge?: Line3;
  /** On Gaussian splats, the number of the one that makes them half opaque, or whose centre a snap took. */
  splat?: number;
  /** Of a wide line, the point on its centre line. */
  pointOnLine?: Intersection["point"];
}

function intersectionOf(found: Found, { ray }: Cursor, snap: boolean): Intersection {
  const { source, point } = found;
  if (!("form" in source)) return { ...source };
  const distance = point.clone().sub(ray.origin).dot(ray.direction);
  const hit = { distance, point, object: source.item.object };
  Object.assign(hit, source.fields(found, ray), source.instance);
  // three.js puts some points on the ray, and a snap is on the thing itself.
  if (snap) hit.point = point;
  return hit;
}

export function hitOf(found: Found, cursor: Cursor, snap: boolean): PickHit {
  const { element, gap, vertex, edge } = found;
  const hit: PickHit = Object.assign(intersectionOf(found, cursor, snap), { element, gap });
  if (vertex !== undefined) hit.vertex = vertex;
  if (edge) hit.edge = edge;
  return hit;
}
