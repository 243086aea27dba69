// A `Sprite` is its geometry, turned to lie parallel to the picture.
import { Matrix4, type Sprite, Vector2, Vector3 } from "three";
import { elementCountOf, hasReadableVertices, vertexAt } from "../../shapes/attributes.js";
import { boundsOf } from "../../shapes/bounds.js";
import { trianglesOf } from "../../shapes/triangles.js";
import type { Kind } from "../bodies.js";
import type { View } from "../view.js";
import { meets } from "../volume.js";

function matrixOf(
  { camera, toWorld, isPerspective }: View,
  { matrixWorld, material, center }: Sprite,
): Matrix4 {
  const e = matrixWorld.elements;
  const at = new Vector3(e[12], e[13], e[14]).applyMatrix4(camera.matrixWorldInverse);
  const growth = isPerspective && material.sizeAttenuation === false ? -at.z : 1;
  const width = growth * Math.sqrt(e[0] * e[0] + e[1] * e[1] + e[2] * e[2]);
  const height = growth * Math.sqrt(e[4] * e[4] + e[5] * e[5] + e[6] * e[6]);
  const [cos, sin] = [Math.cos(material.rotation ?? 0), Math.sin(material.rotation ?? 0)];
  const [x, y] = [(0.5 - center.x) * width, (0.5 - center.y) * height];
  // biome-ignore format: these are the matrix's rows.
  return new Matrix4(
    cos * width, -sin * height, 0, at.x + cos * x - sin * y,
    sin * width, cos * height, 0, at.y + sin * x + cos * y,
    0, 0, 1, at.z,
    0, 0, 0, 1,
  ).premultiply(toWorld);
}

export const sprite: Kind = {
  isNear: (object: Sprite, volume) =>
    meets(volume, boundsOf(object.geometry.attributes.position), matrixOf(volume.view, object)),
  bodies(item, { view }) {
    const { geometry } = item.object as Sprite;
    if (!hasReadableVertices(geometry)) return undefined;
    const uvs = geometry.attributes.uv;
    return [
      {
        form: "triangles",
        item,
        matrix: matrixOf(view, item.object as Sprite),
        draws: item.draws,
        triangleCount: Math.floor(elementCountOf(geometry) / 3),
        // Its corners move with the camera.
        snaps: false,
        shape() {
          const shape = trianglesOf(geometry);
          return shape?.rest() ? shape : undefined;
        },
        corners: (triangle) => [0, 1, 2].map((corner) => vertexAt(geometry, 3 * triangle + corner)),
        numberOf: () => 0,
        fields({ corners, weights }) {
          const uv = new Vector2();
          for (let i = 0; uvs && i < 3; i++)
            uv.addScaledVector(new Vector2(uvs.getX(corners[i]), uvs.getY(corners[i])), weights[i]);
          return { uv, face: null };
        },
      },
    ];
  },
};
