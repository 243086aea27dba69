// The camera, the picture and the cursor, which together give the cursor's ray.
import { type Camera, Vector2, Vector4 } from "three";
import {
  type ClientPoint,
  holds,
  type PickEvent,
  type PickRenderer,
  pictureOf,
  positionOf,
  type Rectangle,
} from "../picker/picture.js";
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
  /** It is -1 on an axis along which CSS mirrors the canvas. The cursor is then mirrored too. */
  flip: Vector2;
}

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

/** Undefined if CSS turns or skews the canvas. */
function flipOf(renderer: PickRenderer): Vector2 | undefined {
  const page = canvasOf(renderer).ownerDocument?.defaultView;
  const flip = new Vector2(1, 1);
  for (
    let element: Element | null = canvasOf(renderer);
    element && page?.DOMMatrix;
    element = element.parentElement
  ) {
    const { transform, rotate, scale } = page.getComputedStyle(element);
    const { a, b, c, d } = new page.DOMMatrix(transform);
    const [x = 1, y = x] = scale === "none" ? [] : scale.split(" ").map(Number);
    if (Math.abs(b) + Math.abs(c) > 1e-6 || !["none", "0deg"].includes(rotate)) return undefined;
    flip.multiply(new Vector2(a * x < 0 ? -1 : 1, d * y < 0 ? -1 : 1));
  }
  return flip;
}

/** Where a point of the page would be if CSS did not mirror the canvas. */
export function unmirrored({ clientX, clientY }: ClientPoint, renderer: PickRenderer): ClientPoint {
  const { left, top, width, height } = renderer.domElement.getBoundingClientRect();
  const { x, y } = flipOf(renderer) ?? new Vector2(1, 1);
  return {
    clientX: x < 0 ? 2 * left + width - clientX : clientX,
    clientY: y < 0 ? 2 * top + height - clientY : clientY,
  };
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
  const [position, flip] = [cursorOf(event), flipOf(renderer)];
  const unchecked = "so the ray was not checked against the cursor.";
  if (!position) return { doubt: `The event has no clientX and clientY, ${unchecked}` };
  if (!flip)
    return {
      doubt: `A CSS transform turns the canvas, ${unchecked} getBoundingClientRect() then gives only a box round it, so make the pointer from event.offsetX / canvas.clientWidth and event.offsetY / canvas.clientHeight.`,
    };
  const cursor = unmirrored(position, renderer);
  if ("cameras" in camera) {
    camera = viewAt(positionOf(cursor), camera, renderer).camera;
    given ??= camera.viewport?.clone().divideScalar(renderer.getPixelRatio());
  }
  const viewIn = (viewport: Vector4): View => {
    const picture = pictureOf(renderer, viewport);
    const middle = { clientX: picture.left + picture.width / 2, clientY: picture.top + picture.height / 2 };
    return { camera, renderer, event, viewport, picture, cursor: isLocked ? middle : cursor, isLocked, flip };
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
