// Whether something beside the cursor shows, among the surfaces there.
import type { Vector2, Vector3 } from "three";
import type { Cursor, Found } from "./bodies.js";
import type { Draw } from "./draws.js";
import { compareDraws, ignoresDepth, topOf, writesDepth } from "./order.js";
import { type SurfaceSearch, cursorAt } from "./pixel.js";
import { blendsByAlpha } from "./shading.js";
import { type View, unitAt } from "./view.js";

/** How far a point is behind a surface's plane, in client pixels. */
export function depthBehind({ view, ray }: Cursor, surface: Found, point: Vector3): number {
  const normal = surface.normal ?? ray.direction;
  const behind = (normal.dot(point) - normal.dot(surface.point)) * Math.sign(normal.dot(ray.direction));
  return behind / unitAt(view, surface.point);
}

/** Whether a draw would be on top in a pixel that it shared with another, if it lay before or behind that. */
export function wouldCover(view: View, draw: Draw, other: Draw, place: "before" | "behind"): boolean {
  const [mine, theirs] = [draw.material, other.material];
  if (compareDraws(view, draw, other) >= 0)
    return place === "before" || ignoresDepth(mine) || !writesDepth(theirs);
  return (
    place === "before" &&
    !ignoresDepth(theirs) &&
    (writesDepth(mine) || (blendsByAlpha(mine) && blendsByAlpha(theirs)))
  );
}

/** A line or point that is less than this many pixels from a surface lies on it. */
const levelMargin = 0.5;

/** Tells whether surfaces hide places of lines and points, each of which is drawn at some position. */
export class Sight {
  /** By pixel. A dense cloud behind a wall would otherwise cost a search for each of its points. */
  private readonly hiders = new Map<number, { cursor: Cursor; hider: Found }>();

  constructor(
    private readonly view: View,
    private readonly surfacesAt: SurfaceSearch,
  ) {}

  /** A quick test, by what has been found in the same pixel. */
  isKnownHidden(draw: Draw, point: Vector3, position: Vector2): boolean {
    const known = this.hiders.get(this.pixelAt(position));
    return (
      known !== undefined &&
      depthBehind(known.cursor, known.hider, point) > levelMargin &&
      !wouldCover(this.view, draw, known.hider.draw, "behind")
    );
  }

  shows(found: Found, position: Vector2): boolean {
    const cursor = cursorAt(this.view, position);
    const isApart = (other: Found) =>
      ignoresDepth(other.draw.material) || Math.abs(depthBehind(cursor, other, found.point)) > levelMargin;
    const surfaces = this.surfacesAt(cursor).filter((other) => other.element === "face" && isApart(other));
    const top = topOf(this.view, [...surfaces, found]);
    if (top && top !== found) this.hiders.set(this.pixelAt(position), { cursor, hider: top });
    return top === found;
  }

  private pixelAt({ x, y }: Vector2): number {
    return Math.floor(y) * Math.ceil(this.view.picture.width) + Math.floor(x);
  }
}
