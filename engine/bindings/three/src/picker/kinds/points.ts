// `Points`, each of which is drawn as a square.
import { type Material, type Points, type PointsMaterial, Vector2, Vector3 } from "three";
import { elementCountOf, hasReadableVertices, vertexAt } from "../../shapes/attributes.js";
import { wiresOf } from "../../shapes/wires.js";
import type { Cursor, Item, Kind, Touch, Wire } from "../bodies.js";
import type { Draw } from "../draws.js";
import { offsetOf } from "../strokes.js";
import { type View, wOf } from "../view.js";
import { type Volume, allPrimitives, meets, primitivesIn, widened } from "../volume.js";
import { isMorphed, morphedBoundsOf, vertexReaderOf } from "./vertices.js";

/** Half the side of a square, in the units of the renderer's size, is `fixed + attenuated / w`. */
function halfSizeOf(
  { isPerspective, picture }: View,
  material: Material,
): { fixed: number; attenuated: number } {
  const { size = 0, sizeAttenuation } = material as PointsMaterial;
  return isPerspective && sizeAttenuation
    ? { fixed: 0, attenuated: (size * picture.rendererHeight) / 4 }
    : { fixed: size / 2, attenuated: 0 };
}

function volumeFor(volume: Volume, material: Material): Volume {
  const { view } = volume;
  const { fixed, attenuated } = halfSizeOf(view, material);
  const scale = view.pixel * view.picture.pixelRatio;
  return widened(volume, { pixels: fixed * scale, world: (attenuated * scale) / view.focalLength });
}

function wireOf(view: View, item: Item, draw: Draw): Wire {
  const object = item.object as Points;
  const { geometry, matrixWorld: matrix } = object;
  const read = vertexReaderOf(object);
  const { fixed, attenuated } = halfSizeOf(view, draw.material);
  const offset = new Vector2();
  return {
    form: "points",
    item,
    matrix,
    draws: [draw],
    corners: (element) => [vertexAt(geometry, element)],
    numberOf: (element) => vertexAt(geometry, element),
    primitives(volume) {
      const shape = volume && !isMorphed(object) ? wiresOf(object) : undefined;
      const count = elementCountOf(geometry);
      const near =
        volume && shape?.rest()
          ? primitivesIn(volumeFor(volume, draw.material), shape, matrix)
          : allPrimitives(count);
      return draw.start > 0 || draw.end < count ? near.filter((n) => n >= draw.start && n < draw.end) : near;
    },
    ends: (element, start, end) => end.copy(read(vertexAt(geometry, element), start)),
    touch(centre: Vector3, _: Vector3, cursor: Cursor): Touch {
      const { scale, pixelRatio } = cursor.view.picture;
      // No point is smaller than a pixel.
      const half = Math.max(fixed + attenuated / wOf(cursor.view, centre), 0.5 / pixelRatio);
      const { x, y } = offsetOf(cursor, centre, offset);
      const across = Math.max(0, Math.abs(x) - half) * scale.x;
      const down = Math.max(0, Math.abs(y) - half) * scale.y;
      return {
        gap: Math.sqrt(across * across + down * down),
        along: 0,
        uv: [0.5 - x / half / 2, 0.5 + y / half / 2],
      };
    },
    fields({ corners: [index], point }, ray) {
      const onRay = ray.at(point.clone().sub(ray.origin).dot(ray.direction), new Vector3());
      const distanceToRay = onRay.distanceTo(point) / matrix.getMaxScaleOnAxis();
      return { point: onRay, distanceToRay, index, face: null, faceIndex: null, barycoord: null };
    },
  };
}

export const points: Kind = {
  isWire: true,
  isNear: (object: Points, volume) =>
    [object.material]
      .flat()
      .some(
        (material) =>
          material && meets(volumeFor(volume, material), morphedBoundsOf(object), object.matrixWorld),
      ),
  bodies: (item, { view }) =>
    hasReadableVertices((item.object as Points).geometry)
      ? item.draws.map((draw) => wireOf(view, item, draw))
      : undefined,
};
