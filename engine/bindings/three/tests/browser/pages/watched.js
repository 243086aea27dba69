// A program that keeps all its objects to itself, as a bundle does. A door stands behind a hidden pane. It is drawn
// through a composer in the left half of the canvas, with a mirror, and from another camera in the right half.
import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";

const renderer = new THREE.WebGLRenderer();
renderer.setSize(200, 100);
const canvas = document.body.appendChild(renderer.domElement);
canvas.style.cssText += "position: absolute; left: 20px; top: 20px";

const mesh = (name, geometry) => Object.assign(new THREE.Mesh(geometry), { name });
const door = mesh("door", new THREE.BoxGeometry(2, 2, 0.1).translate(1, 0, 0));
const pane = Object.assign(mesh("pane", new THREE.PlaneGeometry(9, 9).translate(0, 0, 1)), {
  visible: false,
});
const mirror = new Reflector(new THREE.PlaneGeometry(9, 9), {
  textureWidth: 8,
  textureHeight: 8,
  multisample: 0,
});
const scene = new THREE.Scene().add(door, pane, mirror.translateZ(-2));
const [front, side] = ["front", "side"].map((name) => Object.assign(new THREE.PerspectiveCamera(), { name }));
front.position.set(0, 0, 5);
side.position.set(1, 0, 5);

const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, front));
composer.addPass(new OutputPass());

const raycaster = new THREE.Raycaster();
const pointer = new THREE.Vector2();
function pick() {
  raycaster.setFromCamera(pointer, front);
  raycaster.intersectObjects([door, pane]);
}

/** The test chooses when the program picks. */
window.picksOn = "click";
for (const type of ["pointermove", "click"])
  canvas.addEventListener(type, ({ clientX, clientY }) => {
    pointer.set(((clientX - 20) % 100) / 50 - 1, 1 - (clientY - 20) / 50);
    if (window.picksOn === type) pick();
  });

renderer.setScissorTest(true);
function drawAt(left, draw) {
  renderer.setViewport(left, 0, 100, 100);
  renderer.setScissor(left, 0, 100, 100);
  draw();
}
renderer.setAnimationLoop(() => {
  if (window.picksOn === "frame") pick();
  drawAt(0, () => composer.render());
  drawAt(100, () => renderer.render(scene, side));
});

window.methods = () => [
  THREE.Raycaster.prototype.intersectObject,
  THREE.Raycaster.prototype.intersectObjects,
  THREE.Object3D.prototype.onBeforeRender,
  THREE.Mesh.prototype.raycast,
  ...Reflect.ownKeys(Object.prototype),
];
