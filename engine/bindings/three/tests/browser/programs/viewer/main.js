// Two crates behind a hidden pane. One has moved out of the bounding sphere that three.js keeps.
import { Picker, install } from "raypick/three";
import * as THREE from "three";

install();

export const renderer = new THREE.WebGLRenderer();
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(200, 150);
const canvas = renderer.domElement;
canvas.style.cssText += "position: absolute; left: 30px; top: 20px; border: 10px solid; touch-action: none";
document.body.append(canvas);

export const camera = new THREE.OrthographicCamera(-4, 4, 3, -3);
camera.position.z = 5;

export const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(0.6, 0.6, 0.6, 8, 8, 8), undefined, 2);
crates.name = "crates";
crates.setMatrixAt(0, new THREE.Matrix4().makeTranslation(-1, 0, 0));
const pane = new THREE.Mesh(new THREE.PlaneGeometry(9, 8).translate(0, 0, 1));
Object.assign(pane, { name: "pane", visible: false });
export const scene = new THREE.Scene().add(crates, pane);
renderer.render(scene, camera);
crates.setMatrixAt(1, new THREE.Matrix4().makeTranslation(2.03, 2.01, 0));
crates.instanceMatrix.needsUpdate = true;
renderer.render(scene, camera);

/** Where the program takes the picture's top left corner to be. */
export const corner = { x: 40, y: 30 };
export const raycaster = new THREE.Raycaster();
const picker = new Picker(scene, camera, renderer);
const nameOf = (hit) => hit && `${hit.object.name} ${hit.instanceId ?? ""}`.trim();

window.notes = {};
for (const type of ["pointerdown", "touchstart", "touchend"])
  canvas.addEventListener(type, (event) => {
    window.notes[type] = { picked: nameOf(picker.pick(event)) };
  });
canvas.addEventListener("click", (event) => {
  const pointer = new THREE.Vector2(
    (event.clientX - corner.x) / 100 - 1,
    1 - (event.clientY - corner.y) / 75,
  );
  raycaster.setFromCamera(pointer, camera);
  const raycast = raycaster.intersectObjects(scene.children).map(nameOf);
  window.notes.click = { raycast, picked: nameOf(picker.pick(event)) };
});
