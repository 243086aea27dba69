// How closely a ray that misses an object passes it. The nearest place is then on an edge or a vertex.
import {
  type Camera,
  Matrix4,
  type Mesh,
  type Object3D,
  type Ray,
  Sphere,
  type Sprite,
  Vector3,
} from "three";
import { type Attribute, elementCountOf, vertexAt } from "../shapes/attributes.js";
import { attributesOf, splatSourceOf } from "../shapes/splat_sources.js";
import { asA, type Drawable } from "./graph.js";

export interface Gap {
  object: Object3D;
  /** In world units. */
  length: number;
  /** The place on the object that is nearest to the ray. */
  point: Vector3;
}

type Edge = [Vector3, Vector3];

/** A range of a geometry's corners, and where it is drawn. */
interface Placement {
  matrix: Matrix4;
  start: number;
  count: number;
  /** It holds the range, in world space. */
  bounds?: Sphere;
}

function placementsOf(node: Drawable): Placement[] {
  const [instanced, batched] = [asA("InstancedMesh", node), asA("BatchedMesh", node)];
  const { geometry, matrixWorld } = node;
  if (instanced) {
    const { position } = geometry.attributes;
    const corners = Array.from({ length: position?.count ?? 0 }, (_, at) => vertexOf(node, at));
    const bounds = new Sphere().setFromPoints(corners);
    return Array.from({ length: Math.min(instanced.count, instanced.instanceMatrix.count) }, (_, id) => {
      const matrix = new Matrix4()
        .fromArray(instanced.instanceMatrix.array, 16 * id)
        .premultiply(matrixWorld);
      return { ...geometry.drawRange, matrix, bounds: bounds.clone().applyMatrix4(matrix) };
    });
  }
  if (!batched) return [{ ...geometry.drawRange, matrix: matrixWorld }];
  // A batch has no public list of the instances that are in use.
  const { _instanceInfo } = batched as unknown as { _instanceInfo: { active: boolean; visible: boolean }[] };
  return _instanceInfo.flatMap(({ active, visible }, id) => {
    if (!active || !visible) return [];
    const geometryId = batched.getGeometryIdAt(id);
    const matrix = batched.getMatrixAt(id, new Matrix4()).premultiply(matrixWorld);
    const { start, count } = batched.getGeometryRangeAt(geometryId) ?? { start: 0, count: 0 };
    return [
      {
        start,
        count,
        matrix,
        bounds: batched.getBoundingSphereAt(geometryId, new Sphere())?.applyMatrix4(matrix),
      },
    ];
  });
}

function vertexOf(node: Drawable, at: number): Vector3 {
  const mesh = asA("Mesh", node);
  if (mesh && !asA("InstancedMesh", node)) return mesh.getVertexPosition(at, new Vector3());
  return new Vector3().fromBufferAttribute(node.geometry.getAttribute("position"), at);
}

/** A triangle that the ray crosses gives only that point. */
function* edgesIn(node: Drawable, { matrix, start, count }: Placement, ray: Ray): Generator<Edge> {
  const end = Math.min(start + count, elementCountOf(node.geometry));
  const corner = (at: number) => vertexOf(node, vertexAt(node.geometry, at)).applyMatrix4(matrix);
  if (asA("Mesh", node))
    for (let at = start; at + 2 < end; at += 3) {
      const corners = [corner(at), corner(at + 1), corner(at + 2)] as const;
      const crossing = ray.intersectTriangle(...corners, false, new Vector3());
      yield* loop(crossing ? [crossing] : [...corners]);
    }
  else if (asA("Points", node)) for (let at = start; at < end; ++at) yield* loop([corner(at)]);
  else
    for (let at = start; at + 1 < end; at += asA("LineSegments", node) ? 2 : 1)
      yield [corner(at), corner(at + 1)];
  if (asA("LineLoop", node) && end > start) yield [corner(end - 1), corner(start)];
}

const loop = (corners: Vector3[]): Edge[] =>
  corners.map((corner, at) => [corner, corners.at(at - 1) as Vector3]);

function* wideLineEdges({ geometry, matrixWorld }: Mesh): Generator<Edge> {
  const end = (name: string, at: number) =>
    new Vector3().fromBufferAttribute(geometry.getAttribute(name), at).applyMatrix4(matrixWorld);
  for (let at = 0; at < (geometry.attributes.instanceStart?.count ?? 0); ++at)
    yield [end("instanceStart", at), end("instanceEnd", at)];
}

/** The geometry of splats is only a quad, so they count by their centres. */
function* centreEdges(centers: Attribute, matrix: Matrix4): Generator<Edge> {
  const centre = new Vector3();
  const edge: Edge = [centre, centre];
  for (let at = 0; at < centers.count; ++at) {
    centre.fromBufferAttribute(centers, at).applyMatrix4(matrix);
    yield edge;
  }
}

function spriteEdges({ matrixWorld, center, material }: Sprite, camera: Camera): Edge[] {
  const middle = new Vector3().setFromMatrixPosition(matrixWorld).applyMatrix4(camera.matrixWorldInverse);
  const size = new Vector3().setFromMatrixScale(matrixWorld);
  if (!material.sizeAttenuation && "isPerspectiveCamera" in camera) size.multiplyScalar(-middle.z);
  const corner = (x: number, y: number) =>
    new Vector3(x - center.x, y - center.y, 0)
      .multiply(size)
      .applyAxisAngle(new Vector3(0, 0, 1), material.rotation)
      .add(middle)
      .applyMatrix4(camera.matrixWorld);
  return loop([corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)]);
}

/** The least gap to any of the `nodes`, or undefined if they have no finite vertex. Sprites need the `camera`. */
export function gapTo(nodes: readonly Object3D[], ray: Ray, camera: Camera | undefined): Gap | undefined {
  let least: Gap | undefined;
  const [onRay, onEdge] = [new Vector3(), new Vector3()];
  function measure(object: Object3D, edges: Iterable<Edge>) {
    for (const [from, to] of edges) {
      if (from.equals(to)) ray.closestPointToPoint(onEdge.copy(from), onRay);
      else ray.distanceSqToSegment(from, to, onRay, onEdge);
      const length = onRay.distanceTo(onEdge);
      if (length < (least?.length ?? Number.POSITIVE_INFINITY))
        least = { object, length, point: onEdge.clone() };
    }
  }
  for (const node of nodes) {
    const splats = splatSourceOf(node);
    const [sprite, wide] = [asA("Sprite", node), asA("LineSegments2", node)];
    if (splats) measure(node, centreEdges(attributesOf(splats).centers, node.matrixWorld));
    else if (sprite) measure(node, camera ? spriteEdges(sprite, camera) : []);
    else if (wide) measure(node, wideLineEdges(wide));
    else {
      const floor = ({ bounds }: Placement) =>
        bounds ? ray.distanceToPoint(bounds.center) - bounds.radius : 0;
      for (const placement of placementsOf(node as Drawable).sort((one, other) => floor(one) - floor(other)))
        if (floor(placement) < (least?.length ?? Number.POSITIVE_INFINITY))
          measure(node, edgesIn(node as Drawable, placement, ray));
    }
  }
  return least;
}
