// What `why` is asked, and what it answers.
import type { Camera, Object3D, Raycaster, Vector4 } from "three";
import type { PickEvent, PickRenderer } from "../picker/picture.js";

/** A raycast that went wrong, as the program makes it. */
export interface Question {
  /** The program's own raycaster, after its ray has been set. */
  raycaster: Raycaster;
  /** What the program gives `intersectObjects`. For `intersectObject(object)`, pass `[object]`. */
  objects: readonly Object3D[];
  /** The second argument of `intersectObjects`. It is true by default. */
  recursive?: boolean;
  /** What should come first. By default, it is what is drawn under the cursor. */
  object?: Object3D;
  /** The camera that draws the picture. The ray is judged only with `camera`, `renderer` and `event`. */
  camera?: Camera;
  renderer?: PickRenderer;
  /** The mouse, pointer or touch event, or anything with `clientX` and `clientY`. */
  event?: PickEvent;
  /** The scene that is drawn. By default, it is the one that holds `object`, `objects` or `camera`. */
  scene?: Object3D;
  /** Where `camera` draws, as `setViewport` takes it. It is needed only with several viewports. */
  viewport?: Vector4;
}

/** The causes, in the order in which they are looked for. */
export type Cause =
  | "covered"
  | "wrong_ray"
  | "invalid_ray"
  | "throws"
  | "nan_hit"
  | "not_tested"
  | "layers"
  | "custom_raycast"
  | "no_resolution"
  | "stale_matrix"
  | "stale_camera"
  | "zero_scale"
  | "stale_bounds"
  | "back_face"
  | "out_of_range"
  | "draw_range"
  | "faint_splats"
  | "unknown"
  | "passes_by"
  | "nothing_there"
  | "child_hit"
  | "threshold"
  | "invisible_in_front"
  | "occluded"
  | "hit";

export interface Answer {
  /** The first cause that holds. */
  cause: Cause;
  /** That cause and any further ones, each with the line that mends it. The wording may change. */
  text: string;
}

/** Throws a `TypeError` that names the first member that is not what it should be. */
export function checkQuestion(question: Question): void {
  const { raycaster, object, camera, renderer, scene, viewport } = question ?? {};
  const demands: [boolean, string][] = [
    [typeof raycaster?.intersectObjects === "function", "raycaster must be your THREE.Raycaster"],
    ["objects" in (question ?? {}), "objects must be the array that you give intersectObjects"],
    [!object || object.isObject3D === true, "object must be an Object3D, such as gltf.scene and not gltf"],
    [!scene || scene.isObject3D === true, "scene must be a THREE.Scene"],
    [!camera || camera.isCamera === true, "camera must be the THREE.Camera that you render with"],
    [!renderer || !!renderer.domElement, "renderer must be your renderer, with its domElement"],
    [!viewport || viewport.isVector4 === true, "viewport must be a THREE.Vector4"],
  ];
  const unmet = demands.find(([isMet]) => !isMet);
  if (unmet) throw new TypeError(`why: ${unmet[1]}.`);
}
