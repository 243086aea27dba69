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

export function ndcOf(camera: Camera, point: Vector3): Vector2 {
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
