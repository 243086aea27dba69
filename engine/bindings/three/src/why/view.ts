// The camera, the picture and the cursor, which together give the cursor's ray.
import { type Camera, Matrix3, Vector2, Vector4 } from "three";
import {
  type ClientPoint,
  holds,
  type PickEvent,
  type PickRenderer,
  pictureOf,
  positionOf,
  type Rectangle,
} from "../picker/picture.js";
import { turnOf } from "../picker/turn.js";
import { viewAt } from "../picker/view.js";
import { aspectOf } from "./projection.js";
import type { Question } from "./question.js";
import { roughly } from "./words.js";

export interface View {
  camera: Camera;
  renderer: PickRenderer;
  event: PickEvent;
  viewport: Vector4;
  /** Where the camera's picture is in the window. */
  picture: Rectangle;
  /** With the pointer locked, it is the middle of the picture. */
  cursor: ClientPoint;
  isLocked: boolean;
  /** Whether CSS turns or mirrors the canvas. The picture and the cursor are as they would be without that. */
  isTurned: boolean;
}

export const offsetAdvice =
  "clientX and getBoundingClientRect() ignore that, while the event's offsetX and offsetY follow it.";

export function cursorOf(event: PickEvent): ClientPoint | undefined {
  try {
    const { x, y } = positionOf(event);
    return { clientX: x, clientY: y };
  } catch {
    return undefined;
  }
}

export const isOn = (rectangle: Rectangle, { clientX, clientY }: ClientPoint): boolean =>
  holds(rectangle, new Vector2(clientX, clientY));

/** Under node it is only a stand-in, so most of its members may be missing. */
export const canvasOf = (renderer: PickRenderer) => renderer.domElement as HTMLCanvasElement;

export const isPointerLocked = (renderer: PickRenderer): boolean =>
  !!canvasOf(renderer).ownerDocument?.pointerLockElement;

/** Where a point of the page would be if CSS neither turned nor mirrored the canvas. */
export function upright(point: ClientPoint, renderer: PickRenderer): ClientPoint {
  const { x, y } = positionOf(point).applyMatrix3(turnOf(renderer.domElement).toPage.invert());
  return { clientX: x, clientY: y };
}

/** The renderer keeps only the last viewport. Another is most often the whole canvas, or a tile like the last. */
function likelyViewports(renderer: PickRenderer, last: Vector4): Vector4[] {
  const size = renderer.getSize(new Vector2());
  const steps = [-1, 0, 1, -2, 2, -3, 3];
  const tiles = steps.flatMap((across) =>
    steps.map((up) => new Vector4(across * last.z, up * last.w, 0, 0).add(last)),
  );
  const isInside = ({ x, y, z, w }: Vector4) => x > -1 && y > -1 && x + z < size.x + 2 && y + w < size.y + 2;
  return [new Vector4(0, 0, size.x, size.y), ...tiles.filter(isInside)];
}

const rectText = ({ left, top, width, height }: Rectangle) =>
  `${roughly(width)} × ${roughly(height)} at (${roughly(left)}, ${roughly(top)})`;

/** There is no view if the cursor's ray cannot be known. `doubt` says why, or what was assumed. */
export function viewOf(question: Question): { view?: View; doubt?: string } {
  const { renderer, event } = question;
  let { camera, viewport: given } = question;
  if (!camera || !renderer || !event) {
    const missing = Object.entries({ camera, renderer, event }).flatMap(([name, value]) =>
      value ? [] : name,
    );
    return {
      doubt: `The ray was not checked against the cursor. For that, also pass ${missing.join(", ")}.`,
    };
  }
  const isLocked = isPointerLocked(renderer);
  const position = cursorOf(event);
  const { toPage, isTilted } = turnOf(renderer.domElement);
  const unchecked = "so the ray was not checked against the cursor.";
  if (!position) return { doubt: `The event has no clientX and clientY, ${unchecked}` };
  if (isTilted) return { doubt: `A 3D CSS transform tilts the canvas, ${unchecked} ${offsetAdvice}` };
  const cursor = upright(position, renderer);
  const isTurned = !toPage.equals(new Matrix3());
  if ("cameras" in camera) {
    camera = viewAt(positionOf(cursor), camera, renderer).camera;
    given ??= camera.viewport?.clone().divideScalar(renderer.getPixelRatio());
  }
  const viewIn = (viewport: Vector4): View => {
    const picture = pictureOf(renderer, viewport);
    const middle = { clientX: picture.left + picture.width / 2, clientY: picture.top + picture.height / 2 };
    return {
      camera,
      renderer,
      event,
      viewport,
      picture,
      cursor: isLocked ? middle : cursor,
      isLocked,
      isTurned,
    };
  };
  const view = viewIn(given ?? renderer.getViewport(new Vector4()));
  if (!(view.picture.width * view.picture.height > 0))
    return {
      doubt: `renderer.domElement has no size on the page, ${unchecked} It may be hidden, or not the canvas that you see.`,
    };
  if (!(Math.abs(camera.projectionMatrix.determinant()) > 0))
    return {
      doubt: `camera.projectionMatrix draws nothing, as with an aspect that is NaN or a near of 0, ${unchecked}`,
    };
  if (isOn(view.picture, view.cursor)) return { view };
  const outside = `The cursor is outside ${given ? "the viewport" : "the renderer's latest viewport"}, ${rectText(view.picture)} in the window,`;
  const fits = ({ picture, cursor }: View) =>
    isOn(picture, cursor) && Math.abs(picture.width / picture.height / aspectOf(camera) - 1) < 0.02;
  const guess = given ? undefined : likelyViewports(renderer, view.viewport).map(viewIn).find(fits);
  const advice =
    "With several viewports, pick with the camera and the rectangle of the one that is clicked, and pass that as viewport.";
  return guess
    ? {
        view: guess,
        doubt: `${outside} so why assumed that this camera draws in ${rectText(guess.picture)}. ${advice}`,
      }
    : { doubt: `${outside} ${unchecked} A click outside the picture should pick nothing. ${advice}` };
}
