// Puts a few bodies in a scene of the engine's for one search. No copy of the scene is kept, so none is stale.
import { BackSide, DoubleSide, Line3, type Mesh, type Plane, type Vector2, Vector3 } from "three";
import { engine } from "../engine.js";
import type { Shape } from "../shapes/shape.js";
import type { Pointer } from "../wasm.js";
import { uniformAlphaOf } from "./alpha.js";
import { type Body, type Found, type Fragment, type Surface, isSurface } from "./bodies.js";
import { isClipped } from "./clipping.js";
import { type Draw, drawsTriangle } from "./draws.js";
import { outOfMemory, readList, viewList, withList } from "./lists.js";
import { Role } from "./roles.js";
import { isCulled, reachesDepthTest, shade, shadeAll } from "./shading.js";
import { type View, depthOf, hasUnitDepth, project, refuseCamera } from "./view.js";

enum Faces {
  front = 0,
  both = 1,
  /** The engine asks about each point, or about each splat. */
  asked = 2,
}

export enum Search {
  /** Where the cursor's ray meets what is not discarded. */
  crossings = 0,
  /** Where it meets any triangle, at any depth. */
  everyCrossing = 1,
  nearest = 2,
  snapped = 3,
  allInReach = 4,
}

/** Whether a point of a triangle is drawn, or the same of the whole triangle. */
enum Kept {
  notHere = 0,
  here = 1,
  nowhere = 2,
  everywhere = 3,
}

/** Each is a flag of the engine's `SelectOptions`. */
export interface SelectMode {
  readonly inside: boolean;
  readonly visible: boolean;
  readonly primitives: boolean;
}

/** native/engine/stage.cpp. Matrices, planes and outlines are lists of doubles, and so are the answers. */
interface Exports {
  /** `matrices` are the view and the projection. It gives 0 for a camera that cannot see. */
  stage_new(
    matrices: Pointer,
    clip: number,
    depth: number,
    width: number,
    height: number,
    scale: number,
  ): Pointer;
  stage_free(stage: Pointer): void;
  /** Each call takes the next tag, from 0, even if it fails. */
  stage_add(
    stage: Pointer,
    geometry: Pointer,
    matrix: Pointer,
    role: Role,
    faces: Faces,
    snaps: number,
  ): number;
  stage_cut(stage: Pointer, planes: Pointer): number;
  /** Gives `numbersPerHit` numbers for each hit. */
  stage_pick(stage: Pointer, search: Search, x: number, y: number, radius: number): Pointer;
  /** How opaque the splats with this tag become along a cursor's ray, from 0 to 1, or -1 with no memory. */
  stage_opacity(stage: Pointer, tag: number, x: number, y: number): number;
  /** Gives a tag, a count and that many primitives for each body. */
  stage_select(stage: Pointer, outline: Pointer, coverage: number, sight: number, level: number): Pointer;
}

const numbersPerHit = 19;
const elements = ["face", "edge", "vertex"] as const;

/** Whether WebGL takes the back of the body's triangles for their front. It makes up only for `matrixWorld`. */
function isFlipped(view: View, { item: { object }, matrix }: Body): boolean {
  const made = (object as Mesh).isMesh ? object.matrixWorld.determinant() : 1;
  return matrix.determinant() * made < 0 !== view.isMirrored;
}

/** Whether every point of a triangle is shaded alike, once the sections have cut it. */
export const isEven = (draw: Draw, sections: readonly Plane[]): boolean =>
  draw.clipping.intersection.length === 0 &&
  draw.clipping.union.every((plane) => sections.includes(plane)) &&
  uniformAlphaOf(draw) !== undefined;

