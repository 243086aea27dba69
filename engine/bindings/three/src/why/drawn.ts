// What is drawn under the cursor, and why a hit is not drawn. `Picker` knows both.
import type { Intersection, Material, Object3D } from "three";
import { type Absence, absenceOf } from "../picker/absence.js";
import type { PickHit } from "../picker/hits.js";
import { Picker, type QueryOptions } from "../picker/picker.js";
import { type PickEvent, positionOf } from "../picker/picture.js";
import { turnOf } from "../picker/turn.js";
import { asA, hasCustomRaycast, isDrawable, stockRaycast, withDescendants } from "./graph.js";
import { type Inquiry, isAdrift } from "./inquiry.js";
import { type Advice, temporarily } from "./replay.js";
import { layersText, nameOf, roughly } from "./words.js";

/** Only its own `raycast` knows where the copies of an instanced geometry are, as of troika's text. */
const hasOwnShape = (node: Object3D) =>
  isDrawable(node) &&
  (asA("LineSegments2", node) ||
    asA("GaussianSplat", node) ||
    !("isInstancedBufferGeometry" in node.geometry));

/** Asks a picker of each of the `roots` about the cursor, if it is known. It takes no overridden `raycast` on trust. */
export function askPickers<Answer>(
  { view }: Inquiry,
  roots: readonly Object3D[],
  ask: (picker: Picker, event: PickEvent, options: QueryOptions) => Answer,
): Answer[] {
  if (!view) return [];
  const { camera, renderer, cursor, viewport } = view;
  // The view's cursor is on an upright canvas, and a picker takes one on the page.
  const { toPage, isTilted } = turnOf(renderer.domElement);
  if (isTilted) return [];
  const { x: clientX, y: clientY } = positionOf(cursor).applyMatrix3(toPage);
  return temporarily((assign) => {
    for (const node of withDescendants(roots).filter(hasCustomRaycast))
      if (hasOwnShape(node) || !isDrawable(node)) assign(node, "raycast", stockRaycast(node));
    return roots.map((root) => ask(new Picker(root, camera, renderer), { clientX, clientY }, { viewport }));
  });
}

/** What is drawn of the `roots` within `radius` pixels of the cursor. */
export const drawnAt = (inquiry: Inquiry, roots: readonly Object3D[], radius: number): PickHit | undefined =>
  askPickers(inquiry, roots, (picker, event, options) => picker.pick(event, { ...options, radius }) ?? [])
    .flat()
    .sort((one, other) => one.distance - other.distance)[0];

const byPicker = "or use raypick's Picker, which takes only what is drawn";
const filtered = (test: string) => `hits.filter((hit) => ${test})`;

function clippingPlanesOf({ clippingPlanes }: Material): string {
  return clippingPlanes?.length ? "hit.object.material.clippingPlanes" : "renderer.clippingPlanes";
}

function absenceAdvice({ cause, object, material }: Absence, hit: Intersection, { camera }: Inquiry): Advice {
  const visibleOnly =
    "hits.filter((hit) => { let node = hit.object; while (node?.visible) node = node.parent; return !node; })";
  const path = `hit.object.material${Array.isArray((hit.object as { material?: unknown }).material) ? "[hit.face.materialIndex]" : ""}`;
  const byAlpha = `Skip a hit if the texture's alpha at hit.uv is low, ${byPicker}`;
  switch (cause) {
    case "invisible":
      return {
        text: `${object === hit.object ? "It" : `Its ancestor ${nameOf(object)}`} has visible = false, which a raycast ignores.`,
        fix: visibleOnly,
      };
    case "level_of_detail":
      return {
        text: "It is a level that its LOD does not show now, and a recursive raycast tests every level.",
        fix: visibleOnly,
      };
    case "layers":
      return {
        text: `It is on ${layersText(object.layers.mask)}, and the camera draws ${layersText(camera?.layers.mask ?? 0)}. A raycaster does not follow the camera's layers.`,
        fix: "raycaster.layers.mask = camera.layers.mask",
      };
    case "depth_range":
      return {
        text: "It is before the camera's near plane or past its far plane, which a raycaster does not follow.",
        fix: filtered("Math.abs(hit.point.clone().project(camera).z) <= 1"),
      };
    case "hidden_material":
      return {
        text: "Its material has visible = false, which a raycast ignores.",
        fix: filtered(`${path}.visible`),
      };
    case "color_write":
      return {
        text: "Its material has colorWrite = false, which a raycast ignores.",
        fix: filtered(`${path}.colorWrite`),
      };
    case "clipping_plane": {
      const planes = clippingPlanesOf(material as Material);
      const test = material?.clipIntersection ? "some" : "every";
      return {
        text: "A clipping plane cuts that part away, which a raycast ignores.",
        fix: filtered(`${planes}?.${test}((plane) => plane.distanceToPoint(hit.point) >= 0) ?? true`),
      };
    }
    case "alpha_test":
      return {
        text: `Its alpha there fails the material's alphaTest of ${roughly(material?.alphaTest ?? 0)}, which a raycast ignores.`,
        fix: byAlpha,
      };
    case "transparent":
      return material && material.opacity < 0.01
        ? {
            text: `Its material's opacity is ${roughly(material.opacity)}, which a raycast ignores.`,
            fix: filtered(`${path}.opacity > 0.01`),
          }
        : {
            text: "Its texture or its colours are fully transparent there, which a raycast ignores.",
            fix: byAlpha,
          };
    default:
      return {
        text: "The renderer draws nothing of it at that place.",
        fix: `Leave it out of objects, ${byPicker}`,
      };
  }
}

export function whyUndrawn(inquiry: Inquiry, hit: Intersection): Advice | undefined {
  const { object } = hit;
  if (isAdrift(inquiry, object))
    return {
      text: "It is in no scene, but is still in objects. It may have been removed, or be the original of a clone.",
      fix: "objects.splice(objects.indexOf(object), 1) when you remove it from the scene",
    };
  if (!isDrawable(object)) return undefined;
  const absence = absenceOf(hit, inquiry.camera, inquiry.renderer);
  if (absence) return absenceAdvice(absence, hit, inquiry);
  const isMadeUp =
    inquiry.view && hasCustomRaycast(object) && hasOwnShape(object) && !drawnAt(inquiry, [object], 1);
  return isMadeUp
    ? {
        text: "Its raycast method is overridden, and reports a hit where its geometry is not.",
        fix: "Make that method exact, or take it away.",
      }
    : undefined;
}
