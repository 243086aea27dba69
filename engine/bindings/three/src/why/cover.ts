// What of the page lies over the canvas: `covered`.
import type { Finding } from "./replay.js";
import type { ClientPoint, PickEvent, PickRenderer } from "../picker/picture.js";
import { canvasOf } from "./view.js";
import { sentences } from "./words.js";

function elementText({ localName, tagName, id, classList = [] as never }: Element): string {
  const classes = [...classList].join(" ");
  return `<${localName ?? tagName?.toLowerCase()}${id ? ` id=${JSON.stringify(id)}` : ""}${classes ? ` class=${JSON.stringify(classes)}` : ""}>`;
}

const styleOf = (element: Element) => element.ownerDocument?.defaultView?.getComputedStyle(element);

const takesNoEvents = (canvas: Element) => styleOf(canvas)?.pointerEvents === "none";

export function cover(
  renderer: PickRenderer,
  event: PickEvent,
  { clientX, clientY }: ClientPoint,
): Finding | undefined {
  const canvas = canvasOf(renderer);
  const { left, top, width, height } = canvas.getBoundingClientRect();
  if (!(clientX >= left && clientX < left + width && clientY >= top && clientY < top + height))
    return undefined;
  // In a shadow tree, the document would give only the tree's host.
  const root = (canvas.getRootNode?.() ?? canvas.ownerDocument ?? globalThis.document) as
    | Document
    | undefined;
  const element = root?.elementFromPoint?.(clientX, clientY);
  if (!element || element === canvas) return undefined;
  if (takesNoEvents(canvas) && !liesOver(element, canvas, clientX, clientY)) return undefined;
  const { currentTarget, target, isTrusted } = event as MouseEvent;
  // The element has come since the click, as a tooltip does.
  if (isTrusted && target === canvas) return undefined;
  const isHeard = currentTarget && currentTarget !== canvas && target !== canvas;
  return {
    cause: "covered",
    text: sentences(
      `${elementText(element)} lies over the canvas at the cursor, so it is the event's target, and a listener on the canvas does not hear this click.`,
      isHeard
        ? "This event's listener is further up and did hear it, so that matters only if the click should not pick, or if the handler reads offsetX or event.target."
        : "A listener on the window or an ancestor does, and then picks through that element.",
    ),
    fix: 'element.style.pointerEvents = "none" if the click is meant for the scene. If it is meant for that element, start the handler with: if (event.target !== renderer.domElement) return',
  };
}

/** A canvas that takes no events lets the element beneath it answer, unless it is made to take them. */
function liesOver(element: Element, canvas: HTMLElement, x: number, y: number): boolean {
  const style = canvas.getAttribute("style");
  canvas.style.setProperty("pointer-events", "auto", "important");
  const isOver = (canvas.getRootNode() as Document).elementFromPoint(x, y) === element;
  if (style === null) canvas.removeAttribute("style");
  else canvas.style.cssText = style;
  return isOver;
}

export const deafCanvasDoubt = (renderer: PickRenderer | undefined): string | undefined =>
  renderer && takesNoEvents(canvasOf(renderer))
    ? 'The canvas has pointer-events: none, so a listener on it never runs. If yours is there, set renderer.domElement.style.pointerEvents = "auto".'
    : undefined;
