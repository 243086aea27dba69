// Why something that a ray meets is not drawn there.
import type { Camera, Intersection, Material, Object3D } from "three";
import type { Fragment } from "./bodies.js";
import { drawsOf, passOf } from "./draws.js";
import { fragmentsOfIntersection } from "./kinds/custom.js";
import type { PickRenderer } from "./picture.js";
import { type Unshaded, shade } from "./shading.js";
import { depthPlanesOf } from "./view.js";
import { hiderOf } from "./visibility.js";

export interface Absence {
  readonly cause: "invisible" | "level_of_detail" | "layers" | "draw_range" | "depth_range" | Unshaded;
  /** The object itself, or the ancestor that is invisible or is the wrong level of detail. */
  readonly object: Object3D;
  readonly material?: Material;
}

/** Why none of an object is drawn, whatever its materials. */
export function absenceOfObject(object: Object3D, camera?: Camera): Absence | undefined {
  const isInLayers = !camera || object.layers.test(camera.layers);
  return hiderOf(object, camera) ?? (isInLayers ? undefined : { cause: "layers", object });
}

export function absenceOfFragment(fragment: Fragment, camera?: Camera): Absence | undefined {
  const { object, material } = fragment.draw;
  const isOutOfRange =
    camera && depthPlanesOf(camera).some((plane) => plane.distanceToPoint(fragment.point) < 0);
  const cause = shade(fragment) ?? (isOutOfRange ? "depth_range" : undefined);
  return absenceOfObject(object, camera) ?? (cause && { cause, object, material });
}

/**
 * Why the renderer draws nothing for one of three.js's intersections, if that is so. It does not ask what is in
 * front. The checks that need the camera or the renderer are skipped without them.
 */
export function absenceOf(hit: Intersection, camera?: Camera, renderer?: PickRenderer): Absence | undefined {
  const { object } = hit;
  const fragments = fragmentsOfIntersection(hit, drawsOf(object, passOf(object, renderer)));
  if (fragments.length === 0) return absenceOfObject(object, camera) ?? { cause: "draw_range", object };
  const absences = fragments.map((fragment) => absenceOfFragment(fragment, camera));
  return absences.every(Boolean) ? absences[0] : undefined;
}
