// What made a wrong ray.
import { Matrix4, Ray, type Raycaster, type Vector2, Vector3 } from "three";
import { diagnose, Insight } from "./diagnosis.js";
import { formulaFor, wholePixelsFor } from "./formulas.js";
import { areAlike } from "./matrices.js";
import {
  cursorNdc,
  depthOf,
  isFiniteRay,
  isPerspective,
  isUnit,
  offsetFromCursor,
  pointerOf,
  runsThroughCursor,
  samplesOf,
} from "./projection.js";
import type { Advice, Finding } from "./replay.js";
import { offsetAdvice, type View } from "./view.js";
import { nameOf, pointText, roughly, sentences } from "./words.js";

const setFromCamera = "raycaster.setFromCamera(pointer, camera)";

export const nanAdvice =
  "That most often comes of a pointer whose x or y is undefined or NaN: a touch event has its clientX in changedTouches[0], and a div has no width or height.";

export const isUnset = ({ ray, camera }: Raycaster): boolean => !camera && ray.equals(new Ray());

export interface Click {
  /** The cursor's ray. */
  right: Ray;
  cast: Ray;
  /** It is there if the ray was wrong. */
  log?: string;
}

function rightPointer({ isLocked, picture, renderer, isTurned }: View): string {
  if (isLocked) return "raycaster.setFromCamera(new THREE.Vector2(0, 0), camera)";
  if (isTurned)
    return `pointer.set(event.offsetX / canvas.clientWidth * 2 - 1, -event.offsetY / canvas.clientHeight * 2 + 1); ${setFromCamera}`;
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

const isSameRay = (one: Ray, other: Ray) =>
  one.origin.distanceTo(other.origin) + one.direction.distanceTo(other.direction) < 1e-9;

/** For a ray that the camera makes for another place than the cursor. */
function pointerAdvice(pointer: Vector2, view: View, clicks: Click[]): Advice | undefined {
  const fix = rightPointer(view);
  const [{ right, cast }, previous] = clicks.toReversed() as [Click, Click?];
  if (view.isLocked)
    return {
      text: "The pointer is locked, so clientX and clientY stand still, and the aim is the middle of the picture.",
      fix,
    };
  if (pointer.length() < 1e-9)
    return {
      text: "It is the ray through the middle of the picture, along the camera's own direction. Either that direction is used, or the pointer is still (0, 0): it is never set, or is set after setFromCamera, or by a listener that has not run. A tap brings no mousemove before it. (If you do aim by a crosshair, give why no event.)",
      fix: `${fix}, all in the handler of the click`,
    };
  if (
    previous &&
    !isSameRay(previous.right, right) &&
    [previous.right, previous.cast].some((ray) => isSameRay(ray, cast))
  )
    return {
      text: "It is the ray of the previous click: the raycast comes before the pointer is set or before setFromCamera, or those are not run again.",
      fix: `${fix}, all before intersectObjects`,
    };
  if (view.isTurned) return { text: `A CSS transform turns or mirrors the canvas. ${offsetAdvice}`, fix };
  const text = formulaFor(view, pointer);
  return text ? { text, fix } : undefined;
}

/** For a ray that does not start where the camera's rays do, by the recipes that make one without setFromCamera. */
function originText({ origin, direction }: Ray, view: View, right: Ray): string | undefined {
  const { camera } = view;
  const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld);
  const startsAt = (point: Vector3) => origin.distanceTo(point) < 1e-6 * (1 + point.length());
  if (!isPerspective(camera) && startsAt(eye) && !startsAt(right.origin))
    return "It starts at the camera's position, as a perspective camera's rays do. This camera is orthographic: its rays are parallel, and each starts under the cursor.";
  if (startsAt(camera.position) && !startsAt(eye))
    return `It starts at camera.position, ${pointText(origin)}, which is relative to the camera's parent${camera.parent ? `, ${nameOf(camera.parent)}` : ""}, or is newer than its matrixWorld. In the world the camera is at ${pointText(eye)}.`;
  if (
    isPerspective(camera) &&
    !startsAt(eye) &&
    direction.clone().normalize().distanceTo(right.direction) < 1e-3
  )
    return `Its direction is right, but it starts at ${pointText(origin)}, and the camera is at ${pointText(eye)}.`;
  return undefined;
}

/** What can be said of a ray that no known mistake gives. */
function unexplainedText({ ray, camera: used }: Raycaster, view: View, right: Ray): string {
  const pointer = pointerOf(ray, view.camera);
  if (!pointer)
    return sentences(
      `It starts at ${pointText(ray.origin)} and runs along ${pointText(ray.direction)}, where the cursor's starts at ${pointText(right.origin)} and runs along ${pointText(right.direction)}.`,
      used
        ? "Either the camera or its matrixWorld has changed since setFromCamera was called, or the ray was changed afterwards."
        : "It was not made by setFromCamera.",
    );
  const wanted = cursorNdc(view);
  const offset = offsetFromCursor(view, ray.at(1e3, new Vector3()));
  const rightAxis = (["x", "y"] as const).find((axis) => Math.abs(offset[axis]) < 1);
  const isOutside = Math.max(Math.abs(pointer.x), Math.abs(pointer.y)) > 3;
  return sentences(
    `It is the ray for the pointer (${roughly(pointer.x)}, ${roughly(pointer.y)}), where (${roughly(wanted.x)}, ${roughly(wanted.y)}) is right.`,
    rightAxis && `Only its ${rightAxis === "x" ? "y" : "x"} is wrong.`,
    isOutside
      ? "That is far outside -1 to 1, so check the parentheses and the division by the size."
      : (wholePixelsFor(view, pointer) ??
          (used
            ? "The formula may be wrong, the pointer old, or the camera moved or zoomed since setFromCamera was called."
            : "It was not made by setFromCamera.")),
  );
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

/** The engine's names for mistakes in the pointer, which agree with a formula that has been found. */
const pointerMistakes = /^(y_flipped|ndc_0_to_1|size_swapped|viewport_offset|pixel_scale|not_normalized):/;

/** The last of the `clicks` is the one to describe. */
export function describeWrongRay(raycaster: Raycaster, view: View, clicks: Click[]): Finding {
  const { ray } = raycaster;
  const { right } = clicks.at(-1) as Click;
  const finding = ({ text, fix }: Advice): Finding => ({
    cause: "wrong_ray",
    text: `${landingText(view, ray)} ${text}`,
    fix,
  });
  // The engine sees only numbers, and would offer other readings of what the objects have proved.
  const state = stateAdvice(raycaster, view);
  if (state) return finding(state);
  const { insight, text } = engineDiagnosis(clicks);
  const pointer = pointerOf(ray, view.camera);
  const known = pointer && pointerAdvice(pointer, view, clicks);
  const named = text.split("\n").filter((line) => /^\w+: your code/.test(line));
  if (known)
    return finding({
      ...known,
      text: sentences(known.text, ...(named.every((line) => pointerMistakes.test(line)) ? named : [])),
    });
  const origin = pointer ? undefined : originText(ray, view, right);
  const facts = origin ?? unexplainedText(raycaster, view, right);
  const rest =
    insight === Insight.explained ? `\n${text}` : origin ? "" : " Two more clicks, far apart, may tell more.";
  return finding({
    text: sentences(facts, !isUnit(ray) && "Its direction is not of length 1 either.") + rest,
    fix: `${pointer ? "" : "camera.updateWorldMatrix(true, false); "}${rightPointer(view)}, just before intersectObjects`,
  });
}
