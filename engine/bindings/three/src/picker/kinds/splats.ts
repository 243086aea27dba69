// Gaussian splats, of a `GaussianSplat` or attached to any object. A ray meets them at their median depth.
import { Matrix3 } from "three";
import { engine } from "../../engine.js";
import { splatsOf } from "../../shapes/splats.js";
import type { Body, Item, Kind, Surface } from "../bodies.js";
import { meets } from "../volume.js";

function surfaceOf(item: Item): Surface {
  const { object, draws } = item;
  const { matrixWorld: matrix } = object;
  return {
    form: "splats",
    item,
    matrix,
    draws,
    triangleCount: 0,
    snaps: true,
    shape() {
      const { shape } = splatsOf(object);
      return shape.rest() ? shape : undefined;
    },
    corners: (splat) => [splat],
    numberOf: (splat) => splat,
    fields({ primitive: splat, element, normal }) {
      const fields = { splat, index: splat, face: null, faceIndex: null, barycoord: null };
      if (element !== "face" || !normal) return fields;
      // Like every normal of three.js's, it is in the object's space.
      const toLocal = new Matrix3().setFromMatrix4(matrix).transpose();
      return Object.assign(fields, { normal: normal.clone().applyNormalMatrix(toLocal) });
    },
  };
}

/**
 * For a search that casts a ray at each of many points, to learn whether it is hidden. Scanning the splats for
 * each would take far longer than building the rest of their tree.
 */
export function finishSplatTrees(bodies: readonly Body[]): void {
  for (const { form, item } of bodies)
    if (form === "splats") engine().exports.geometry_finish_tree(splatsOf(item.object).shape.pointer);
}

export const splats: Kind = {
  isWire: false,
  isNear: (object, volume) => meets(volume, splatsOf(object).bounds, object.matrixWorld),
  bodies: (item) => [surfaceOf(item)],
};
