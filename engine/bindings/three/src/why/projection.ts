// Between the page's pixels and the world, by the matrices that draw the picture.
import { type Camera, Ray, Vector2, Vector3 } from "three";
import type { View } from "./view.js";

export const isPerspective = (camera: Camera): boolean => camera.projectionMatrix.elements[15] === 0;

export const depthOf = (camera: Camera, point: Vector3): number =>
  -point.clone().applyMatrix4(camera.matrixWorldInverse).z;

export const cursorNdc = ({ cursor, picture }: View): Vector2 =>
  new Vector2(
    ((cursor.clientX - picture.left) / picture.width) * 2 - 1,
    1 - ((cursor.clientY - picture.top) / picture.height) * 2,
  );

function ndcOf(camera: Camera, point: Vector3): Vector2 {
  const { x, y } = point.clone().project(camera);
  return new Vector2(x, y);
}

/** The ray that `setFromCamera` makes if the camera's cached inverses are right. */
export function rayThrough(camera: Camera, { x, y }: Vector2): Ray {
  const point = new Vector3(x, y, 0.5).applyMatrix4(camera.projectionMatrix.clone().invert());
  const ray = isPerspective(camera) ? new Ray(new Vector3(), point.normalize()) : new Ray(point.setZ(0));
  return ray.applyMatrix4(camera.matrixWorldInverse.clone().invert());
}

/** From the cursor to where `point` is drawn, in CSS pixels to the right and down. */
export function offsetFromCursor(view: View, point: Vector3): Vector2 {
  const { width, height } = view.picture;
  return ndcOf(view.camera, point)
    .sub(cursorNdc(view))
    .multiply(new Vector2(width / 2, -height / 2));
}

/** What stands in for a picture or a camera that is not given: three.js's default lens, on a laptop's screen. */
const usual = { height: 800, focalLength: 1 / Math.tan((25 * Math.PI) / 180) };

export const pictureHeight = (view: View | undefined): number => view?.picture.height ?? usual.height;

/** The size of a CSS pixel in world units, at a `depth`. */
export function pixelSize(camera: Camera | undefined, view: View | undefined, depth: number): number {
  const focalLength = Math.abs(camera?.projectionMatrix.elements[5] ?? usual.focalLength);
  return (2 * (!camera || isPerspective(camera) ? depth : 1)) / focalLength / pictureHeight(view);
}

export const aspectOf = ({ projectionMatrix: { elements } }: Camera): number =>
  Math.abs((elements[5] as number) / (elements[0] as number));

export const isFiniteRay = ({ origin, direction }: Ray) =>
  Number.isFinite(origin.lengthSq() + direction.lengthSq());
export const isUnit = ({ direction }: Ray) => Math.abs(direction.length() - 1) < 1e-5;

/** Two places on the ray, at depths where picks happen. */
export function samplesOf(ray: Ray, camera: Camera): Vector3[] {
  const { near = 0.1, far = 1000 } = camera as { near?: number; far?: number };
  const unit = new Ray(ray.origin, ray.direction.clone().normalize());
  const start = Math.max(near, 1e-3);
  return [start, Math.max(2 * start, Math.min(far, 1e6))].map((distance) => unit.at(distance, new Vector3()));
}

/** Browsers round a click's position down to a whole pixel, but not a pointermove's. */
export function runsThroughCursor(view: View, ray: Ray): boolean {
  const [start, end] = samplesOf(ray, view.camera) as [Vector3, Vector3];
  const offsets = [start, end].flatMap((point) => offsetFromCursor(view, point).toArray());
  return (
    depthOf(view.camera, end) > depthOf(view.camera, start) &&
    offsets.every((offset) => Math.abs(offset) < 1 - 1e-6)
  );
}

/** The pointer for which `camera` makes this ray, if there is one. */
export function pointerOf(ray: Ray, camera: Camera) {
  const [start, end] = samplesOf(ray, camera).map((point) => ndcOf(camera, point));
  const isForward = end && rayThrough(camera, end).direction.dot(ray.direction) > 0;
  return start && isForward && start.distanceTo(end) < 1e-5 * (1 + end.lengthSq()) ? end : undefined;
}
