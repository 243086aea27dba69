// The engine searches an area by depth and role. This finds the roles that come nearest to the order of drawing.
import { type Body, isSurface } from "./bodies.js";
import type { Draw } from "./draws.js";
import { compareDraws, ignoresDepth, writesDepth } from "./order.js";
import { shadeAll } from "./shading.js";
import type { View } from "./view.js";

/** As the engine's `Role`. */
export enum Role {
  solid = 0,
  overlay = 1,
  /** It hides nothing and yields to all else, as a background does. */
  volume = 2,
}

/** A body that is neither seen nor hides anything has no role. */
export function rolesAmong(view: View, bodies: readonly Body[]): (body: Body) => Role | undefined {
  let firstSolid: Draw | undefined;
  for (const { draws } of bodies)
    for (const draw of draws)
      if (
        writesDepth(draw.material) &&
        !shadeAll(draw) &&
        (!firstSolid || compareDraws(view, draw, firstSolid) < 0)
      )
        firstSolid = draw;
  const isEarly = (draw: Draw) => firstSolid !== undefined && compareDraws(view, draw, firstSolid) < 0;
  return (body) => {
    const draw = body.draws.find((one) => !shadeAll(one));
    if (!draw) {
      const masks = (one: Draw) =>
        shadeAll(one) === "color_write" && writesDepth(one.material) && isEarly(one);
      return isSurface(body) && body.draws.some(masks) ? Role.solid : undefined;
    }
    if (!writesDepth(draw.material) && isEarly(draw)) return Role.volume;
    return ignoresDepth(draw.material) ? Role.overlay : Role.solid;
  };
}
