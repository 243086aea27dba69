// The part of the world that is drawn in a rectangle of the screen, and culling against it.
import { Box2, type Matrix4, type Vector2 } from "three";
import { engine } from "../engine.js";
import type { Bounds } from "../shapes/bounds.js";
import type { Shape } from "../shapes/shape.js";
import type { Pointer } from "../wasm.js";
import { readList, withList } from "./lists.js";
import type { View } from "./view.js";

/** native/engine/frustum_culling.cpp. A frustum is a list of six plane equations in the shape's space. */
interface Exports {
  /** Whether a mesh's bounds, in its pose, may be in the frustum. */
  frustum_meets(geometry: Pointer, frustum: Pointer): number;
  /** Lists the primitives that may be in the frustum, as 32-bit numbers. The caller frees the list. */
  frustum_find(geometry: Pointer, frustum: Pointer): Pointer;
}

export interface Volume {
  readonly view: View;
  readonly rectangle: Box2;
  /** Six plane equations, which are not negative inside. */
  readonly planes: readonly number[];
}

/** How far from its own place a point or a line is drawn. */
export interface Margin {
  readonly pixels: number;
  readonly world: number;
}

/** It always has a pixel to spare, which covers rounding and the width of a plain line. */
export function volumeOf(
  view: View,
  rectangle: Box2,
  { pixels, world }: Margin = { pixels: 0, world: 0 },
): Volume {
  const e = view.toScreen.elements;
  const planes: number[] = [];
  const add = (x: number, y: number, z: number, w: number) =>
    planes.push(x, y, z, w + world * Math.sqrt(x * x + y * y + z * z));
  const addSide = (row: number, sign: number, at: number) => {
    const w = pixels + view.pixel - sign * at;
    add(
      sign * e[row] + w * e[3],
      sign * e[row + 4] + w * e[7],
      sign * e[row + 8] + w * e[11],
      sign * e[row + 12] + w * e[15],
    );
  };
  addSide(0, 1, rectangle.min.x);
  addSide(0, -1, rectangle.max.x);
  addSide(1, 1, rectangle.min.y);
  addSide(1, -1, rectangle.max.y);
  for (const { normal, constant } of view.depthPlanes) add(normal.x, normal.y, normal.z, constant);
  while (planes.length < 24) planes.push(0);
  return { view, rectangle, planes };
}

export const volumeAround = (view: View, position: Vector2, radius: number): Volume =>
  volumeOf(view, new Box2().expandByPoint(position).expandByScalar(radius));

export const widened = ({ view, rectangle }: Volume, margin: Margin): Volume =>
  volumeOf(view, rectangle, margin);

/** Whether transformed bounds may be in the volume. Unknown ones may, and those under a matrix with NaN are not. */
export function meets({ planes }: Volume, bounds: Bounds | undefined, { elements: e }: Matrix4): boolean {
  if (!bounds || e[3] !== 0 || e[7] !== 0 || e[11] !== 0 || e[15] !== 1) return !Number.isNaN(e[15]);
  for (let i = 0; i < planes.length; i += 4) {
    const a = planes[i];
    const b = planes[i + 1];
    const c = planes[i + 2];
    const x = a * e[0] + b * e[1] + c * e[2];
    const y = a * e[4] + b * e[5] + c * e[6];
    const z = a * e[8] + b * e[9] + c * e[10];
    const centre =
      x * bounds.x + y * bounds.y + z * bounds.z + a * e[12] + b * e[13] + c * e[14] + planes[i + 3];
    const spread = Math.abs(x) * bounds.halfX + Math.abs(y) * bounds.halfY + Math.abs(z) * bounds.halfZ;
    if (!(centre + spread >= 0)) return false;
  }
  return true;
}

function localPlanes({ planes }: Volume, { elements: e }: Matrix4): number[] {
  return planes.map((_, i) => {
    const [plane, column] = [i & ~3, 4 * (i & 3)];
    let sum = 0;
    for (let k = 0; k < 4; k++) sum += planes[plane + k] * e[column + k];
    return sum;
  });
}

/** The shape must be a mesh that is ready for a query. */
export const shapeMeets = (volume: Volume, shape: Shape, matrix: Matrix4): boolean =>
  withList(localPlanes(volume, matrix), (frustum) =>
    Boolean((engine().exports as unknown as Exports).frustum_meets(shape.pointer, frustum)),
  );

/** In rising order, the primitives that may be in the volume. The shape must be ready for a query. */
export function primitivesIn(volume: Volume, shape: Shape, matrix: Matrix4): Uint32Array {
  const wasm = engine();
  const list = withList(localPlanes(volume, matrix), (frustum) =>
    (wasm.exports as unknown as Exports).frustum_find(shape.pointer, frustum),
  );
  const found = readList(wasm.u32, list);
  wasm.exports.free(list);
  return found.sort();
}

/** What stands in for `primitivesIn` where there is no shape. */
export const allPrimitives = (count: number): Uint32Array =>
  new Uint32Array(Math.max(0, count)).map((_, n) => n);
