// The terms in which every kind of object tells `Picker` what it draws.
import type { Intersection, Line3, Matrix4, Object3D, Ray, Vector2, Vector3 } from "three";
import type { Shape } from "../shapes/shape.js";
import { type Draw, isWireframe } from "./draws.js";
import type { View } from "./view.js";
import type { Volume } from "./volume.js";

/** An object that the renderer would draw. It lasts for one query. */
export interface Item {
  readonly object: Object3D;
  readonly kind: Kind | undefined;
  readonly draws: readonly Draw[];
  /** Whether its own `raycast` says where it is: that is a custom one, or the engine has refused its data. */
  isAsked: boolean;
}

/** Meshes, points and so on. Each has a file in kinds/. */
export interface Kind {
  /** Whether it draws only points or segments. If it does not say, a `wireframe` material decides. */
  readonly isWire?: boolean;
  /** A quick test, which may say yes wrongly. */
  isNear(object: Object3D, volume: Volume): boolean;
  /** Those that may be in the volume. There is no answer for data that cannot be read. */
  bodies(item: Item, volume: Volume): Body[] | undefined;
}

/** Which instance of an `InstancedMesh` or a `BatchedMesh`. */
export interface Instance {
  readonly instanceId?: number;
  readonly batchId?: number;
}

/** An object or one of its instances, placed in the world. */
export type Body = Surface | Wire;

interface Placed {
  readonly item: Item;
  readonly instance?: Instance;
  readonly matrix: Matrix4;
  readonly draws: readonly Draw[];
  /** The vertices of a primitive, by their numbers in the geometry's attributes. */
  corners(primitive: number): number[];
  /** What an `Intersection` calls a primitive. */
  numberOf(primitive: number): number;
  /** What three.js's own intersection would have, besides `object` and the instance. */
  fields(found: Found, ray: Ray): Partial<Intersection>;
}

/** Triangles or Gaussian splats, which the engine searches. */
export interface Surface extends Placed {
  readonly form: "triangles" | "splats";
  readonly triangleCount: number;
  readonly snaps: boolean;
  /** Poses the shape, which holds until the next body of the same geometry is posed. */
  shape(): Shape | undefined;
}

/** Points or segments, whose size on screen their one draw decides. */
export interface Wire extends Placed {
  readonly form: "points" | "segments";
  /** In rising order, the drawn primitives that may be in the volume, or all of them. */
  primitives(volume?: Volume): Uint32Array;
  /** In the body's own space. A point has both ends in one place. */
  ends(primitive: number, start: Vector3, end: Vector3): void;
  /** The ends are in the world, and in front of the eye. */
  touch(start: Vector3, end: Vector3, cursor: Cursor): Touch;
  /** Whether a place along a segment is between two dashes. */
  isBetweenDashes?(primitive: number, touch: Touch): boolean;
}

export interface Cursor {
  readonly view: View;
  readonly position: Vector2;
  readonly ray: Ray;
}

/** Where a point or a segment, as it is drawn, comes nearest to the cursor. */
export interface Touch {
  /** In client pixels. It is not positive if the cursor is covered. */
  gap: number;
  /** From 0 at the segment's start to 1 at its end. */
  along: number;
  /** Where the cursor is on a point's square, from its bottom left. */
  uv?: [number, number];
}

/** A place on a primitive, as one draw rasterises it. */
export interface Fragment {
  readonly draw: Draw;
  readonly instance?: Instance | undefined;
  readonly corners: readonly number[];
  readonly weights: readonly number[];
  readonly point: Vector3;
  /** The side of a triangle that is seen, as WebGL counts it. */
  readonly side?: "front" | "back" | undefined;
  readonly squareUv?: [number, number] | undefined;
  readonly isBetweenDashes?: boolean | undefined;
}

/** A fragment that a query has found. */
export interface Found extends Fragment {
  /** What it lies on, or else the intersection that an object's own `raycast` gave. */
  readonly source: Body | Intersection;
  readonly primitive: number;
  readonly depth: number;
  /** From the cursor, in client pixels. */
  readonly gap: number;
  readonly element: "face" | "edge" | "vertex";
  /** A surface's unit normal, in the world. */
  readonly normal?: Vector3;
  readonly vertex?: number | undefined;
  readonly edge?: Line3 | undefined;
}

export const isSurface = (body: Body): body is Surface => body.form === "triangles" || body.form === "splats";
export const isWire = (body: Body): body is Wire => !isSurface(body);
export const isOnSplats = ({ source }: Found): boolean => (source as Body).form === "splats";
export const drawsWires = ({ kind, draws }: Item): boolean => kind?.isWire ?? draws.some(isWireframe);
