// Finds the formula for the pointer that gives a wrong ray, among those that this event and this page allow.
import type { Vector2 } from "three";
import { canvasOf, type View } from "./view.js";
import { roughly, sentences } from "./words.js";

/** Two expressions, for x and y, with their values. */
interface Pair {
  names: [string, string];
  values: [number, number];
  /** What is wrong with them. The right pair has no slip. */
  slip?: string;
}

const pair = (x: string, y: string, across: unknown, down: unknown, slip?: string): Pair => ({
  names: [x, y],
  values: [Number(across ?? Number.NaN), Number(down ?? Number.NaN)],
  slip,
});

/** The right pair, which is the first, and those that are known and differ from it. */
const distinct = (pairs: Pair[]) =>
  pairs.filter(
    ({ values }, place) =>
      values.every(Number.isFinite) &&
      (place === 0 || values.some((value, axis) => Math.abs(value - (pairs[0]?.values[axis] ?? 0)) > 0.01)),
  );

function positionsIn({ cursor, event, picture, renderer }: View): Pair[] {
  const canvas = canvasOf(renderer);
  const rect = canvas.getBoundingClientRect();
  const { clientX, clientY } = cursor;
  const { pageX, pageY, offsetX, offsetY, screenX, screenY, target } = event as MouseEvent;
  const ratio = canvas.ownerDocument?.defaultView?.devicePixelRatio ?? renderer.getPixelRatio();
  const [x, y] = [clientX - picture.left, clientY - picture.top];
  const corner = `(${roughly(picture.left)}, ${roughly(picture.top)})`;
  const scrolled = "pageX and pageY include the page's scrolling, and rect does not.";
  const ofParent = "offsetLeft and offsetTop are relative to the offset parent, and ignore scrolling.";
  const inRect = ["(event.clientX - rect.left)", "(event.clientY - rect.top)"] as const;
  return distinct([
    pair(...inRect, x, y),
    pair(
      ...inRect,
      clientX - rect.left,
      clientY - rect.top,
      `The picture starts at ${corner}, inside the canvas's rectangle: a CSS border, padding, object-fit or a viewport is not allowed for.`,
    ),
    pair(
      "event.clientX",
      "event.clientY",
      clientX,
      clientY,
      `The picture's corner is at ${corner}, and is not subtracted.`,
    ),
    pair(
      "event.pageX",
      "event.pageY",
      pageX,
      pageY,
      `pageX and pageY count from the top of the scrolled page, and the picture's corner is at ${corner} in the window.`,
    ),
    pair(
      "(event.pageX - rect.left)",
      "(event.pageY - rect.top)",
      pageX - rect.left,
      pageY - rect.top,
      scrolled,
    ),
    pair(
      "(event.clientX - canvas.offsetLeft)",
      "(event.clientY - canvas.offsetTop)",
      clientX - canvas.offsetLeft,
      clientY - canvas.offsetTop,
      ofParent,
    ),
    pair(
      "(event.pageX - canvas.offsetLeft)",
      "(event.pageY - canvas.offsetTop)",
      pageX - canvas.offsetLeft,
      pageY - canvas.offsetTop,
      ofParent,
    ),
    pair(
      "event.offsetX",
      "event.offsetY",
      offsetX,
      offsetY,
      target === canvas
        ? "offsetX and offsetY ignore CSS transforms, and include padding."
        : "offsetX and offsetY are relative to event.target, which is not the canvas here.",
    ),
    pair(
      "(event.offsetX - rect.left)",
      "(event.offsetY - rect.top)",
      offsetX - rect.left,
      offsetY - rect.top,
      "The canvas's corner is subtracted twice.",
    ),
    pair(
      "event.screenX",
      "event.screenY",
      screenX,
      screenY,
      "screenX and screenY count from the corner of the screen.",
    ),
    pair(
      "(event.screenX - rect.left)",
      "(event.screenY - rect.top)",
      screenX - rect.left,
      screenY - rect.top,
      "screenX and screenY count from the corner of the screen.",
    ),
    pair(
      `${inRect[0]} * devicePixelRatio`,
      `${inRect[1]} * devicePixelRatio`,
      x * ratio,
      y * ratio,
      "The position is in device pixels, and the size is not.",
    ),
    pair(
      inRect[0],
      "event.clientY",
      x,
      clientY,
      `The picture's corner is at ${corner}, and its top is not subtracted.`,
    ),
    pair(
      "event.clientX",
      inRect[1],
      clientX,
      y,
      `The picture's corner is at ${corner}, and its left is not subtracted.`,
    ),
    pair(
      "(event.clientX + rect.left)",
      "(event.clientY + rect.top)",
      clientX + rect.left,
      clientY + rect.top,
      "The corner is added, not subtracted.",
    ),
    pair(inRect[1], inRect[0], y, x, "x and y are swapped."),
  ]);
}

