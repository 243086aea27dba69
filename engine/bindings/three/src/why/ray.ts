// Whether the raycaster's ray is the cursor's: `wrong_ray` and `invalid_ray`.
import { Ray } from "three";
import { logOf } from "./diagnosis.js";
import type { Inquiry } from "./inquiry.js";
import { cursorNdc, depthOf, isFiniteRay, isUnit, rayThrough, runsThroughCursor } from "./projection.js";
import { type Click, describeWrongRay, isUnset, nanAdvice } from "./ray_mistakes.js";
import { type Advice, hitsOf, mended, type Suspect } from "./replay.js";
import type { View } from "./view.js";
import { roughly } from "./words.js";

/** The latest clicks on each canvas, since several wrong rays tell more than one. */
const clicksOn = new WeakMap<object, Click[]>();

function wrongRay({ cast }: Inquiry, view: View): Suspect | undefined {
  const { raycaster } = cast;
  const right = rayThrough(view.camera, cursorNdc(view));
  const suspect: Suspect = {
    mend(assign) {
      assign(raycaster, "ray", right);
      assign(raycaster, "camera", view.camera);
    },
    describe: () => describeWrongRay(raycaster, view, clicks),
  };
  // A ray may start anywhere on its line, so long as that changes nothing.
  const firstHit = () => hitsOf(cast)[0]?.object;
  const startsInTime = () =>
    depthOf(view.camera, raycaster.ray.origin) <=
      Math.max(0, (view.camera as { near?: number }).near ?? 0) * 1.001 + 1e-9 ||
    firstHit() === mended([suspect], firstHit);
  const isRight = isUnit(raycaster.ray) && runsThroughCursor(view, raycaster.ray) && startsInTime();
  const click = { right, cast: raycaster.ray.clone(), log: isRight ? undefined : logOf(view, raycaster.ray) };
  const clicks = [...(clicksOn.get(view.renderer.domElement) ?? []).slice(-5), click];
  clicksOn.set(view.renderer.domElement, clicks);
  return isRight ? undefined : suspect;
}

function invalidRay({ cast: { raycaster } }: Inquiry): Suspect | undefined {
  const { ray } = raycaster;
  if (isFiniteRay(ray) && isUnit(ray)) return undefined;
  const advice: Advice = !isFiniteRay(ray)
    ? {
        text: `The ray is NaN. ${nanAdvice}`,
        fix: "Check the numbers that go into setFromCamera or raycaster.set.",
      }
    : {
        text: `The ray's direction has a length of ${roughly(ray.direction.length())}, and three.js needs 1. It must be a direction, not the point that the ray should reach.`,
        fix: "raycaster.set(origin, target.clone().sub(origin).normalize())",
      };
  return {
    mend: (assign) => assign(raycaster, "ray", new Ray(ray.origin, ray.direction.clone().normalize())),
    describe: () => ({ cause: "invalid_ray", ...advice }),
  };
}

export const rayFault = (inquiry: Inquiry): Suspect | undefined =>
  inquiry.view ? wrongRay(inquiry, inquiry.view) : invalidRay(inquiry);

/** Whether a raycast along it means anything. */
export const isUsable = (ray: Ray): boolean => isFiniteRay(ray) && isUnit(ray);

export const unsetRayDoubt = ({ cast, view }: Inquiry): string | false =>
  !view &&
  isUnset(cast.raycaster) &&
  "The ray is a new Raycaster's, from (0, 0, 0) along -z. Has setFromCamera been called?";
