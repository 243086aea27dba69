// Lines and points, which a ray hits when it passes within a threshold, whatever size they are drawn at.
import { type Intersection, type Object3D, type Raycaster, Vector3 } from "three";
import { asA, materialsOf, thresholdKey } from "./graph.js";
import type { Inquiry } from "./inquiry.js";
import { depthOf, isPerspective, pictureHeight, pixelSize } from "./projection.js";
import { hitsOf, temporarily } from "./replay.js";

type Key = NonNullable<ReturnType<typeof thresholdKey>>;

export const thresholdOf = (raycaster: Raycaster, key: Key): number => raycaster.params[key]?.threshold ?? 0;

/** One significant digit. */
export const roundThreshold = (threshold: number): number => Number(threshold.toPrecision(1));

export const thresholdLine = (key: Key, threshold: number): string =>
  key === "Line2"
    ? `raycaster.params.Line2 = { threshold: ${threshold} }`
    : `raycaster.params.${key}.threshold = ${threshold}`;

export function hitsWithThreshold({ cast }: Inquiry, key: Key, threshold: number): Intersection[] {
  return temporarily((assign) => {
    assign(cast.raycaster, "params", { ...cast.raycaster.params, [key]: { threshold } });
    return hitsOf(cast);
  });
}

/** How far a place on a line or a point is from the ray. */
export interface Offset {
  length: number;
  pixels: number;
  /** Whether the ray goes through what is drawn of it. */
  isUnderCursor: boolean;
}

/** Half the drawn width in pixels. A size that a shader sets is unknown, and is taken to be generous. */
function drawnRadius({ camera, view }: Inquiry, node: Object3D, depth: number): number {
  const material = materialsOf(node)[0] as {
    size?: number;
    sizeAttenuation?: boolean;
    linewidth?: number;
    worldUnits?: boolean;
  };
  if (asA("LineSegments2", node))
    return (material.linewidth ?? 1) / 2 / (material.worldUnits ? pixelSize(camera, view, depth) : 1);
  if (!asA("Points", node)) return 0.5;
  const shrinks = material.sizeAttenuation && (!camera || isPerspective(camera));
  // A point is a square, whose corners are further out than its sides.
  return Math.SQRT1_2 * (material.size ?? 16) * (shrinks ? pictureHeight(view) / 2 / depth : 1);
}

export function offsetOf(inquiry: Inquiry, node: Object3D, point: Vector3): Offset {
  const { cast, camera, view } = inquiry;
  const length = cast.raycaster.ray.distanceToPoint(point);
  const depth = camera ? depthOf(camera, point) : point.distanceTo(cast.raycaster.ray.origin);
  const pixels = length / pixelSize(camera, view, Math.abs(depth));
  return { length, pixels, isUnderCursor: pixels <= drawnRadius(inquiry, node, Math.abs(depth)) + 1 };
}

/** Undefined for a hit on anything but a line or a point. */
export function hitOffset(inquiry: Inquiry, hit: Intersection): Offset | undefined {
  const { object, index } = hit;
  if (!thresholdKey(object)) return undefined;
  const position = asA("Points", object)?.geometry.attributes.position;
  const point =
    position && index !== undefined
      ? new Vector3().fromBufferAttribute(position, index).applyMatrix4(object.matrixWorld)
      : (hit.pointOnLine ?? hit.point);
  return offsetOf(inquiry, object, point);
}
