// A material with `wireframe` draws the three sides of each triangle as lines.
import type { Wire } from "../bodies.js";
import { type Draw, drawsTriangle } from "../draws.js";
import { touchHairline } from "../strokes.js";
import { allPrimitives, primitivesIn } from "../volume.js";
import { type Placement, cornersOf, faceIndexOf, fieldsOf } from "./triangles.js";

/** Primitive 3n + k is the side of triangle n from its corner k to the next. */
export function wireframeOf(place: Placement, draw: Draw): Wire {
  const { item, instance, matrix, mesh } = place;
  const triangleOf = (side: number) => Math.floor(side / 3);
  const corners = (side: number) => {
    const all = cornersOf(place, triangleOf(side));
    return [all[side % 3], all[(side + 1) % 3]];
  };
  return {
    form: "segments",
    item,
    instance,
    matrix,
    draws: [draw],
    corners,
    numberOf: (side) => faceIndexOf(place, triangleOf(side)),
    primitives(volume) {
      const shape = volume && place.shape();
      const near = shape ? primitivesIn(volume, shape, matrix) : allPrimitives(place.triangleCount);
      const drawn = near.filter((triangle) => drawsTriangle(draw, triangle));
      return new Uint32Array(3 * drawn.length).map((_, i) => 3 * drawn[triangleOf(i)] + (i % 3));
    },
    ends(side, start, end) {
      const [a, b] = corners(side);
      mesh.getVertexPosition(a, start);
      mesh.getVertexPosition(b, end);
    },
    touch: touchHairline,
    fields({ primitive, weights }, ray) {
      const barycentric = [0, 0, 0];
      [barycentric[primitive % 3], barycentric[(primitive + 1) % 3]] = weights;
      return fieldsOf(place, triangleOf(primitive), barycentric, draw, ray);
    },
  };
}
