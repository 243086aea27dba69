// What may make the picture differ from the scene that a raycast sees, though no replay can prove it.
import { type Camera, type Material, Matrix4, type Object3D, type Sphere, Vector3 } from "three";
import { asA, type Drawable, isDrawable, isInScene, materialsOf, rootOf, withDescendants } from "./graph.js";
import type { Inquiry } from "./inquiry.js";
import { areAlike } from "./matrices.js";
import { aspectOf } from "./projection.js";
import { temporarily } from "./replay.js";
import type { View } from "./view.js";
import { nameOf, namesOf, pointText, roughly, sentences } from "./words.js";

const assignsPosition = /\b(transformed|mvPosition|gl_Position|\w*[pP]os\w*)(\.\w+=|(\.\w+)?[-+*/]=)[^=]/;

/** It goes by the source's look, so it errs on the side of yes. */
function shaderMoves(source: string): boolean {
  const code = source.replace(/\/\/.*|\/\*[\s\S]*?\*\/|\s/g, "");
  const isPlain = /Matrix\*vec4\(position(\.xyz)?,1\.?0?\)[;)]|<project_vertex>/.test(code);
  return !isPlain || assignsPosition.test(code) || /[;>]transformed=/.test(code);
}

function moverOf(material: Material): string | undefined {
  const { displacementMap, displacementScale, positionNode, vertexNode, vertexShader, isLineMaterial } =
    material as unknown as Record<string, unknown>;
  const patch = String(material.onBeforeCompile);
  if (displacementMap && displacementScale !== 0) return "its material's displacementMap moves its vertices";
  if (positionNode || vertexNode) return "its material's positionNode or vertexNode places its vertices";
  if (typeof vertexShader === "string" && !isLineMaterial && shaderMoves(vertexShader))
    return "its vertex shader seems to move its vertices";
  const patchesPosition = /transformed|mvPosition|gl_Position|project_vertex|begin_vertex/.test(patch);
  return patch.includes("vertexShader") && patchesPosition
    ? "its material's onBeforeCompile edits the vertex shader, which may move its vertices"
    : undefined;
}

function gpuMoverOf(node: Drawable): string | undefined {
  if (asA("LineSegments2", node) || asA("GaussianSplat", node)) return undefined;
  if ("isInstancedBufferGeometry" in node.geometry && !asA("InstancedMesh", node))
    return "its InstancedBufferGeometry is drawn as copies that its shader places, of which a raycast knows nothing";
  const isMorphed = asA("Mesh", node)
    ? asA("InstancedMesh", node)?.morphTexture
    : (node as { morphTargetInfluences?: number[] }).morphTargetInfluences?.some(Boolean);
  if (isMorphed) return "its morph targets move its vertices, and three.js raycasts this class without them";
  return materialsOf(node).map(moverOf).find(Boolean);
}

const isMovedOnGpu = (node: Drawable): boolean => gpuMoverOf(node) !== undefined;

export function shaderDoubt(nodes: readonly Drawable[]): string | undefined {
  const [first, ...others] = nodes.filter(isMovedOnGpu);
  if (!first) return undefined;
  return sentences(
    `${nameOf(first)} may not be drawn where its geometry is: ${gpuMoverOf(first)}.`,
    others.length > 0 && `The like holds for ${namesOf(others)}.`,
    "That happens on the GPU, so a raycast tests the unmoved geometry, and why cannot see the result either.",
    "To pick it as it is drawn, move geometry.attributes.position (or a hidden proxy's) in the same way, or pick by rendering ids.",
  );
}

/** Whether the cached sphere, which the first render computes, is not the one that the data gives now. */
function hasChanged(holder: { boundingSphere: Sphere | null; computeBoundingSphere(): void }): boolean {
  const cached = holder.boundingSphere;
  if (!cached) return false;
  return temporarily((assign) => {
    assign(holder, "boundingSphere", null);
    holder.computeBoundingSphere();
    const fresh = holder.boundingSphere as Sphere;
    return fresh.center.distanceTo(cached.center) + fresh.radius > cached.radius * 1.001;
  });
}

/** The buffer that places what `node` draws, if `needsUpdate` has never been set on it. */
export function neverUploaded(node: Drawable): string | undefined {
  if (
    ["SkinnedMesh", "BatchedMesh", "Sprite", "LineSegments2", "GaussianSplat"].some(
      (name) => `is${name}` in node,
    )
  )
    return undefined;
  const instanced = asA("InstancedMesh", node);
  const { position } = node.geometry.attributes;
  const buffer = instanced?.instanceMatrix ?? (position && "data" in position ? position.data : position);
  if (buffer?.version !== 0) return undefined;
  return instanced ? "instanceMatrix" : "geometry.attributes.position";
}

