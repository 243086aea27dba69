// A `Line`, `LineSegments` or `LineLoop`.
import { type Line, type LineDashedMaterial, type LineLoop, type LineSegments, MathUtils } from "three";
import { isReadable, elementCountOf, hasReadableVertices, vertexAt } from "../../shapes/attributes.js";
import { wiresOf } from "../../shapes/wires.js";
import type { Item, Kind, Wire } from "../bodies.js";
import type { Draw } from "../draws.js";
import { touchHairline } from "../strokes.js";
import { allPrimitives, meets, primitivesIn } from "../volume.js";
import { isMorphed, morphedBoundsOf, vertexReaderOf } from "./vertices.js";

/** A primitive is the element at which a segment starts. */
function wireOf(item: Item, draw: Draw): Wire {
  const object = item.object as Line;
  const { geometry, matrixWorld: matrix } = object;
  const read = vertexReaderOf(object);
  const step = (object as LineSegments).isLineSegments ? 2 : 1;
  const last = Math.min(draw.end, elementCountOf(geometry)) - 1;
  const corners = (element: number) => [
    vertexAt(geometry, element),
    vertexAt(geometry, element === last ? draw.start : element + 1),
  ];
  return {
    form: "segments",
    item,
    matrix,
    draws: [draw],
    corners,
    numberOf: (element) => element,
    primitives(volume) {
      const shape = volume && !isMorphed(object) && draw.start % step === 0 ? wiresOf(object) : undefined;
      const near =
        volume && shape?.rest()
          ? primitivesIn(volume, shape, matrix).map((n) => step * n)
          : allPrimitives(last);
      const drawn = near.filter((n) => n >= draw.start && n < last && (n - draw.start) % step === 0);
      return (object as LineLoop).isLineLoop && last > draw.start
        ? Uint32Array.from([...drawn, last])
        : drawn;
    },
    ends(element, start, end) {
      const [a, b] = corners(element);
      read(a, start);
      read(b, end);
    },
    touch: touchHairline,
    isBetweenDashes(element, { along }) {
      const { isLineDashedMaterial, scale, dashSize, gapSize } = draw.material as LineDashedMaterial;
      const distances = geometry.attributes.lineDistance;
      if (!isLineDashedMaterial || !isReadable(distances)) return false;
      const [a, b] = corners(element);
      const distance = scale * MathUtils.lerp(distances.getX(a), distances.getX(b), along);
      return MathUtils.euclideanModulo(distance, dashSize + gapSize) > dashSize;
    },
    fields: ({ primitive }) => ({ index: primitive, face: null, faceIndex: null, barycoord: null }),
  };
}

export const line: Kind = {
  isWire: true,
  isNear: (object: Line, volume) => meets(volume, morphedBoundsOf(object), object.matrixWorld),
  bodies: (item) =>
    hasReadableVertices((item.object as Line).geometry)
      ? item.draws.map((draw) => wireOf(item, draw))
      : undefined,
};
