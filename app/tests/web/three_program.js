// Someone's three.js program, which three.test.js loads beside the snippet. It has one right picker and many broken ones.
import { OrbitControls } from "orbit-controls";
import * as THREE from "three";

/**
 * `picture` is where the scene is drawn, in CSS pixels, which the right picker is simply told. The pointer is read
 * on the event `reads`, and the snippet is called on the event `prints`.
 */
export async function start(options) {
  const { picture, style = "", size = [picture.width, picture.height], viewport, ratio = 1 } = options;
  const { flat, orbits, prints = "click", reads = prints } = options;
  const renderer = THREE.WebGPURenderer
    ? await new THREE.WebGPURenderer({ forceWebGL: true }).init()
    : new THREE.WebGLRenderer();
  renderer.setPixelRatio(ratio);
  renderer.setSize(...size);
  if (viewport) renderer.setViewport(...viewport);
  const canvas = document.body.appendChild(renderer.domElement);
  canvas.style.cssText += `position: absolute; left: 90px; top: 50px; touch-action: none; ${style}`;

  const aspect = picture.width / picture.height;
  const camera = flat
    ? new THREE.OrthographicCamera(-7 * aspect, 7 * aspect, 7, -7, -100, 500)
    : new THREE.PerspectiveCamera(75, aspect, 0.1, 1000);
  camera.position.set(1, 3, 8);
  camera.rotation.x = -0.3;
  const rig = new THREE.Group().add(camera);
  if (!orbits) rig.translateX(4).translateZ(-2).rotateY(0.4);
  // The inside of a red ball fills the viewport, so a screenshot shows where that is.
  const material = new THREE.MeshBasicMaterial({ color: "red", side: THREE.BackSide });
  const scene = new THREE.Scene().add(rig, new THREE.Mesh(new THREE.SphereGeometry(60), material));
  const controls = orbits && Object.assign(new OrbitControls(camera, canvas), { enableDamping: true });
  const frame = () => {
    if (controls) controls.update();
    renderer.render(scene, camera);
  };
  frame();

  const ndc = ({ clientX, clientY }, { x, y, width, height }) =>
    new THREE.Vector2(((clientX - x) / width) * 2 - 1, -((clientY - y) / height) * 2 + 1);
  const eye = () => camera.getWorldPosition(new THREE.Vector3());
  const point = (at) => new THREE.Vector3(...ndc(at, picture), 0.5).unproject(camera);
  function cast(pointer, through = camera) {
    const raycaster = new THREE.Raycaster();
    raycaster.setFromCamera(pointer, through);
    return raycaster.ray;
  }
  const pickers = {
    right: (at) => cast(ndc(at, picture)),
    outerBox: (at) => cast(ndc(at, canvas.getBoundingClientRect())),
    pageSize: (at) => cast(ndc(at, { x: 0, y: 0, width: innerWidth, height: innerHeight })),
    noMinus: (at) => cast(ndc(at, picture).multiply({ x: 1, y: -1 })),
    pixels: (at) => cast({ x: at.clientX, y: at.clientY }),
    point: (at) => new THREE.Ray(eye(), point(at).normalize()),
    localEye: (at) => new THREE.Ray(camera.position, point(at).sub(camera.position).normalize()),
    fromEye: (at) => new THREE.Ray(eye(), point(at).sub(eye()).normalize()),
    notNormalized: (at) => new THREE.Ray(eye(), point(at).sub(eye())),
    neverSet: () => new THREE.Raycaster().ray,
    noParent(at) {
      const copy = camera.clone();
      copy.updateMatrixWorld(true);
      return cast(ndc(at, picture), copy);
    },
  };

  const program = { picker: "right", frame, camera, renderer, lastPointer: undefined };
  canvas.addEventListener(reads, (event) => {
    const { clientX, clientY } = event.changedTouches?.[0] ?? event;
    program.lastPointer = { clientX, clientY };
  });
  canvas.addEventListener(prints, (event) => {
    const ray = pickers[program.picker](program.lastPointer);
    globalThis.printPick(camera, program.passed ?? renderer, event, ray, program.viewport);
  });
  globalThis.program = program;
}
