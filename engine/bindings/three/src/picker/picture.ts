// Where an event is on the page, and where the renderer's picture is. All is in client pixels.
import { type Plane, Vector2, Vector4 } from "three";

/** A position in the page's client coordinates, as mouse and pointer events have. */
export interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

/** Anything with `clientX` and `clientY`, or a touch event. */
export type PickEvent =
  | ClientPoint
  | { readonly changedTouches?: ArrayLike<ClientPoint>; readonly touches?: ArrayLike<ClientPoint> };

/** What is read of the renderer. A `WebGLRenderer` and a `WebGPURenderer` both have it. */
export interface PickRenderer {
  readonly domElement: {
    getBoundingClientRect(): Rectangle;
    readonly clientWidth?: number;
    readonly clientHeight?: number;
    readonly clientLeft?: number;
    readonly clientTop?: number;
  };
  getViewport(target: Vector4): Vector4;
  getSize(target: Vector2): Vector2;
  getPixelRatio(): number;
  readonly clippingPlanes?: readonly Plane[];
  readonly localClippingEnabled?: boolean;
  readonly sortObjects?: boolean;
}

export interface Rectangle {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The viewport's rectangle on the page. */
export interface Picture extends Rectangle {
  /** The canvas within its borders and padding. */
  readonly canvas: Rectangle;
  /** Client pixels for each unit of the renderer's size. */
  readonly scale: Vector2;
  /** The renderer's height in its own units, which scales attenuated points. */
  readonly rendererHeight: number;
  readonly pixelRatio: number;
}

export function positionOf(event: PickEvent): Vector2 {
  const touch = event as Exclude<PickEvent, ClientPoint> | undefined;
  // A finger that has just been lifted is only among the changed touches.
  const point = touch?.changedTouches?.[0] ?? touch?.touches?.[0] ?? (event as ClientPoint | undefined);
  if (!point || !Number.isFinite(point.clientX) || !Number.isFinite(point.clientY))
    throw new TypeError("raypick: an event needs a finite clientX and clientY, or a touch that has them");
  return new Vector2(point.clientX, point.clientY);
}

function contentOf(element: PickRenderer["domElement"]): Rectangle {
  const outer = element.getBoundingClientRect();
  const { clientWidth, clientHeight, clientLeft = 0, clientTop = 0 } = element;
  if (!clientWidth || !clientHeight) return outer;
  const html = element as Partial<HTMLElement>;
  const style = html.ownerDocument?.defaultView?.getComputedStyle(element as HTMLElement);
  const [left, right, top, bottom] = (["Left", "Right", "Top", "Bottom"] as const).map(
    (side) => Number.parseFloat(style?.[`padding${side}`] ?? "") || 0,
  );
  // A CSS transform scales the rectangle, and not the sizes of the layout.
  const scaleX = outer.width / (html.offsetWidth ?? clientWidth + 2 * clientLeft);
  const scaleY = outer.height / (html.offsetHeight ?? clientHeight + 2 * clientTop);
  return {
    left: outer.left + (clientLeft + left) * scaleX,
    top: outer.top + (clientTop + top) * scaleY,
    width: (clientWidth - left - right) * scaleX,
    height: (clientHeight - top - bottom) * scaleY,
  };
}

/** `viewport` is as `setViewport` takes it. */
export function pictureOf(renderer: PickRenderer, viewport = renderer.getViewport(new Vector4())): Picture {
  const canvas = contentOf(renderer.domElement);
  const size = renderer.getSize(new Vector2());
  const scale = new Vector2(canvas.width / size.x, canvas.height / size.y);
  return {
    left: canvas.left + viewport.x * scale.x,
    top: canvas.top + (size.y - viewport.y - viewport.w) * scale.y,
    width: viewport.z * scale.x,
    height: viewport.w * scale.y,
    canvas,
    scale,
    rendererHeight: size.y,
    pixelRatio: renderer.getPixelRatio(),
  };
}

/** Edges count as inside, and an empty rectangle holds nothing. */
export const holds = ({ left, top, width, height }: Rectangle, { x, y }: Vector2): boolean =>
  width > 0 && height > 0 && x >= left && x <= left + width && y >= top && y <= top + height;
