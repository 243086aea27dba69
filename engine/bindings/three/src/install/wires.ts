// `raycast` for lines and points. three.js's own method tests those near the ray, as a geometry of their own.
import type {
  BufferAttribute,
  Intersection,
  Line,
  LineLoop,
  LineSegments,
  Matrix4,
  Points,
  Ray,
  Raycaster,
} from "three";
import { vertexAt } from "../shapes/attributes.js";
import { boundsOf, isAffine, passesBy } from "../shapes/bounds.js";
import { wiresOf } from "../shapes/wires.js";
import { drawnCountOf, localRay } from "./meshes.js";

export interface WireScratch {
  /** `Points` or `LineSegments`, whose bounding sphere is infinite. */
  readonly standIn: Points | LineSegments;
  /** three.js's own method. */
  readonly raycast: Line["raycast"];
  readonly indexOf: (vertices: number[]) => BufferAttribute;
  readonly revision: number;
  readonly ray: Ray;
  readonly inverse: Matrix4;
}

/** The threshold in the object's space, as that release of three.js computes it. */
function localThreshold({ matrixWorld, scale }: Line | Points, threshold: number, revision: number): number {
  return Math.abs(
    threshold / (revision < 188 ? (scale.x + scale.y + scale.z) / 3 : matrixWorld.getMaxScaleOnAxis()),
  );
}

/** The first element of each point or segment near the ray. A loop's last is always among them. */
function elementsNear(object: Line | Points, ray: Ray, radius: number): number[] | undefined {
  const { start } = object.geometry.drawRange;
  const count = drawnCountOf(object.geometry);
  const step = (object as LineSegments).isLineSegments ? 2 : 1;
  if (!(start >= 0 && start % step === 0 && Number.isInteger(count) && count >= step)) return undefined;
  const shape = wiresOf(object);
  const drawn = (object as Points).isPoints ? count : Math.floor((count + step - 2) / step);
  const found = shape?.rest()
    ? shape.candidates(ray, radius, { start: start / step, count: drawn })
    : undefined;
  const elements = found?.map((primitive) => step * primitive);
  if ((object as LineLoop).isLineLoop) elements?.push(start + count - 1);
  return elements;
}

function verticesOf(object: Line | Points, elements: number[]): number[] {
  const { drawRange } = object.geometry;
  const vertexOf = (element: number) => vertexAt(object.geometry, element);
  if ((object as Points).isPoints) return elements.map(vertexOf);
  const end = drawRange.start + drawnCountOf(object.geometry);
  const vertices: number[] = [];
  for (const element of elements)
    vertices.push(vertexOf(element), vertexOf(element + 1 < end ? element + 1 : drawRange.start));
  return vertices;
}

/** Returns false, having added nothing, for an object that three.js's own method must take. */
export function castAtWires(
  object: Line | Points,
  raycaster: Raycaster,
  hits: Intersection[],
  scratch: WireScratch,
): boolean {
  const { geometry, matrixWorld } = object;
  const { isPoints } = object as Points;
  const { threshold } = isPoints ? raycaster.params.Points : raycaster.params.Line;
  const bounds = boundsOf(geometry.attributes.position);
  if (!bounds || !isAffine(matrixWorld.elements, 0)) return false;
  const radius = localThreshold(object, threshold, scratch.revision);
  const { x, y, z, halfX, halfY, halfZ } = bounds;
  const widened = { x, y, z, halfX: halfX + radius, halfY: halfY + radius, halfZ: halfZ + radius };
  if (passesBy(raycaster.ray, raycaster.far, widened, matrixWorld)) return true;
  const ray = localRay(raycaster.ray, matrixWorld, scratch.inverse, scratch.ray);
  if (!ray) return true;
  const elements = elementsNear(object, ray, radius);
  if (!elements) return false;
  if (elements.length === 0) return true;

  const { standIn } = scratch;
  const before = hits.length;
  standIn.matrixWorld.copy(matrixWorld);
  standIn.scale.copy(object.scale);
  standIn.geometry.index = scratch.indexOf(verticesOf(object, elements));
  standIn.geometry.attributes = geometry.attributes;
  scratch.raycast.call(standIn, raycaster, hits);
  standIn.geometry.attributes = {};
  for (let i = before; i < hits.length; i++) {
    hits[i].object = object;
    // A point's hit names its vertex, and since r173 a segment's names its place in the index.
    if (!isPoints && scratch.revision >= 173) hits[i].index = elements[(hits[i].index ?? 0) / 2];
  }
  return true;
}
