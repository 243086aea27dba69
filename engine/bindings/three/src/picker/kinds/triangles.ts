// The bodies of a mesh in one place, which plain, instanced and batched meshes share.
import { type Intersection, type Matrix4, type Mesh, type Ray, Triangle, Vector2, Vector3 } from "three";
import { isReadable, vertexAt } from "../../shapes/attributes.js";
import type { Shape } from "../../shapes/shape.js";
import type { Body, Fragment, Instance, Item } from "../bodies.js";
import { type Draw, isWireframe } from "../draws.js";
import { wireframeOf } from "./wireframe.js";

export interface Placement {
  readonly item: Item;
  readonly draws: readonly Draw[];
  /** It gives the vertices in their pose. */
  readonly mesh: Mesh;
  readonly matrix: Matrix4;
  readonly instance?: Instance;
  /** The element of the geometry at which the shape's triangles start. */
  readonly start: number;
  readonly triangleCount: number;
  shape(): Shape | undefined;
}

export function cornersOf({ mesh: { geometry }, start }: Placement, triangle: number): number[] {
  const first = start + 3 * triangle;
  return [vertexAt(geometry, first), vertexAt(geometry, first + 1), vertexAt(geometry, first + 2)];
}

export const faceIndexOf = ({ start }: Placement, triangle: number): number =>
  Math.floor(start / 3) + triangle;

function interpolate<Vector extends Vector2 | Vector3>(
  mesh: Mesh,
  name: string,
  { corners, weights }: Pick<Fragment, "corners" | "weights">,
  sum: Vector,
): Vector | undefined {
  const attribute = mesh.geometry.attributes[name];
  if (!isReadable(attribute)) return undefined;
  const value = sum.clone() as Vector3;
  // Later versions of three.js morph and skin these too.
  const later = mesh as { getVertexAttribute?(name: string, vertex: number, target: Vector3): void };
  corners.forEach((corner, i) => {
    if (later.getVertexAttribute) later.getVertexAttribute(name, corner, value);
    else value.fromBufferAttribute(attribute, corner);
    sum.addScaledVector(value, weights[i]);
  });
  return sum;
}

/** The fields of `Mesh.raycast`, whose normals are in the object's space. */
export function fieldsOf(
  place: Placement,
  triangle: number,
  weights: readonly number[],
  draw: Draw,
  ray: Ray,
): Partial<Intersection> {
  const { mesh, matrix } = place;
  const corners = cornersOf(place, triangle);
  const [a, b, c] = corners;
  const [pointA, pointB, pointC] = corners.map((corner) => mesh.getVertexPosition(corner, new Vector3()));
  const uv = interpolate(mesh, "uv", { corners, weights }, new Vector2());
  const uv1 = interpolate(mesh, "uv1", { corners, weights }, new Vector2());
  const normal = interpolate(mesh, "normal", { corners, weights }, new Vector3());
  if (normal && normal.dot(ray.direction.clone().transformDirection(matrix.clone().invert())) > 0)
    normal.negate();
  return {
    ...(uv && { uv }),
    ...(uv1 && { uv1 }),
    ...(normal && { normal }),
    face: {
      a,
      b,
      c,
      normal: Triangle.getNormal(pointA, pointB, pointC, new Vector3()),
      materialIndex: draw.materialIndex,
    },
    barycoord: new Vector3().fromArray(weights),
    faceIndex: faceIndexOf(place, triangle),
  };
}

export function bodiesOf(place: Placement): Body[] {
  const { item, instance, matrix, triangleCount, shape } = place;
  const bodies: Body[] = place.draws.filter(isWireframe).map((draw) => wireframeOf(place, draw));
  const draws = bodies.length > 0 ? place.draws.filter((draw) => !isWireframe(draw)) : place.draws;
  if (draws.length > 0)
    bodies.push({
      form: "triangles",
      item,
      instance,
      matrix,
      draws,
      triangleCount,
      snaps: true,
      shape,
      corners: (triangle) => cornersOf(place, triangle),
      numberOf: (triangle) => faceIndexOf(place, triangle),
      fields: ({ primitive, weights, draw }, ray) => fieldsOf(place, primitive, weights, draw, ray),
    });
  return bodies;
}
