// `Picker` against three.js's raycast on a `GaussianSplat`. docs/three-picker.md has the method.
import { Picker, attachSplats, detachSplats, memoryUsed } from "raypick/three";
import * as THREE from "three";
import { SPZLoader } from "three/addons/loaders/SPZLoader.js";
import { GaussianSplat } from "three/addons/objects/GaussianSplat.js";
import { createGaussianSplatGeometry, writeCovariance } from "three/addons/utils/GaussianSplatUtils.js";
import { anywhere, between, milliseconds, timesOf } from "./timing.js";

const size = 800;

/** Like a scan: mostly faint, flat splats on a bumpy ball, some that float round it, and a few huge ones. */
function generated(count) {
  const [centers, covariances] = [new Float32Array(3 * count), new Float32Array(6 * count)];
  const colors = new Uint8ClampedArray(4 * count);
  const [up, turn] = [new THREE.Vector3(0, 0, 1), new THREE.Quaternion()];
  for (let i = 0; i < count; i++) {
    const [isSky, floats] = [i % 5000 === 0, i % 50 === 0];
    const outward = anywhere(1).normalize();
    const bumps = 0.1 * Math.sin(7 * outward.x) * Math.sin(5 * outward.y) + between(-0.004, 0.004);
    turn.setFromUnitVectors(up, outward);
    outward.multiplyScalar(isSky ? 20 : floats ? between(0.5, 2) : 1 + bumps).toArray(centers, 3 * i);
    const width = () => (isSky ? 2 : 0.003) * Math.exp(between(-1, 1));
    writeCovariance(covariances, 6 * i, width(), width(), width() / 10, ...turn);
    colors[4 * i + 3] = 255 * between(0, 1) ** 2;
  }
  return createGaussianSplatGeometry(centers, covariances, colors);
}

/** In a browser it has a real canvas, whose style and layout every pick reads. */
function newRenderer() {
  const canvas = globalThis.document?.body.appendChild(document.createElement("canvas"));
  if (canvas) canvas.style = `position: fixed; left: 0; top: 0; width: ${size}px; height: ${size}px`;
  return {
    domElement: canvas ?? { getBoundingClientRect: () => ({ left: 0, top: 0, width: size, height: size }) },
    getViewport: (target) => target.set(0, 0, size, size),
    getSize: (target) => target.set(size, size),
    getPixelRatio: () => 1,
  };
}

/** From all round the bulk of the splats, each near the centre of one that the picture holds. */
function clicksAt({ attributes: { position } }, count) {
  const anyCentre = () =>
    new THREE.Vector3().fromBufferAttribute(position, Math.floor(between(0, position.count)));
  const sample = Array.from({ length: 1000 }, anyCentre);
  const middle = new THREE.Vector3(
    ...[..."xyz"].map((axis) => sample.map((point) => point[axis]).sort((a, b) => a - b)[500]),
  );
  const radius = sample.map((point) => point.distanceTo(middle)).sort((a, b) => a - b)[900];
  return Array.from({ length: count }, () => {
    const camera = new THREE.PerspectiveCamera(50, 1, radius / 100, radius * 100);
    camera.position.copy(
      anywhere(1)
        .setLength(3 * radius)
        .add(middle),
    );
    camera.lookAt(middle);
    camera.updateMatrixWorld();
    const pointer = anyCentre().project(camera).add(anywhere(0.02)).clampScalar(-1, 1);
    const raycaster = new THREE.Raycaster();
    raycaster.setFromCamera(pointer, camera);
    return {
      camera,
      raycaster,
      event: { clientX: ((1 + pointer.x) * size) / 2, clientY: ((1 - pointer.y) * size) / 2 },
    };
  });
}

function figuresOf(geometry) {
  const { count } = geometry.attributes.position;
  const clicks = clicksAt(geometry, 1000);
  const object = new GaussianSplat(geometry);
  const picker = new Picker(object, clicks[0].camera, newRenderer());
  const pick = ({ camera, event }, options) => Object.assign(picker, { camera }).pick(event, options);
  const timeEach = () => clicks.map((click) => milliseconds(() => pick(click)));

  const [first_ms, ...later] = timeEach();
  const peak = memoryUsed();
  const { three_us, picker_us, snap_us } = timesOf({
    three_us: (n) => clicks[n % clicks.length].raycaster.intersectObject(object),
    picker_us: (n) => pick(clicks[n % clicks.length]),
    snap_us: (n) => pick(clicks[n % clicks.length], { radius: 8, snap: true }),
  });
  // The least of three times leaves out the pauses of the collector and the system.
  const rounds = [timeEach(), timeEach(), timeEach()];
  const slowest_ms = Math.max(...clicks.map((_, n) => Math.min(...rounds.map((times) => times[n]))));
  const share_hit = clicks.filter((click) => pick(click)).length / clicks.length;

  // Further copies reuse the memory that the first's build worked in. A snap finishes a tree at once.
  const { position: centers, color: opacities, covariance: covariances } = geometry.attributes;
  const copies = Array.from({ length: 9 }, () => new THREE.Object3D());
  for (picker.scene of copies) {
    attachSplats(picker.scene, { centers, opacities, covariances });
    pick(clicks[0], { radius: 800, snap: true });
  }
  const withTen = memoryUsed();
  copies.forEach(detachSplats);
  object.dispose();
  return {
    count,
    share_hit,
    three_us,
    picker_us,
    times_quicker: three_us / picker_us,
    slowest_us: 1000 * slowest_ms,
    snap_us,
    first_ms,
    longest_stall_ms: Math.max(...later),
    picks_over_1_ms: later.filter((time) => time > 1).length,
    peak_bytes_per_splat: peak / count,
    bytes_per_splat_of_ten_copies: withTen / 10 / count,
  };
}

/** `scan` is an SPZ file in base64, if there is one. */
export async function measureSplats(scan) {
  const figures = { million_splats: figuresOf(generated(1e6)) };
  if (!scan) return figures;
  const bytes = Uint8Array.from(atob(scan), (character) => character.charCodeAt(0));
  return { ...figures, scan: figuresOf(await new SPZLoader().parse(bytes.buffer)) };
}