function sizesIn({ picture, renderer }: View): Pair[] {
  const canvas = canvasOf(renderer);
  const rect = canvas.getBoundingClientRect();
  const [page, body, parent] = [
    canvas.ownerDocument?.defaultView,
    canvas.ownerDocument?.body,
    canvas.parentElement,
  ];
  const sized = (x: string, y: string, width: number | undefined, height: number | undefined, what: string) =>
    pair(
      x,
      y,
      width,
      height,
      `${what} ${roughly(width ?? 0)} × ${roughly(height ?? 0)}, and the picture is ${roughly(picture.width)} × ${roughly(picture.height)} CSS pixels.`,
    );
  return distinct([
    pair("rect.width", "rect.height", picture.width, picture.height),
    sized("window.innerWidth", "window.innerHeight", page?.innerWidth, page?.innerHeight, "The window is"),
    sized("rect.width", "rect.height", rect.width, rect.height, "The canvas's whole rectangle is"),
    sized(
      "canvas.width",
      "canvas.height",
      canvas.width,
      canvas.height,
      "The drawing buffer, which the pixel ratio and CSS scale, is",
    ),
    sized(
      "canvas.clientWidth",
      "canvas.clientHeight",
      canvas.clientWidth,
      canvas.clientHeight,
      "The canvas, with its padding and before any CSS transform, is",
    ),
    sized(
      "parent.clientWidth",
      "parent.clientHeight",
      parent?.clientWidth,
      parent?.clientHeight,
      "The canvas's parent is",
    ),
    sized("screen.width", "screen.height", page?.screen?.width, page?.screen?.height, "The screen is"),
    pair("rect.height", "rect.width", picture.height, picture.width, "The width and the height are swapped."),
    pair("rect.width", "rect.width", picture.width, picture.width, "y is divided by the width."),
    pair("rect.height", "rect.height", picture.height, picture.height, "x is divided by the height."),
    sized(
      "rect.right",
      "rect.bottom",
      rect.left + rect.width,
      rect.top + rect.height,
      "The far corner is no size: it gives",
    ),
    sized(
      "document.body.clientWidth",
      "document.body.clientHeight",
      body?.clientWidth,
      body?.clientHeight,
      "The page's body is",
    ),
  ]);
}

/** A factor and a term, which make NDC of a fraction of the size. */
type Scaling = [number, number];
const rightX: Scaling = [2, -1];
const rightY: Scaling = [-2, 1];

const outOfRange = "The pointer must run from -1 to 1 across the picture.";

/** The scalings of x and y, and what is wrong with them. */
const scalings: [Scaling, Scaling, string?][] = [
  [rightX, rightY],
  [rightX, [2, -1], "The sign of y is wrong: it runs down on the page, and up in NDC."],
  [[-2, 1], rightY, "The sign of x is wrong."],
  [[-2, 1], [2, -1], "The signs of x and y are both wrong."],
  [rightX, [2, 1], "The minus before y is missing."],
  [rightX, [-2, -1], "y needs + 1, not - 1, or the minus stands before the whole sum."],
  [[2, 1], rightY, "x needs - 1, not + 1."],
  [[1, 0], [1, 0], outOfRange],
  [[1, 0], [-1, 1], outOfRange],
  [[1, 0], [-1, 0], outOfRange],
  [[1, -0.5], [-1, 0.5], outOfRange],
  [[1, -1], [-1, 1], outOfRange],
  [[2, 0], [-2, 0], outOfRange],
  [[2, -2], [-2, 2], outOfRange],
  [[0.5, -1], [-0.5, 1], outOfRange],
];

