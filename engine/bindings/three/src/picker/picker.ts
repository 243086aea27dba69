// The public face of the picker, which checks its input.
import { type Camera, type Object3D, Vector2, type Vector4 } from "three";
import { engine } from "../engine.js";
import { type Explanation, explain } from "./explain.js";
import { itemsIn } from "./graph.js";
import { type PickHit, hitOf } from "./hits.js";
import { pick, pickAll } from "./pick.js";
import { type PickEvent, type PickRenderer, holds, positionOf } from "./picture.js";
import { cursorAt } from "./pixel.js";
import type { Reach } from "./reach.js";
import { type Selected, select } from "./select.js";
import { setUpright, turnOf } from "./turn.js";
import { type View, viewAt } from "./view.js";
import { volumeAround } from "./volume.js";

/** What every query of a `Picker` takes. */
export interface QueryOptions {
  /** Where the picture was drawn, as `setViewport` takes it. The default is the renderer's current viewport. */
  viewport?: Vector4 | undefined;
  /** Return false to leave out an object and its descendants. They then hide nothing either. */
  filter?: ((object: Object3D) => boolean) | undefined;
}

export interface PickOptions extends QueryOptions {
  /** Also reach what is drawn within this many CSS pixels of the cursor. The default is 0. */
  radius?: number | undefined;
  /** Prefer the nearest visible vertex within the radius, and then the nearest visible edge. */
  snap?: boolean | undefined;
}

export interface SelectOptions extends QueryOptions {
  /** Take only what is wholly in the region. The default takes what touches it. */
  inside?: boolean | undefined;
  /** Take only what can be seen in the region. The default also takes what is behind other things. */
  visible?: boolean | undefined;
  /** Ask this of each triangle, segment, point and splat, and list those that match in `indices`. */
  primitives?: boolean | undefined;
}

/** A rectangle between two opposite corners, or the outline of a lasso. */
export type Region = { readonly from: PickEvent; readonly to: PickEvent } | readonly PickEvent[];

function cornersOf(region: Region): Vector2[] {
  if (Array.isArray(region)) return region.map(positionOf);
  const { from, to } = (region ?? {}) as { from?: PickEvent; to?: PickEvent };
  if (!from || !to) throw new TypeError("raypick: a region is { from, to }, or an array of a lasso's points");
  const [a, b] = [positionOf(from), positionOf(to)];
  return [a, new Vector2(b.x, a.y), b, new Vector2(a.x, b.y)];
}

const onScreen = ({ picture }: View, { x, y }: Vector2) => new Vector2(x - picture.left, y - picture.top);

/**
 * Finds what the renderer draws at a position of the page. It keeps no copy of the scene, so each call sees the
 * objects as they stand, with their `matrixWorld`s as they are.
 */
export class Picker {
  /** Any of the three may be assigned later. */
  constructor(
    /** The scene, or any object of it. Only this and its descendants are picked, or hide anything. */
    public scene: Object3D,
    public camera: Camera,
    public renderer: PickRenderer,
  ) {
    this.check();
    engine();
  }

  /** What is drawn under the cursor or within the radius, or null. */
  pick(event: PickEvent, options: PickOptions = {}): PickHit | null {
    const reach = this.reachOf(event, options);
    const found = reach && pick(reach);
    return found ? hitOf(found, reach.cursor, reach.snap) : null;
  }

  /** What `pick` takes, and then all else in reach, hidden or not, from front to back. It does not snap. */
  pickAll(event: PickEvent, options: Omit<PickOptions, "snap"> = {}): PickHit[] {
    const reach = this.reachOf(event, { ...options, snap: false });
    return reach ? pickAll(reach).map((found) => hitOf(found, reach.cursor, false)) : [];
  }

  /** The objects and instances in a rectangle or a lasso. */
  select(region: Region, options: SelectOptions = {}): Selected[] {
    const corners = cornersOf(region);
    if (corners.length === 0) return [];
    const view = this.viewOf(corners, options);
    if (!(view.picture.width > 0 && view.picture.height > 0)) return [];
    const { inside = false, visible = false, primitives = false, filter } = options;
    const outline = corners.map((corner) => onScreen(view, corner));
    return select(this.scene, view, outline, { inside, visible, primitives }, filter);
  }

  /**
   * Why `pick` with the same event and options does or does not take an object, or one of its descendants. With
   * no object, it tells of the whole scene.
   */
  explain(event: PickEvent, object: Object3D = this.scene, options: PickOptions = {}): Explanation {
    if (!object?.isObject3D) throw new TypeError("raypick: explain takes an event and then an Object3D");
    return explain(this.scene, object, this.reachOf(event, options), options.filter);
  }

  private check(): void {
    if (!this.scene?.isObject3D || !this.camera?.isCamera || !this.renderer?.domElement)
      throw new TypeError("raypick: a Picker needs a scene, a camera and a renderer, in that order");
  }

  /** The view at the first of the points. It moves them to where they would be on an upright canvas. */
  private viewOf(points: readonly Vector2[], { viewport }: QueryOptions): View {
    this.check();
    const turn = turnOf(this.renderer.domElement);
    setUpright(points, turn);
    return viewAt(points[0], this.camera, this.renderer, viewport, turn);
  }

  /** There is none outside the picture. */
  private reachOf(event: PickEvent, options: PickOptions): Reach | undefined {
    const { radius: wanted = 0, snap = false, filter } = options;
    if (typeof wanted !== "number" || !(wanted >= 0))
      throw new RangeError(
        `raypick: a radius is a number of pixels that is not negative, not ${String(wanted)}`,
      );
    const client = positionOf(event);
    const view = this.viewOf([client], options);
    const { picture } = view;
    if (![picture, ...picture.frames].every((frame) => holds(frame, client))) return undefined;
    const cursor = cursorAt(view, onScreen(view, client));
    const radius = Math.min(wanted, Math.hypot(picture.width, picture.height));
    return {
      cursor,
      radius,
      snap,
      items: itemsIn(this.scene, volumeAround(view, cursor.position, radius), cursor, filter),
    };
  }
}