/** The picture keeps a buffer's old contents until `needsUpdate` is set. */
export function uploadDoubt(nodes: readonly Drawable[]): string | undefined {
  const node = nodes.find(
    (one) => neverUploaded(one) && hasChanged(asA("InstancedMesh", one) ?? one.geometry),
  );
  if (!node) return undefined;
  const path = neverUploaded(node);
  return `The ${path} of ${nameOf(node)} no longer fits its cached bounds, and its needsUpdate has never been set. If it was changed after the first render, the picture shows the old places while a raycast tests the new ones. Set object.${path}.needsUpdate = true after each change, and call computeBoundingSphere().`;
}

export function instancesDoubt(nodes: readonly Drawable[]): string | undefined {
  const node = nodes.find((one) => asA("InstancedMesh", one));
  return (
    node &&
    `why cannot read the GPU. If you see an instance of ${nameOf(node)} under the cursor, the picture may show older matrices than a raycast tests: set instanceMatrix.needsUpdate = true after each setMatrixAt.`
  );
}

/** WebGLRenderer leaves in each object's `modelViewMatrix` the view that it was last drawn with. */
function lastViews(scenes: readonly Object3D[]): Matrix4[] {
  return withDescendants(scenes)
    .filter((node) => isDrawable(node) && !asA("Sprite", node) && !node.modelViewMatrix.equals(new Matrix4()))
    .filter((node) => node.matrixWorld.determinant() !== 0)
    .map((node) => node.matrixWorld.clone().invert().premultiply(node.modelViewMatrix));
}

/** A camera that controls have moved for one frame is still the same camera. */
function isNearly(view: Matrix4, camera: Camera): boolean {
  const [eye, ownEye] = [view, camera.matrixWorldInverse].map((matrix) =>
    new Vector3().setFromMatrixPosition(matrix),
  ) as [Vector3, Vector3];
  const turn = (matrix: Matrix4) => new Matrix4().extractRotation(matrix);
  return (
    areAlike(turn(view), turn(camera.matrixWorldInverse), 0.05) &&
    eye.distanceTo(ownEye) <= 0.05 * eye.length() + 1e-6
  );
}

/** An `object` may be in a scene that another camera draws than the rest, such as a HUD. */
export function cameraDoubt({ scenes, view }: Inquiry, object: Object3D | undefined): string | undefined {
  const views = view ? lastViews(object && isInScene(object) ? [rootOf(object)] : scenes) : [];
  const last = views.at(-1);
  if (!view || !last || views.some((one) => isNearly(one, view.camera))) return undefined;
  const other = withDescendants(scenes).find(
    (node) => asA("Camera", node) && views.some((one) => isNearly(one, node as Camera)),
  );
  const eyeOf = (matrix: Matrix4) => pointText(new Vector3().setFromMatrixPosition(matrix.clone().invert()));
  return `The scene seems to have been drawn last ${other ? `with ${nameOf(other)}` : `from ${eyeOf(last)}`}, not as ${nameOf(view.camera)} sees it from ${eyeOf(view.camera.matrixWorldInverse)}. Unless that was another viewport, or things have moved since, this is not the camera that you render with. Give that one to setFromCamera and to why.`;
}

export function aspectDoubt({ camera, picture }: View): string | undefined {
  const [own, drawn] = [aspectOf(camera), picture.width / picture.height];
  if (Math.abs(own / drawn - 1) < 0.03) return undefined;
  return `The camera's projection has an aspect of ${roughly(own)}, and the picture ${roughly(drawn)}. If this camera draws into only a part of the canvas, pass that part as viewport and ask again. Otherwise the picture is stretched, which by itself spoils no pick.`;
}

export function sceneDoubt({ scenes, view }: Inquiry, object: Object3D | undefined): string | undefined {
  if (object && !isInScene(object) && scenes.some(isInScene))
    return `${nameOf(object)} is in no scene, so it is not drawn, and no render updates its matrixWorld. What you see may be a clone of it.`;
  return view && !scenes.some(isInScene)
    ? "Nothing that why was given is in a scene, so it cannot tell what is drawn. If what you see are clones or later objects, put those in objects. Pass scene to have that checked."
    : undefined;
}
