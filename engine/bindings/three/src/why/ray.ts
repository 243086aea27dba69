// Whether the raycaster's ray is the cursor's, and if not, what made it: `wrong_ray` and `invalid_ray`.
import { type Camera, Matrix4, Ray, type Raycaster, Vector3 } from "three";
import { diagnose, Insight, logOf } from "./diagnosis.js";
import { formulaFor, wholePixelsFor } from "./formulas.js";
import type { Inquiry } from "./inquiry.js";
import { areAlike } from "./matrices.js";
import { cursorNdc, depthOf, isPerspective, ndcOf, offsetFromCursor, rayThrough } from "./projection.js";
import { type Advice, type Finding, hitsOf, mended, type Suspect } from "./replay.js";
import type { View } from "./view.js";
import { nameOf, pointText, roughly, sentences } from "./words.js";

const setFromCamera = "raycaster.setFromCamera(pointer, camera)";
const nanAdvice =
  "That comes of a pointer whose x or y is undefined or NaN: a touch event has its clientX in changedTouches[0], and a div has no width or height.";

const isFiniteRay = ({ origin, direction }: Ray) => Number.isFinite(origin.lengthSq() + direction.lengthSq());
const isUnit = ({ direction }: Ray) => Math.abs(direction.length() - 1) < 1e-5;
const isUnset = ({ ray, camera }: Raycaster) => !camera && ray.equals(new Ray());

/** Two places on the ray, at depths where picks happen. */
function samplesOf(ray: Ray, camera: Camera): Vector3[] {
  const { near = 0.1, far = 1000 } = camera as { near?: number; far?: number };
  const unit = new Ray(ray.origin, ray.direction.clone().normalize());
  const start = Math.max(near, 1e-3);
  return [start, Math.max(2 * start, Math.min(far, 1e6))].map((distance) => unit.at(distance, new Vector3()));
}

/** Browsers round a click's position down to a whole pixel, but not a pointermove's. */
function runsThroughCursor(view: View, ray: Ray): boolean {
  const [start, end] = samplesOf(ray, view.camera) as [Vector3, Vector3];
  const offsets = [start, end].flatMap((point) => offsetFromCursor(view, point).toArray());
  return (
    depthOf(view.camera, end) > depthOf(view.camera, start) &&
    offsets.every((offset) => Math.abs(offset) < 1 - 1e-6)
  );
}

/** The pointer for which `camera` makes this ray, if there is one. */
function pointerOf(ray: Ray, camera: Camera) {
  const [start, end] = samplesOf(ray, camera).map((point) => ndcOf(camera, point));
  const isForward = end && rayThrough(camera, end).direction.dot(ray.direction) > 0;
  return start && isForward && start.distanceTo(end) < 1e-5 * (1 + end.lengthSq()) ? end : undefined;
}

interface Click {
  /** The cursor's ray. */
  right: Ray;
  cast: Ray;
  /** It is there if the ray was wrong. */
  log?: string;
}

/** The latest clicks on each canvas, since several wrong rays tell more than one. */
const clicksOn = new WeakMap<object, Click[]>();

function rightPointer({ isLocked, picture, renderer }: View): string {
  if (isLocked) return "raycaster.setFromCamera(new THREE.Vector2(0, 0), camera)";
  const rect = renderer.domElement.getBoundingClientRect();
  const shifted = (name: string, by: number) =>
    Math.abs(by) < 0.01 ? name : `(${name} ${by < 0 ? "-" : "+"} ${roughly(Math.abs(by))})`;
  const [left, top, width, height] = (["left", "top", "width", "height"] as const).map((key) =>
    shifted(`rect.${key}`, picture[key] - rect[key]),
  );
  return `const rect = renderer.domElement.getBoundingClientRect(); pointer.set((event.clientX - ${left}) / ${width} * 2 - 1, -(event.clientY - ${top}) / ${height} * 2 + 1); ${setFromCamera}`;
}