function facesOf(view: View, body: Surface, sections: readonly Plane[]): Faces {
  const [first] = body.draws;
  if (body.form === "splats") return isEven(first, sections) ? Faces.both : Faces.asked;
  let covered = 0;
  for (const draw of body.draws) {
    const isPlain =
      draw.start <= covered &&
      draw.material.side === first.material.side &&
      isEven(draw, sections) &&
      shadeAll(draw) === shadeAll(first);
    if (!isPlain) return Faces.asked;
    covered = Math.max(covered, draw.end);
  }
  if (covered < 3 * body.triangleCount) return Faces.asked;
  if (first.material.side === DoubleSide) return Faces.both;
  return (first.material.side === BackSide) === isFlipped(view, body) ? Faces.front : Faces.asked;
}

/** The planes that clip all of the bodies. The engine cuts by these exactly, and snaps to the cuts. */
export function sectionsOf(bodies: readonly Body[]): Plane[] {
  const clips = (plane: Plane) =>
    bodies.every((body) => body.draws.every((draw) => draw.clipping.union.includes(plane)));
  return bodies[0]?.draws[0].clipping.union.filter(clips) ?? [];
}

export class Stage {
  private readonly wasm = engine();
  private readonly exports = this.wasm.exports as unknown as Exports;
  private readonly pointer: Pointer;
  /** By tag. */
  private readonly bodies: Body[] = [];
  private readonly flipped: boolean[] = [];
  private readonly sections: readonly Plane[];

  /** With `cullsFaces` false, both sides of every triangle are there. */
  constructor(
    private readonly view: View,
    sections: readonly Plane[],
    private readonly cullsFaces = true,
  ) {
    const { camera, picture } = view;
    const convention = [Number(hasUnitDepth(camera)), Number(camera.reversedDepth === true)] as const;
    this.pointer = withList(
      camera.matrixWorldInverse.elements.concat(camera.projectionMatrix.elements),
      (list) => this.exports.stage_new(list, ...convention, picture.width, picture.height, 1 / view.pixel),
    );
    if (!this.pointer) refuseCamera();
    const equations = sections.flatMap(({ normal, constant }) => [normal.x, normal.y, normal.z, constant]);
    const isCut =
      sections.length > 0 && withList(equations, (list) => this.exports.stage_cut(this.pointer, list));
    this.sections = isCut ? sections : [];
  }

  /** Runs a search, and then frees the stage. */
  use<Result>(search: (stage: Stage) => Result): Result {
    try {
      return search(this);
    } finally {
      this.free();
    }
  }

  free(): void {
    this.wasm.keeps = this.wasm.clips = undefined;
    this.exports.stage_free(this.pointer);
  }

  /** Returns false if there is no shape, or the engine refuses the body's matrix. */
  add(body: Body, shape: Shape | undefined, role = Role.solid): boolean {
    if (!shape) return false;
    this.bodies.push(body);
    let faces = isSurface(body) ? facesOf(this.view, body, this.sections) : Faces.both;
    if (faces === Faces.front && !this.cullsFaces) faces = Faces.both;
    const snaps = isSurface(body) && body.snaps && body.draws.some((draw) => !shadeAll(draw));
    return withList(body.matrix.elements, (matrix) =>
      Boolean(this.exports.stage_add(this.pointer, shape.pointer, matrix, role, faces, Number(snaps))),
    );
  }

  /** A fragment for each draw of each triangle that is found. */
  pick(search: Search, position: Vector2, radius = 0): Found[] {
    const isCrossing = search === Search.crossings || search === Search.everyCrossing;
    this.answerQuestions(isCrossing);
    const list = this.exports.stage_pick(this.pointer, search, position.x, position.y, radius);
    // Nothing below calls the engine, so its memory stays in place.
    const numbers = viewList(this.wasm.f64, list);
    const found: Found[] = [];
    for (let at = 0; at < numbers.length; at += numbersPerHit) {
      const [tag, primitive, second, third] = [
        numbers[at],
        numbers[at + 1],
        numbers[at + 2],
        numbers[at + 3],
      ];
      const [front, element, vertex] = [numbers[at + 4], elements[numbers[at + 5]], numbers[at + 6]];
      const vector = (n: number) => new Vector3().fromArray(numbers, at + 7 + 3 * n);
      const [point, weights] = [vector(0), [1 - second - third, second, third]];
      for (const fragment of this.fragmentsAt(tag, primitive, weights, point, front)) {
        // Groups may overlap, and the engine keeps a point that any of them draws.
        if (search === Search.crossings && !reachesDepthTest(shade(fragment, this.sections))) continue;
        // To spread the fragment into this would take a fifth of a pick's time.
        const { draw, instance, corners, side } = fragment;
        found.push({
          draw,
          instance,
          corners,
          weights,
          point,
          side,
          source: this.bodies[tag],
          primitive,
          element,
          depth: depthOf(this.view, point),
          gap: isCrossing ? 0 : project(this.view, point).distanceTo(position),
          normal: vector(1),
          // The engine numbers the vertices of a batch's geometry from its own first, so the weights say which.
          vertex: vertex < 0 ? undefined : corners[weights.indexOf(Math.max(...weights))],
          edge: element === "edge" ? new Line3(vector(2), vector(3)) : undefined,
        });
      }
    }
    return found;
  }

