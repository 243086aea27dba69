// A `Mesh` or a `SkinnedMesh`.
import type { Mesh, SkinnedMesh } from "three";
import { elementCountOf, hasReadableVertices } from "../../shapes/attributes.js";
import type { Shape } from "../../shapes/shape.js";
import { trianglesOf } from "../../shapes/triangles.js";
import type { Item, Kind } from "../bodies.js";
import { meets, shapeMeets } from "../volume.js";
import { bakedOf, hasLooseWeights } from "./skin.js";
import { type Placement, bodiesOf } from "./triangles.js";
import { morphedBoundsOf } from "./vertices.js";

function posedShapeOf(mesh: Mesh): Shape | undefined {
  const shape = trianglesOf(mesh.geometry);
  return shape?.pose(mesh) ? shape : undefined;
}

function drawnShapeOf(mesh: Mesh): Shape | undefined {
  const shape = posedShapeOf(mesh);
  const skinned = mesh as SkinnedMesh;
  if (!shape || !skinned.isSkinnedMesh || !hasLooseWeights(skinned, shape)) return shape;
  const baked = bakedOf(skinned, shape).shape;
  return baked?.rest() ? baked : undefined;
}

/** The engine's triangles start at multiples of three elements, and a draw may not. */
export const isTriangulated = ({ object, draws }: Item): boolean =>
  hasReadableVertices((object as Mesh).geometry) && draws.every(({ start }) => start % 3 === 0);

/** All of a geometry, with the pose that `mesh` gives it. */
export const placementOf = (item: Item, mesh: Mesh): Placement => ({
  item,
  draws: item.draws,
  mesh,
  matrix: mesh.matrixWorld,
  start: 0,
  triangleCount: Math.floor(elementCountOf(mesh.geometry) / 3),
  shape: () => drawnShapeOf(mesh),
});

export const mesh: Kind = {
  isNear(object: Mesh, volume) {
    if (!(object as SkinnedMesh).isSkinnedMesh)
      return meets(volume, morphedBoundsOf(object), object.matrixWorld);
    const shape = posedShapeOf(object);
    return !shape || shapeMeets(volume, shape, object.matrixWorld);
  },
  bodies: (item) => (isTriangulated(item) ? bodiesOf(placementOf(item, item.object as Mesh)) : undefined),
};