/** What the raycaster and the cameras themselves show. */
function stateAdvice(raycaster: Raycaster, view: View): Advice | undefined {
  const { camera } = view;
  const { ray, camera: used } = raycaster;
  if (isUnset(raycaster))
    return {
      text: "It is a new Raycaster's ray, from (0, 0, 0) along -z: setFromCamera has not been called on this raycaster yet.",
      fix: `${rightPointer(view)}, before intersectObjects`,
    };
  if (!isFiniteRay(ray))
    return Number.isFinite(camera.matrixWorld.determinant())
      ? { text: nanAdvice, fix: rightPointer(view) }
      : {
          text: "The camera's matrixWorld holds NaN.",
          fix: "Look for an undefined value in the camera's position or rotation.",
        };
  if (!isUnit(ray) && runsThroughCursor(view, ray))
    return {
      text: `Its aim is right, but its direction has a length of ${roughly(ray.direction.length())}, and three.js needs 1.`,
      fix: "raycaster.ray.direction.normalize()",
    };
  const differs =
    used &&
    !(
      areAlike(used.matrixWorld, camera.matrixWorld) &&
      areAlike(used.projectionMatrix, camera.projectionMatrix)
    );
  if (differs)
    return {
      text: `setFromCamera was given ${nameOf(used)}, and the picture is drawn with another camera, ${nameOf(camera)}.`,
      fix: `${setFromCamera}, with the camera that you render with now`,
    };
  if (!used) return undefined;
  if (!areAlike(used.projectionMatrix.clone().multiply(used.projectionMatrixInverse), new Matrix4(), 1e-4))
    return {
      text: "camera.projectionMatrixInverse, which setFromCamera uses, is not the inverse of camera.projectionMatrix, which draws.",
      fix: "camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert() after you write the projection",
    };
  const scale = new Vector3().setFromMatrixScale(camera.matrixWorld);
  const distorts =
    Math.abs(scale.x - scale.z) +
      Math.abs(scale.y - scale.z) +
      (isPerspective(camera) ? 0 : Math.abs(scale.z - 1)) >
    1e-4;
  if (
    distorts &&
    !areAlike(camera.matrixWorld.clone().multiply(camera.matrixWorldInverse), new Matrix4(), 1e-4)
  )
    return {
      text: `The camera has a scale of ${pointText(scale)} in the world, which setFromCamera follows and the picture does not.`,
      fix: "Keep the scale of the camera and of its ancestors at 1, and use camera.zoom.",
    };
  return undefined;
}

/** What the pointer shows, for a ray that the camera makes for another place than the cursor. */
function pointerAdvice(ray: Ray, view: View, previous: Click | undefined, right: Ray): Advice | undefined {
  const fix = rightPointer(view);
  const isSame = (one: Ray, other: Ray) =>
    one.origin.distanceTo(other.origin) + one.direction.distanceTo(other.direction) < 1e-9;
  const pointer = pointerOf(ray, view.camera);
  if (view.isLocked)
    return (
      pointer && {
        text: "The pointer is locked, so clientX and clientY stand still, and the aim is the middle of the picture.",
        fix,
      }
    );
  if (pointer && pointer.length() < 1e-9)
    return {
      text: "It is the ray through the middle of the picture, for the pointer (0, 0): the pointer was never set, or is set after setFromCamera, or by a listener that has not run. A tap brings no mousemove before it. (If you do aim by a crosshair, give why no event.)",
      fix: `${fix}, all in the handler of the click`,
    };
  if (
    previous &&
    !isSame(previous.right, right) &&
    (isSame(previous.right, ray) || isSame(previous.cast, ray))
  )
    return {
      text: "It is the ray of the previous click: the raycast comes before the pointer is set or before setFromCamera, or those are not run again.",
      fix: `${fix}, all before intersectObjects`,
    };
  const text = pointer && (formulaFor(view, pointer) ?? wholePixelsFor(view, pointer));
  return text ? { text, fix } : undefined;
}

