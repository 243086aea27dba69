// A camera in its picture. A screen position is in client pixels from the picture's top left.
import {
  type ArrayCamera,
  type Camera,
  Matrix4,
  Plane,
  Ray,
  Vector2,
  Vector3,
  type Vector4,
  WebGPUCoordinateSystem,
} from "three";
import { type PickRenderer, type Picture, holds, pictureOf } from "./picture.js";
import type { Turn } from "./turn.js";

export interface View {
  readonly camera: Camera;
  readonly renderer: PickRenderer;
  readonly picture: Picture;
  /** From the world to clip space, with x and y scaled so that dividing by w gives a screen position. */
  readonly toScreen: Matrix4;
  /** From clip space to the camera's. */
  readonly fromClip: Matrix4;
  /** From the camera's space to the world. */
  readonly toWorld: Matrix4;
  readonly depthPlanes: readonly Plane[];
  readonly isPerspective: boolean;
  /** Whether the camera reverses the winding of triangles. */
  readonly isMirrored: boolean;
  /** The client pixels that a world unit takes where w is 1, along the axis on which they are fewer. */
  readonly focalLength: number;
  /** The greater side of a pixel of the drawing buffer, in client pixels. */
  readonly pixel: number;
}

/** Whether depth in clip space runs from 0 to 1, and not from -1. */
export const hasUnitDepth = (camera: Camera): boolean =>
  camera.reversedDepth || camera.coordinateSystem === WebGPUCoordinateSystem;

/** The near and the far plane, in the world. Their normals point inward, and are not of unit length. */
export function depthPlanesOf(camera: Camera): Plane[] {
  const e = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).elements;
  const plane = (z: number, w: number) =>
    new Plane().setComponents(
      z * e[2] + w * e[3],
      z * e[6] + w * e[7],
      z * e[10] + w * e[11],
      z * e[14] + w * e[15],
    );
  return [plane(1, hasUnitDepth(camera) ? 0 : 1), plane(-1, 1)];
}

/** The view that shows a point of the page. Of an `ArrayCamera`, it is the last that is drawn there. */
export function viewAt(
  client: Vector2,
  camera: Camera,
  renderer: PickRenderer,
  viewport?: Vector4,
  turn?: Turn,
): View {
  const views = ((camera as ArrayCamera).cameras ?? []).map((one) =>
    viewOf(one, renderer, one.viewport?.clone().divideScalar(renderer.getPixelRatio()), turn),
  );
  return (
    views.findLast((view) => holds(view.picture, client)) ??
    views[0] ??
    viewOf(camera, renderer, viewport, turn)
  );
}

function viewOf(camera: Camera, renderer: PickRenderer, viewport?: Vector4, turn?: Turn): View {
  const picture = pictureOf(renderer, viewport, turn);
  const [x, y] = [picture.width / 2, picture.height / 2];
  const lens = camera.projectionMatrix.elements;
  const toWorld = new Matrix4().copy(camera.matrixWorldInverse).invert();
  return {
    camera,
    renderer,
    picture,
    toScreen: new Matrix4(x, 0, 0, x, 0, -y, 0, y, 0, 0, 1, 0, 0, 0, 0, 1)
      .multiply(camera.projectionMatrix)
      .multiply(camera.matrixWorldInverse),
    fromClip: new Matrix4().copy(camera.projectionMatrix).invert(),
    toWorld,
    depthPlanes: depthPlanesOf(camera),
    isPerspective: lens[11] !== 0,
    isMirrored: toWorld.determinant() * (lens[0] * lens[5] - lens[1] * lens[4]) < 0,
    focalLength: Math.min(x * Math.hypot(lens[0], lens[4]), y * Math.hypot(lens[1], lens[5])),
    pixel: Math.max(picture.scale.x, picture.scale.y) / picture.pixelRatio,
  };
}

export function refuseCamera(): never {
  throw new RangeError("raypick: the camera cannot see; check its matrices, fov, aspect, near and far");
}

/** The ray that `Raycaster.setFromCamera` would make. */
export function rayThrough({ picture, fromClip, toWorld, isPerspective }: View, position: Vector2): Ray {
  const point = new Vector3((2 * position.x) / picture.width - 1, 1 - (2 * position.y) / picture.height, 0.5);
  point.applyMatrix4(fromClip);
  const ray = isPerspective ? new Ray(new Vector3(), point) : new Ray(point.setZ(0));
  ray.applyMatrix4(toWorld);
  return ray.direction.lengthSq() > 0 && Number.isFinite(ray.origin.lengthSq()) ? ray : refuseCamera();
}

/** The w of a point in clip space: its depth in perspective, and otherwise 1. */
export function wOf({ toScreen: { elements: e } }: View, { x, y, z }: Vector3): number {
  return e[3] * x + e[7] * y + e[11] * z + e[15];
}

export function project(view: View, point: Vector3, target = new Vector2()): Vector2 {
  const e = view.toScreen.elements;
  const { x, y, z } = point;
  const w = wOf(view, point);
  return target.set(
    (e[0] * x + e[4] * y + e[8] * z + e[12]) / w,
    (e[1] * x + e[5] * y + e[9] * z + e[13]) / w,
  );
}

/** How far a point is along the line of sight. */
export function depthOf({ camera }: View, { x, y, z }: Vector3): number {
  const e = camera.matrixWorldInverse.elements;
  return -(e[2] * x + e[6] * y + e[10] * z + e[14]);
}

/** The length in the world of one client pixel at a point's depth. */
export const unitAt = (view: View, point: Vector3): number => wOf(view, point) / view.focalLength;
