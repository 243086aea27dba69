// Where WebGL draws a point or a segment, measured from the cursor.
import { Line3, type Plane, Vector2, Vector3 } from "three";
import type { Cursor, Found, Touch, Wire } from "./bodies.js";
import { type View, depthOf, project, wOf } from "./view.js";

const start = /* @__PURE__ */ new Vector3();
const end = /* @__PURE__ */ new Vector3();
const from = /* @__PURE__ */ new Vector2();
const to = /* @__PURE__ */ new Vector2();

/** From the cursor to where a point is drawn, in the units of the renderer's size. */
export const offsetOf = ({ view, position }: Cursor, point: Vector3, target: Vector2): Vector2 =>
  project(view, point, target).sub(position).divide(view.picture.scale);

/** `halfWidth` is in the units of the renderer's size, and is given the segment's run on screen. */
export function touchSegment(
  a: Vector3,
  b: Vector3,
  cursor: Cursor,
  halfWidth: (run: Vector2) => number,
): Touch {
  const { view } = cursor;
  offsetOf(cursor, a, from);
  const run = offsetOf(cursor, b, to).sub(from);
  const t = Math.max(0, Math.min(1, -from.dot(run) / run.lengthSq())) || 0;
  const distance = from.addScaledVector(run, t).length();
  const scale = distance > 0 ? from.multiply(view.picture.scale).length() / distance : 1;
  // Perspective-correct interpolation.
  const weight = t * wOf(view, a);
  return { gap: (distance - halfWidth(run)) * scale, along: weight / (weight + (1 - t) * wOf(view, b)) };
}

/** A plain line lights one pixel in each column or each row, whatever its `linewidth`. */
export const touchHairline = (a: Vector3, b: Vector3, cursor: Cursor): Touch =>
  touchSegment(
    a,
    b,
    cursor,
    (run) =>
      (Math.max(Math.abs(run.x), Math.abs(run.y)) / run.length() || 0) / (2 * cursor.view.picture.pixelRatio),
  );

/** Shortens a segment to the part that the planes keep, and returns where that starts and ends along it. */
export function trim(a: Vector3, b: Vector3, planes: readonly Plane[]): [number, number] | undefined {
  let low = 0;
  let high = 1;
  for (const plane of planes) {
    const atA = plane.distanceToPoint(a);
    const atB = plane.distanceToPoint(b);
    if (!(atA >= 0 || atB >= 0)) return undefined;
    if (atA < 0) low = Math.max(low, atA / (atA - atB));
    if (atB < 0) high = Math.min(high, atA / (atA - atB));
  }
  if (low > high) return undefined;
  if (high < 1) b.lerp(a, 1 - high);
  if (low > 0) a.lerp(b, low / high);
  return [low, high];
}

/** A primitive's ends in the world. The next call reuses the vectors. */
export function worldEnds(wire: Wire, primitive: number): [Vector3, Vector3] {
  wire.ends(primitive, start, end);
  return [start.applyMatrix4(wire.matrix), end.applyMatrix4(wire.matrix)];
}

/** Where the part of a primitive that the planes keep comes nearest to the cursor. */
export function touchOf(
  wire: Wire,
  primitive: number,
  cursor: Cursor,
  planes: readonly Plane[],
): Touch | undefined {
  const [a, b] = worldEnds(wire, primitive);
  const kept = trim(a, b, planes);
  if (!kept) return undefined;
  const touch = wire.touch(a, b, cursor);
  touch.along = kept[0] + touch.along * (kept[1] - kept[0]);
  return touch;
}

/** The fragment at a place along a primitive. */
export function foundOn(view: View, wire: Wire, primitive: number, { gap, along }: Touch): Found {
  const [a, b] = worldEnds(wire, primitive);
  const point = a.clone().lerp(b, along);
  const corners = wire.corners(primitive);
  const isPoint = wire.form === "points";
  return {
    source: wire,
    draw: wire.draws[0],
    instance: wire.instance,
    primitive,
    corners,
    weights: [1 - along, along],
    point,
    depth: depthOf(view, point),
    gap: Math.max(0, gap),
    element: isPoint ? "vertex" : "edge",
    vertex: isPoint ? corners[0] : undefined,
    edge: isPoint ? undefined : new Line3(a.clone(), b.clone()),
  };
}