  /** How opaque a body of splats becomes along the ray at a position, from 0 to 1. */
  opacity(body: Body, { x, y }: Vector2): number {
    this.answerQuestions(false);
    const opacity = this.exports.stage_opacity(this.pointer, this.bodies.indexOf(body), x, y);
    return opacity >= 0 ? opacity : outOfMemory();
  }

  /** The bodies that match, each with its primitives if they were asked for. */
  select(outline: readonly Vector2[], { inside, visible, primitives }: SelectMode): Map<Body, Float64Array> {
    this.answerQuestions(false);
    const list = withList(
      outline.flatMap(({ x, y }) => [x, y]),
      (corners) =>
        this.exports.stage_select(this.pointer, corners, Number(inside), Number(visible), primitives ? 2 : 0),
    );
    const numbers = readList(this.wasm.f64, list);
    const selected = new Map<Body, Float64Array>();
    for (let at = 0; at < numbers.length; at += 2 + numbers[at + 1])
      selected.set(this.bodies[numbers[at]], numbers.subarray(at + 2, at + 2 + numbers[at + 1]));
    return selected;
  }

  private fragmentsAt(
    tag: number,
    primitive: number,
    weights: number[],
    point: Vector3,
    front: number,
  ): Fragment[] {
    const body = this.bodies[tag];
    if (body.form === "splats") return [{ draw: body.draws[0], corners: [primitive], weights, point }];
    this.flipped[tag] ??= isFlipped(this.view, body);
    const side = !this.cullsFaces ? undefined : Boolean(front) === this.flipped[tag] ? "back" : "front";
    const corners = body.corners(primitive);
    const fragments: Fragment[] = [];
    for (const draw of body.draws)
      if (drawsTriangle(draw, primitive))
        fragments.push({ draw, instance: body.instance, corners, weights, point, side });
    return fragments;
  }

  /** A point with no colour is there if `keepsColorless`, or if its whole material only writes depth. */
  private answerQuestions(keepsColorless: boolean): void {
    const point = new Vector3();
    const isThere = (fragment: Fragment) => {
      const unshaded = shade(fragment, this.sections);
      return !unshaded || (reachesDepthTest(unshaded) && (keepsColorless || isOnlyDepth(fragment.draw)));
    };
    const isOnlyDepth = ({ material }: Draw) => !material.colorWrite && material.depthWrite;
    this.wasm.clips = (tag, x, y, z) =>
      isClipped(this.bodies[tag].draws[0].clipping, point.set(x, y, z), this.sections);
    this.wasm.keeps = (tag, triangle, second, third, x, y, z, front) => {
      point.set(x, y, z).applyMatrix4(this.bodies[tag].matrix);
      const fragments = this.fragmentsAt(tag, triangle, [1 - second - third, second, third], point, front);
      const isKept = fragments.some(isThere);
      if (fragments.every((fragment) => isCulled(fragment) || isEven(fragment.draw, this.sections)))
        return isKept ? Kept.everywhere : Kept.nowhere;
      return isKept ? Kept.here : Kept.notHere;
    };
  }
}
