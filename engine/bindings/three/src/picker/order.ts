// The order in which the renderer draws, and the depth test that decides what stays on top.
import {
  AdditiveBlending,
  AlwaysDepth,
  DoubleSide,
  EqualDepth,
  GreaterDepth,
  GreaterEqualDepth,
  type Group,
  type InstancedMesh,
  LessDepth,
  type Material,
  type MeshPhysicalMaterial,
  NeverDepth,
  NotEqualDepth,
  type Object3D,
  type SkinnedMesh,
  Vector3,
} from "three";
import { boundsOf } from "../shapes/bounds.js";
import { alphaOf } from "./alpha.js";
import { type Found, isOnSplats } from "./bodies.js";
import type { Draw } from "./draws.js";
import { blendsByAlpha, reachesDepthTest, shade } from "./shading.js";
import { type View, depthOf, unitAt } from "./view.js";

function groupOrderOf({ camera }: View, object: Object3D): number {
  for (let above = object.parent; above; above = above.parent)
    if ((above as Group).isGroup && above.layers.test(camera.layers)) return above.renderOrder;
  return 0;
}

/** The renderer sorts by the centre of the bounding sphere that it has, stale or not. */
function sortDepthOf(view: View, object: Object3D): number {
  const { boundingSphere, geometry } = object as Partial<InstancedMesh>;
  const centre =
    (boundingSphere ?? geometry?.boundingSphere)?.center ?? boundsOf(geometry?.attributes.position);
  return depthOf(view, new Vector3(centre?.x, centre?.y, centre?.z).applyMatrix4(object.matrixWorld));
}

function sortKeyOf(view: View, { object, material, sequence }: Draw): number[] {
  const list = (material as MeshPhysicalMaterial).transmission > 0 ? 1 : material.transparent ? 2 : 0;
  if (view.renderer.sortObjects === false) return [list, sequence];
  const depth = sortDepthOf(view, object);
  const variant = (object as InstancedMesh).isInstancedMesh
    ? 2
    : (object as SkinnedMesh).isSkinnedMesh
      ? 1
      : 0;
  const inList = list === 0 ? [(material as Material & { id: number }).id, variant, depth] : [-depth];
  return [list, groupOrderOf(view, object), object.renderOrder, ...inList, object.id, sequence];
}

/** Negative if the first is drawn first. */
export function compareDraws(view: View, first: Draw, second: Draw): number {
  if (first === second) return 0;
  first.sortKey ??= sortKeyOf(view, first);
  second.sortKey ??= sortKeyOf(view, second);
  for (let i = 0; i < first.sortKey.length; i++)
    if (first.sortKey[i] !== second.sortKey[i]) return first.sortKey[i] < second.sortKey[i] ? -1 : 1;
  return 0;
}

/** A transparent, double-sided material draws its back faces first. */
const sidePassOf = ({ draw: { material }, side }: Found): number =>
  Number(
    material.transparent && material.side === DoubleSide && !material.forceSinglePass && side === "front",
  );

const instanceOf = ({ instance }: Found): number => instance?.instanceId ?? instance?.batchId ?? 0;

/** Depths that differ by less than this fraction, the rounding of a few float vertices, are equal. */
const depthMargin = 2 ** -22;

function offsetDepthOf(view: View, { depth, normal, point, draw: { material } }: Found): number {
  if (!material.polygonOffset || !normal) return depth;
  const cosine = Math.abs(new Vector3().setFromMatrixColumn(view.toWorld, 2).normalize().dot(normal));
  const slope =
    (view.pixel * unitAt(view, point) * Math.sqrt(Math.max(0, 1 - cosine ** 2))) / Math.max(cosine, 0.01);
  return (
    depth +
    material.polygonOffsetFactor * slope +
    4 * material.polygonOffsetUnits * depthMargin * Math.abs(depth)
  );
}

function passesDepthTest({ depthTest, depthFunc }: Material, depth: number, held: number): boolean {
  if (!depthTest) return true;
  const sign = Math.abs(depth - held) <= depthMargin * Math.abs(depth) ? 0 : Math.sign(depth - held);
  switch (depthFunc) {
    case NeverDepth:
      return false;
    case AlwaysDepth:
      return true;
    case LessDepth:
      return sign < 0;
    case EqualDepth:
      return sign === 0;
    case GreaterEqualDepth:
      return sign >= 0;
    case GreaterDepth:
      return sign > 0;
    case NotEqualDepth:
      return sign !== 0;
    default:
      return sign <= 0;
  }
}

export const ignoresDepth = ({ depthTest, depthFunc }: Material): boolean =>
  !depthTest || depthFunc === AlwaysDepth;

/** WebGL writes no depth while the test is off. */
export const writesDepth = ({ depthTest, depthWrite }: Material): boolean => depthTest && depthWrite;

/** Whether what was drawn before it still shows. */
function isTranslucent(found: Found): boolean {
  const { material } = found.draw;
  return (
    blendsByAlpha(material) &&
    (material.blending === AdditiveBlending || isOnSplats(found) || alphaOf(found) < 1)
  );
}

/** Of the fragments of one pixel, the one that is seen there. */
export function topOf(view: View, fragments: readonly Found[]): Found | undefined {
  const inOrder = fragments.toSorted(
    (a, b) =>
      compareDraws(view, a.draw, b.draw) ||
      sidePassOf(a) - sidePassOf(b) ||
      instanceOf(a) - instanceOf(b) ||
      a.primitive - b.primitive,
  );
  let held = Number.POSITIVE_INFINITY;
  let top: Found | undefined;
  for (const found of inOrder) {
    const { material, clipping } = found.draw;
    const depth = offsetDepthOf(view, found);
    if (!passesDepthTest(material, depth, held)) continue;
    // Every search has applied these planes, and may have found a point that lies in one.
    const unshaded = shade(found, clipping.union);
    if (!reachesDepthTest(unshaded)) continue;
    if (writesDepth(material)) held = depth;
    // Where both show through each other, the nearer is meant, unless the later is an overlay.
    const yields =
      top &&
      top.depth < depth &&
      !ignoresDepth(material) &&
      !ignoresDepth(top.draw.material) &&
      isTranslucent(found) &&
      isTranslucent(top);
    if (!unshaded && !yields) top = found;
  }
  return top;
}