function landingText(view: View, ray: Ray): string {
  if (!isFiniteRay(ray)) return "The ray is NaN.";
  const [start, end] = samplesOf(ray, view.camera) as [Vector3, Vector3];
  const { x, y } = offsetFromCursor(view, end);
  if (!(depthOf(view.camera, end) > depthOf(view.camera, start)))
    return "The ray is not the cursor's: it does not point into the picture.";
  if (!pointerOf(ray, view.camera) || Math.hypot(x, y) < 1) return "The ray is not the cursor's.";
  const parts = [
    Math.abs(x) >= 0.5 && `${Math.round(Math.abs(x))} px to the ${x > 0 ? "right" : "left"}`,
    Math.abs(y) >= 0.5 && `${Math.round(Math.abs(y))} px ${y > 0 ? "lower" : "higher"}`,
  ];
  return `The ray is not the cursor's: it lands ${parts.filter(Boolean).join(" and ")}.`;
}

/** The engine's words, on the latest wrong rays together if one mistake accounts for them all. */
function engineDiagnosis(clicks: Click[]) {
  const logs = clicks.slice(clicks.findLastIndex(({ log }) => !log) + 1).flatMap(({ log }) => log ?? []);
  const together = diagnose(logs);
  return together.insight === Insight.explained || logs.length === 1 ? together : diagnose(logs.slice(-1));
}

function describeWrongRay(raycaster: Raycaster, view: View, right: Ray, clicks: Click[]): Finding {
  const { ray } = raycaster;
  const landing = landingText(view, ray);
  const state = stateAdvice(raycaster, view);
  // The engine sees only numbers, and would offer other readings of what the objects have proved.
  if (state && isFiniteRay(ray) && isUnit(ray))
    return { cause: "wrong_ray", text: `${landing} ${state.text}`, fix: state.fix };
  const known = state ?? pointerAdvice(ray, view, clicks.at(-2), right);
  const { insight, text } = engineDiagnosis(clicks);
  const lines = text.split("\n");
  if (known) {
    const named = lines.filter((line) =>
      /^(y_flipped|ndc_0_to_1|size_swapped|viewport_offset|pixel_scale|not_normalized):/.test(line),
    );
    const isOnlyName = named.length === lines.filter((line) => /^\w+: your code/.test(line)).length;
    return {
      cause: "wrong_ray",
      text: sentences(landing, known.text, ...(isOnlyName ? named : [])),
      fix: known.fix,
    };
  }
  const hasMoved = raycaster.camera && isPerspective(view.camera) && !pointerOf(ray, view.camera);
  const reading = hasMoved
    ? `It starts at ${pointText(ray.origin)}, and the camera is at ${pointText(right.origin)}: the camera has moved since setFromCamera was called, or the ray was changed afterwards.`
    : insight !== Insight.explained &&
      raycaster.camera &&
      "The pointer may be wrong or old, or the camera may have turned or zoomed since setFromCamera was called. Two more clicks, far apart, may tell.";
  const isUseful = insight === Insight.explained || (insight === Insight.unexplained && !hasMoved);
  return {
    cause: "wrong_ray",
    text: `${sentences(landing, reading)}${isUseful ? `\n${text}` : ""}`,
    fix: `${rightPointer(view)}, just before intersectObjects`,
  };
}

function wrongRay({ cast }: Inquiry, view: View): Suspect | undefined {
  const { raycaster } = cast;
  const right = rayThrough(view.camera, cursorNdc(view));
  const suspect: Suspect = {
    mend(assign) {
      assign(raycaster, "ray", right);
      assign(raycaster, "camera", view.camera);
    },
    describe: () => describeWrongRay(raycaster, view, right, clicks),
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
        fix: `Check the numbers that go into ${setFromCamera} or raycaster.set.`,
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
