// Where an event is on the page, and where the renderer's picture is. All is in client pixels.
import { type Plane, Vector2, Vector4 } from "three";
import { turnOf } from "./turn.js";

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
  getScissor?(target: Vector4): Vector4;
  getScissorTest?(): boolean;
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

/** The viewport's rectangle on the page, as it would be if CSS neither turned nor mirrored the canvas. */
export interface Picture extends Rectangle {
  /** The picture shows only within all of these: the canvas inside its borders and padding, and any scissor. */
  readonly frames: readonly Rectangle[];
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

const pixelsIn = (length = ""): number => Number.parseFloat(length) || 0;

function contentOf(element: PickRenderer["domElement"], outer: Rectangle, style?: CSSStyleDeclaration) {
  const { clientWidth, clientHeight, clientLeft = 0, clientTop = 0 } = element;
  if (!clientWidth || !clientHeight) return { content: outer, zoom: new Vector2(1, 1) };
  const html = element as Partial<HTMLElement>;
  const [left, right] = [pixelsIn(style?.paddingLeft), pixelsIn(style?.paddingRight)];
  const [top, bottom] = [pixelsIn(style?.paddingTop), pixelsIn(style?.paddingBottom)];
  // A CSS transform scales the rectangle, and not the sizes of the layout.
  const zoom = new Vector2(
    outer.width / (html.offsetWidth ?? clientWidth + 2 * clientLeft),
    outer.height / (html.offsetHeight ?? clientHeight + 2 * clientTop),
  );
  const content = {
    left: outer.left + (clientLeft + left) * zoom.x,
    top: outer.top + (clientTop + top) * zoom.y,
    width: (clientWidth - left - right) * zoom.x,
    height: (clientHeight - top - bottom) * zoom.y,
  };
  return { content, zoom };
}

/** Where `object-fit` and `object-position` put the drawing buffer, whose own size on the page is `natural`. */
function fitted(content: Rectangle, natural: Vector2, zoom: Vector2, style?: CSSStyleDeclaration): Rectangle {
  const fills = [content.width / natural.x, content.height / natural.y];
  const scale = {
    contain: Math.min(...fills),
    cover: Math.max(...fills),
    none: 1,
    "scale-down": Math.min(1, ...fills),
  }[style?.objectFit ?? "fill"];
  if (scale === undefined) return content;
  const [width, height] = [natural.x * scale, natural.y * scale];
  const [x, y] = style?.objectPosition.match(/calc\(.*?\)|\S+/g) ?? [];
  // A computed position is a percentage of the spare room, a length, or their sum in a calc().
  const offset = (position: string | undefined, spare: number, pixel: number) =>
    [...(position ?? "50%").replaceAll(" ", "").matchAll(/(-?[\d.]+)(%|px)/g)].reduce(
      (sum, [, amount, unit]) => sum + Number(amount) * (unit === "%" ? spare / 100 : pixel),
      0,
    );
  return {
    left: content.left + offset(x, content.width - width, zoom.x),
    top: content.top + offset(y, content.height - height, zoom.y),
    width,
    height,
  };
}

/** `viewport` is as `setViewport` takes it. With none, the renderer's own viewport and scissor apply. */
export function pictureOf(
  renderer: PickRenderer,
  viewport?: Vector4,
  turn = turnOf(renderer.domElement),
): Picture {
  const element = renderer.domElement as HTMLElement;
  const style = element.ownerDocument?.defaultView?.getComputedStyle(element);
  const size = renderer.getSize(new Vector2());
  const pixelRatio = renderer.getPixelRatio();
  const { content, zoom } = contentOf(element, turn.upright, style);
  const buffer = fitted(content, size.clone().multiplyScalar(pixelRatio).multiply(zoom), zoom, style);
  const scale = new Vector2(buffer.width / size.x, buffer.height / size.y);
  // A WebGPURenderer counts from the top, even when it falls back to WebGL.
  const onPage = ({ x, y, width, height }: Vector4): Rectangle => ({
    left: buffer.left + x * scale.x,
    top: buffer.top + ("isWebGPURenderer" in renderer ? y : size.y - y - height) * scale.y,
    width: width * scale.x,
    height: height * scale.y,
  });
  const scissor = !viewport && renderer.getScissorTest?.() && renderer.getScissor?.(new Vector4());
  const { left, top, width, height } = onPage(viewport ?? renderer.getViewport(new Vector4()));
  const frames = scissor ? [content, buffer, onPage(scissor)] : [content, buffer];
  return { left, top, width, height, frames, scale, rendererHeight: size.y, pixelRatio };
}

/** Edges count as inside, and an empty rectangle holds nothing. */
export const holds = ({ left, top, width, height }: Rectangle, { x, y }: Vector2): boolean =>
  width > 0 && height > 0 && x >= left && x <= left + width && y >= top && y <= top + height;
