// The clipping planes that apply to a draw.
import type { Material, Object3D, Plane, ShaderMaterial, Vector3 } from "three";
import type { PickRenderer } from "./picture.js";

export interface Clipping {
  /** A point is clipped if it is behind any of these. */
  readonly union: readonly Plane[];
  /** It is also clipped if it is behind all of these. */
  readonly intersection: readonly Plane[];
}

/** A material, or a `ClippingGroup` of the WebGPU renderer. */
interface Clipper {
  readonly isClippingGroup?: boolean;
  readonly enabled?: boolean;
  readonly clippingPlanes?: readonly Plane[] | null;
  readonly clipIntersection?: boolean;
}

export function clippingOf(object: Object3D, material: Material, renderer?: PickRenderer): Clipping {
  const clipping = { union: [] as Plane[], intersection: [] as Plane[] };
  const shader = material as ShaderMaterial;
  if (shader.isShaderMaterial && !shader.clipping) return clipping;
  const add = ({ clippingPlanes, clipIntersection }: Clipper) =>
    (clipIntersection ? clipping.intersection : clipping.union).push(...(clippingPlanes ?? []));
  add(renderer ?? {});
  if (renderer?.localClippingEnabled) add(material);
  for (let above = object.parent; above; above = above.parent)
    if ((above as Clipper).isClippingGroup && (above as Clipper).enabled) add(above as Clipper);
  return clipping;
}

/** `passed` are planes that the point is known to be on the kept side of, or to lie in. */
export function isClipped(
  { union, intersection }: Clipping,
  point: Vector3,
  passed: readonly Plane[],
): boolean {
  const isBehind = (plane: Plane) => plane.distanceToPoint(point) < 0;
  return (
    union.some((plane) => isBehind(plane) && !passed.includes(plane)) ||
    (intersection.length > 0 && intersection.every(isBehind))
  );
}