function expression(position: string, size: string, [factor, term]: Scaling): string {
  const scaled = `${factor < 0 ? "-" : ""}${position} / ${size}${Math.abs(factor) === 1 ? "" : ` * ${Math.abs(factor)}`}`;
  return term === 0 ? scaled : `${scaled} ${term < 0 ? "-" : "+"} ${Math.abs(term)}`;
}

/** Rounding alone, and then the fraction of a pixel that a click drops and a pointermove keeps. */
const tolerances = [1e-4, 1];

/** Sentences on how the pointer `ndc` was made, if a known formula gives it. */
export function formulaFor(view: View, ndc: Vector2): string | undefined {
  const [positions, sizes] = [positionsIn(view), sizesIn(view)];
  const unscaled = positions.find(
    ({ values: [x, y] }) => Math.abs(x - ndc.x) < 1 && Math.abs(y - Math.abs(ndc.y)) < 1,
  );
  if (unscaled && ndc.length() > 3)
    return "The pointer is in pixels, where setFromCamera takes NDC from -1 to 1.";
  const formulas = scalings
    .flatMap(([x, y, slip]) =>
      positions.flatMap((position) =>
        sizes.map((size) => ({
          position,
          size,
          scaling: [x, y],
          slips: [position.slip, size.slip, slip].filter(Boolean),
        })),
      ),
    )
    .filter(({ slips }) => slips.length > 0)
    .sort((one, other) => one.slips.length - other.slips.length);
  for (const tolerance of tolerances)
    for (const { position, size, scaling, slips } of formulas) {
      const fits = ([0, 1] as const).every((axis) => {
        const [factor, term] = scaling[axis] as Scaling;
        const implied = ((ndc.getComponent(axis) - term) / factor) * size.values[axis];
        return Math.abs(implied - position.values[axis]) < tolerance;
      });
      // Among the many formulas with several slips, one fits to a pixel by chance.
      const isLikely =
        slips.length === 1 ||
        (slips.length === 2 &&
          position.names[0] === "event.clientX" &&
          size.names[0] === "window.innerWidth");
      if (!fits || (tolerance === 1 && !isLikely)) continue;
      const [x, y] = ([0, 1] as const).map((axis) =>
        expression(position.names[axis], size.names[axis], scaling[axis] as Scaling),
      );
      // The likeliest come first, and a page with no margins makes a dozen alike.
      const alike = (all: Pair[], { values, slip }: Pair) =>
        all
          .filter(
            (other) => other.slip !== slip && other.values.every((value, axis) => value === values[axis]),
          )
          .slice(0, 2);
      const others = [...alike(positions, position), ...alike(sizes, size)].map(({ names }) =>
        names.join(" and "),
      );
      return sentences(
        `It is the ray that x = ${x} and y = ${y} give.`,
        ...slips,
        others.length > 0 && `Here the same numbers also come of ${others.join(", or of ")}.`,
      );
    }
  return undefined;
}

/** Sentences on a size or a shift of whole pixels that would give `ndc`, if there is one. */
export function wholePixelsFor({ cursor, picture }: View, ndc: Vector2): string | undefined {
  const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 1e-5;
  const [x, y] = [cursor.clientX - picture.left, cursor.clientY - picture.top];
  const [across, down] = [(ndc.x + 1) / 2, (1 - ndc.y) / 2];
  const size = [x / across, y / down];
  const shift = [across * picture.width - x, down * picture.height - y];
  const readings = [
    size.every((side) => side > 16 && isWhole(side)) &&
      `a position divided by ${size.map(roughly).join(" × ")} in place of the picture's ${roughly(picture.width)} × ${roughly(picture.height)}, as with a size that is a constant or was kept from before a resize`,
    shift.every(isWhole) &&
      `a position that is off by (${shift.map(Math.round).join(", ")}) pixels, as with a pointer left from an earlier event, a rect kept from before a scroll or a change of layout, or a wrong offset`,
  ].filter(Boolean);
  return readings.length > 0 ? `It would come of ${readings.join(", or of ")}.` : undefined;
}
