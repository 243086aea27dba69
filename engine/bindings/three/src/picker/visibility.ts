// Which objects the renderer passes over, with their descendants.
import { type Camera, type LOD, type Object3D, type OrthographicCamera, Vector3 } from "three";

/** The level that the renderer would choose now, if it chooses. */
export function drawnLevelOf(object: Object3D | null, camera: Camera | undefined): Object3D | null {
  const lod = object as LOD | null;
  if (!(lod?.isLOD && camera && lod.autoUpdate && lod.levels.length > 1 && lod.layers.test(camera.layers)))
    return null;
  const [eye, centre] = [camera, lod].map((one) => new Vector3().setFromMatrixPosition(one.matrixWorld));
  return lod.getObjectForDistance(eye.distanceTo(centre) / ((camera as OrthographicCamera).zoom ?? 1));
}

/** Why an object hides itself and its descendants. The renderer sets `visible` on the levels of detail. */
export function hidingOf(
  object: Object3D,
  drawnLevel: Object3D | null,
): "invisible" | "level_of_detail" | undefined {
  if (drawnLevel && (object.parent as LOD).levels.some((level) => level.object === object))
    return object === drawnLevel ? undefined : "level_of_detail";
  return object.visible ? undefined : "invisible";
}

/** The object, or the ancestor of it, that keeps it from being drawn. */
export function hiderOf(
  object: Object3D,
  camera: Camera | undefined,
): { cause: "invisible" | "level_of_detail"; object: Object3D } | undefined {
  for (let at: Object3D | null = object; at; at = at.parent) {
    const cause = hidingOf(at, drawnLevelOf(at.parent, camera));
    if (cause) return { cause, object: at };
  }
  return undefined;
}

export function isWithin(object: Object3D, ancestor: Object3D): boolean {
  for (let at: Object3D | null = object; at; at = at.parent) if (at === ancestor) return true;
  return false;
}
