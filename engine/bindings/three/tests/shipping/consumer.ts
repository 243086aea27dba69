// A strict program that uses the shipped types. Each misuse must fail to compile, or its directive is an error.
import { Picker, attachSplats, detachSplats, install, memoryUsed } from "raypick/three";
import { why } from "raypick/three/why";
import * as THREE from "three";
import type { WebGPURenderer } from "three/webgpu";

// three.js's types name this one and do not declare it. Libraries' types are checked, so that ours are.
declare global {
  interface GPUCanvasContext {}
}

declare const scene: THREE.Scene;
declare const camera: THREE.PerspectiveCamera;
declare const renderer: THREE.WebGLRenderer;
declare const gpuRenderer: WebGPURenderer;
declare const raycaster: THREE.Raycaster;
declare const numbers: Float32Array;
declare const attribute: THREE.BufferAttribute;
declare const event: PointerEvent;
declare const touchEvent: TouchEvent;

export const uninstalls: (() => void)[] = [install(), install(THREE)];
export const bytes: number = memoryUsed();

const picker = new Picker(scene, camera, renderer);
export const hit: THREE.Intersection | null = picker.pick(event, { radius: 8, snap: true });
export const hits: THREE.Intersection[] = new Picker(scene, camera, gpuRenderer).pickAll(touchEvent);
export const selected: THREE.Object3D[] = picker
  .select({ from: { clientX: 0, clientY: 0 }, to: event }, { inside: true })
  .map(({ object }) => object);
export const explanation: string = picker.explain(event, scene).text;

attachSplats(scene, {
  centers: numbers,
  opacities: numbers,
  scales: numbers,
  rotations: numbers,
  order: "wxyz",
});
attachSplats(scene, { centers: attribute, opacities: attribute, covariances: numbers });
export const splat: number | undefined = picker.pick(event)?.splat;
detachSplats(scene);

const answer = why({ raycaster, objects: scene.children, camera, renderer, event });
export const text: string = answer.cause === "stale_bounds" ? answer.text : "";

// @ts-expect-error: install takes three.js's classes, not a scene.
install(scene);
// @ts-expect-error: The scene comes before the camera.
new Picker(camera, scene, renderer);
// @ts-expect-error: A Vector2 is not an event.
picker.pick(new THREE.Vector2());
// @ts-expect-error: A radius is a number.
picker.pick(event, { radius: "8px" });
// @ts-expect-error: A pick can miss.
picker.pick(event).object;
// @ts-expect-error: Scales need rotations.
attachSplats(scene, { centers: numbers, opacities: numbers, scales: numbers });
// @ts-expect-error: Covariances take the place of scales.
attachSplats(scene, { centers: numbers, opacities: numbers, covariances: numbers, scales: numbers });
// @ts-expect-error: why needs the raycaster.
why({ objects: scene.children });
// @ts-expect-error: There is no such cause.
answer.cause === "stale_bound";
