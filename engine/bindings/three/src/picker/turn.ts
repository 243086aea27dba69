// The rotation, skew and mirroring that CSS gives a canvas. `Picker` works on a page from which they are undone.
import { Matrix3, type Vector2 } from "three";
import type { PickRenderer, Rectangle } from "./picture.js";

export interface Turn {
  /** Where the canvas's border box would be if it were upright, with the same centre and the same scale. */
  readonly upright: Rectangle;
  /** From that page to the real one. */
  readonly toPage: Matrix3;
  /** Whether a 3D transform tilts it out of the page, which is not undone. */
  readonly isTilted: boolean;
}

/** The `rotate`, `scale` and `transform` properties as one transform, which is empty if they are all `none`. */
function transformOf({ rotate = "none", scale = "none", transform = "none" }: CSSStyleDeclaration): string {
  if (rotate === "none" && scale === "none") return transform === "none" ? "" : transform;
  const axis = rotate.split(" ");
  const turn = axis.length === 4 ? `rotate3d(${axis})` : `rotate${axis.at(-2) ?? ""}(${axis.at(-1)})`;
  const stretch = `scale(${scale.split(" ").slice(0, 2)})`;
  return [
    rotate === "none" ? "" : turn,
    scale === "none" ? "" : stretch,
    transform === "none" ? "" : transform,
  ].join("");
}

/** The transforms of an element and of the boxes that hold it, from the outermost in. */
function transformsAround(canvas: Element): DOMMatrix[] {
  const page = canvas.ownerDocument?.defaultView;
  const matrices: DOMMatrix[] = [];
  let element: Element | undefined = canvas;
  while (element && page?.DOMMatrix) {
    const style = page.getComputedStyle(element);
    const transform = transformOf(style);
    if (transform && (element === canvas || !["inline", "contents"].includes(style.display)))
      matrices.unshift(new page.DOMMatrix(transform));
    // A dialog or a fullscreen element is lifted out of its ancestors.
    if (element.matches(":modal")) break;
    element =
      element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  }
  return matrices;
}

export function turnOf(canvas: PickRenderer["domElement"]): Turn {
  const box = canvas.getBoundingClientRect();
  const linear = new Matrix3();
  let isTilted = false;
  for (const { a, b, c, d, m13, m23, m14, m24 } of transformsAround(canvas as Element)) {
    linear.multiply(new Matrix3(a, c, 0, b, d, 0, 0, 0, 1));
    isTilted ||= Math.hypot(m13, m23, m14, m24) > 1e-6;
  }
  const [a, b, , c, d] = linear.elements;
  const toPage = new Matrix3();
  if ((b === 0 && c === 0 && a > 0 && d > 0) || a * d === b * c) return { upright: box, toPage, isTilted };

  // The rectangle is the box round the turned canvas, and also shows any `zoom`.
  const { offsetWidth, offsetHeight } = canvas as HTMLElement;
  const zoom = box.width / (Math.abs(a) * offsetWidth + Math.abs(c) * offsetHeight);
  const [across, down] = [Math.hypot(a, b), Math.hypot(c, d)];
  const [width, height] = [zoom * across * offsetWidth, zoom * down * offsetHeight];
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  toPage
    .set(a / across, c / down, x, b / across, d / down, y, 0, 0, 1)
    .multiply(new Matrix3().makeTranslation(-x, -y));
  return { upright: { left: x - width / 2, top: y - height / 2, width, height }, toPage, isTilted };
}

/** Moves points of the page to where they would be if the canvas were upright. */
export function setUpright(points: readonly Vector2[], { toPage, isTilted }: Turn): void {
  if (isTilted)
    throw new RangeError("raypick: a 3D CSS transform tilts the canvas, so an event cannot be placed on it");
  const fromPage = toPage.clone().invert();
  for (const point of points) point.applyMatrix3(fromPage);
}
