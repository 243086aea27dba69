// Finds what a running page draws and raycasts.
import { type Camera, type Object3D, type Raycaster, Vector4, type WebGLRenderer } from "three";
import { asA, meantObjects, rootOf, withDescendants } from "./graph.js";
import { before, onNextCamera, prototypesWith, type Undo } from "./hooks.js";
import type { Question } from "./question.js";
import type { Cast } from "./replay.js";
import { type ClientPoint, pictureOf } from "../picker/picture.js";
import { isOn, upright } from "./view.js";

/** One call of `renderer.render`. */
export interface Draw {
  renderer: WebGLRenderer;
  scene: Object3D;
  camera: Camera;
  viewport: Vector4;
  isOnScreen: boolean;
  time: number;
}

export interface Page {
  /** The latest draw of each scene with each camera, in order. */
  draws: Draw[];
  knowsRaycaster: boolean;
  /** Makes use of what the user has named. */
  learn(given: Partial<Question>): void;
  stop: Undo;
}

/** Draws this many milliseconds before the latest are of another frame. */
const frameTime = 250;

export function listenToPage(onCast: (cast: Cast) => void): Page {
  const undos: Undo[] = [];
  // These wrap every class's `raycast`, so they are kept only until one has shown the raycaster.
  const searches: Undo[] = [];
  const searched = new WeakSet<object>();
  let knowsObjects = false;

  function foundRaycaster(raycaster: Raycaster) {
    if (page.knowsRaycaster) return;
    page.knowsRaycaster = true;
    for (const undo of searches.splice(0)) undo();
    const owner = prototypesWith(raycaster, "intersectObjects").at(-1) ?? raycaster;
    undos.push(
      before(owner, "intersectObjects", (caster, objects: Object3D[], recursive = true) =>
        onCast({ raycaster: caster, objects, recursive }),
      ),
      before(owner, "intersectObject", (caster, object: Object3D, recursive = true) =>
        onCast({ raycaster: caster, objects: [object], recursive }),
      ),
    );
  }

  function searchRaycaster(scene: Object3D) {
    for (const node of withDescendants([scene]))
      for (const owner of prototypesWith(node, "raycast").filter((one) => !searched.has(one))) {
        searched.add(owner);
        searches.push(before(owner, "raycast", (_, raycaster: Raycaster) => foundRaycaster(raycaster)));
      }
  }

  function onDraw(node: Object3D, renderer: WebGLRenderer, scene: Object3D, camera: Camera) {
    const isSame = (draw: Draw | undefined) => draw?.scene === scene && draw.camera === camera;
    const [time, last] = [performance.now(), page.draws.at(-1)];
    if (!asA("Scene", scene) || (node !== scene && last && isSame(last) && time - last.time < frameTime / 2))
      return;
    const viewport = renderer.getViewport(new Vector4());
    const isCurrent = (draw: Draw) =>
      draw.renderer !== renderer || (!isSame(draw) && time - draw.time < frameTime);
    page.draws = [
      ...page.draws.filter(isCurrent),
      { renderer, scene, camera, viewport, isOnScreen: !renderer.getRenderTarget(), time },
    ];
    if (!page.knowsRaycaster) searchRaycaster(scene);
  }

  function foundObject(object: Object3D) {
    if (knowsObjects) return;
    knowsObjects = true;
    stopWaiting();
    undos.push(before(prototypesWith(object, "onBeforeRender").at(-1) ?? object, "onBeforeRender", onDraw));
  }

  const stopWaiting = onNextCamera(foundObject);
  const page: Page = {
    draws: [],
    knowsRaycaster: false,
    learn({ raycaster, camera, scene, object }) {
      const known = camera ?? scene ?? object ?? raycaster?.camera;
      if (raycaster) foundRaycaster(raycaster);
      if (known) foundObject(known);
      if (known && !page.knowsRaycaster) searchRaycaster(scene ?? rootOf(known));
    },
    stop() {
      for (const undo of [stopWaiting, ...searches, ...undos]) undo();
    },
  };
  return page;
}

/** The draw that a click is on. Mirrors, shadows, overlays and other viewports are drawn too. */
export function drawAt(draws: Draw[], cursor: ClientPoint, cast: Cast | undefined): Draw | undefined {
  const roots = new Set(meantObjects(cast?.objects).map(rootOf));
  const rank = ({ scene, camera, isOnScreen }: Draw) =>
    4 * Number(roots.has(scene)) + (isOnScreen ? 2 : Number(camera === cast?.raycaster.camera));
  return draws
    .filter(({ renderer, viewport }) => isOn(pictureOf(renderer, viewport), upright(cursor, renderer)))
    .sort((one, other) => rank(one) - rank(other))
    .at(-1);
}
