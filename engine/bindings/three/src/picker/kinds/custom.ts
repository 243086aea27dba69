// An object with a `raycast` of its own, which knows best where it is.
import {
  type InstancedBufferGeometry,
  type Intersection,
  type Line,
  type Mesh,
  type Object3D,
  type Points,
  Raycaster,
  type Sprite,
  Vector3,
} from "three";
import { type SplatObject, attached, splatSourceOf } from "../../shapes/splat_sources.js";
import type { Cursor, Found, Fragment, Item, Wire } from "../bodies.js";
import { type Draw, drawsOf } from "../draws.js";
import { isWithin } from "../visibility.js";
import { depthOf, unitAt } from "../view.js";
import { kindOf } from "./kinds.js";
import { isWideLine } from "./wide_line.js";

/** Each class of three.js that defines `raycast` also defines one of these, except for `Sprite`. */
const stockMethods = [
  "traverse",
  "updateMorphTargets",
  "applyBoneTransform",
  "setMatrixAt",
  "computeLineDistances",
  "addLevel",
  "updateSort",
];

function isStock(object: Object3D): boolean {
  for (let owner = Object.getPrototypeOf(object); owner; owner = Object.getPrototypeOf(owner)) {
    if (!Object.hasOwn(owner, "raycast") || owner.raycast !== object.raycast) continue;
    const isSprite = (object as Sprite).isSprite && Object.hasOwn(Object.getPrototypeOf(owner), "traverse");
    if (isSprite || stockMethods.some((name) => Object.hasOwn(owner, name))) return true;
  }
  return false;
}

const customMethods = /* @__PURE__ */ new WeakMap<object, boolean>();

/** A method that is put on one of three.js's own classes, as `install` does, is not custom. */
export function hasCustomRaycast(object: SplatObject): boolean {
  if (object[attached]) return false;
  const { raycast } = object;
  const known = typeof raycast !== "function" || customMethods.get(raycast);
  if (known !== undefined) return known;
  const isCustom = !isStock(object);
  customMethods.set(raycast, isCustom);
  return isCustom;
}

/** A raycaster for a cursor, which notes whether its ray is read. */
class Probe {
  readonly raycaster = new Raycaster();
  readonly answers = new Map<Object3D, Intersection[]>();
  hasLooked = false;

  constructor({ view, ray }: Cursor) {
    let own = ray.clone();
    this.raycaster.camera = view.camera;
    this.raycaster.layers.mask = view.camera.layers.mask;
    Object.defineProperty(this.raycaster, "ray", {
      get: () => {
        this.hasLooked = true;
        return own;
      },
      set(other) {
        own = other;
      },
    });
  }
}

const probes = /* @__PURE__ */ new WeakMap<Cursor, Probe>();

/** Calls the object's method, once for a cursor. There is no answer if that neither looks at the ray nor reports a hit. */
function ask(object: Object3D, cursor: Cursor): Intersection[] | undefined {
  if (typeof object.raycast !== "function") return undefined;
  if (!probes.has(cursor)) probes.set(cursor, new Probe(cursor));
  const probe = probes.get(cursor) as Probe;
  if (probe.answers.has(object)) return probe.answers.get(object);
  const { params } = probe.raycaster;
  const unit = unitAt(cursor.view, new Vector3().setFromMatrixPosition(object.matrixWorld));
  params.Line.threshold = params.Points.threshold = Math.abs(cursor.view.pixel * unit);
  probe.hasLooked = false;
  const hits: Intersection[] = [];
  object.raycast(probe.raycaster, hits);
  if (!probe.hasLooked && hits.length === 0) return undefined;
  probe.answers.set(object, hits);
  return hits;
}

/** Whether its method does nothing, as `raycast={() => null}` in React Three Fiber. */
export const optsOut = (object: Object3D, cursor: Cursor): boolean => !ask(object, cursor);

/** Whether its geometry is what it draws. A shader places the instances of an instanced geometry. */
export const hasOwnShape = ({ object, kind }: Item): boolean =>
  Boolean(kind) &&
  (isWideLine(object) ||
    splatSourceOf(object) !== undefined ||
    !((object as Mesh).geometry as InstancedBufferGeometry).isInstancedBufferGeometry);

/** A fragment for each of the draws that could make an intersection. */
export function fragmentsOfIntersection(hit: Intersection, draws: readonly Draw[]): Fragment[] {
  const { object, face, barycoord, index, point, instanceId, batchId } = hit;
  const isOnVertex = (object as Points).isPoints && index !== undefined;
  const corners = face && barycoord ? [face.a, face.b, face.c] : isOnVertex ? [index] : [];
  const weights = barycoord?.toArray() ?? [1];
  const isMade = (draw: Draw) =>
    !face || !Array.isArray((object as Mesh).material) || draw.materialIndex === face.materialIndex;
  const squareUv = (object as Sprite).isSprite ? hit.uv?.toArray() : undefined;
  return draws
    .filter(isMade)
    .map((draw) => ({ draw, instance: { instanceId, batchId }, corners, weights, point, squareUv }));
}

export function askedFragments(item: Item, cursor: Cursor): Found[] {
  const { view } = cursor;
  return (ask(item.object, cursor) ?? []).flatMap((hit) => {
    const { object = item.object, point = cursor.ray.at(hit.distance, new Vector3()) } =
      hit as Partial<Intersection>;
    // A method may search the object's descendants, which the walk of the scene has found too.
    if (
      object !== item.object &&
      kindOf(object) &&
      !hasCustomRaycast(object) &&
      isWithin(object, item.object)
    )
      return [];
    const source = { ...hit, object, point };
    const draws = object === item.object ? item.draws : drawsOf(object, view, item.draws[0].sequence);
    const element = (object as Points).isPoints ? "vertex" : (object as Line).isLine ? "edge" : "face";
    return fragmentsOfIntersection(source, draws)
      .slice(0, 1)
      .map(
        (fragment): Found => ({
          ...fragment,
          source,
          primitive: hit.faceIndex ?? 0,
          depth: depthOf(view, point),
          gap: 0,
          element,
        }),
      );
  });
}

/** The one point by which a selection takes an object whose shape is unknown. */
export const originOf = (item: Item): Wire => ({
  form: "points",
  item,
  matrix: item.object.matrixWorld,
  draws: [item.draws[0]],
  corners: () => [],
  numberOf: () => 0,
  primitives: () => Uint32Array.of(0),
  ends: (_, start, end) => end.copy(start.set(0, 0, 0)),
  touch: () => ({ gap: Number.POSITIVE_INFINITY, along: 0 }),
  fields: () => ({}),
});
