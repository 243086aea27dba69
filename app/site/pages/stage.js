// How the crowd looks: its floor, lights and camera, and the marks of a hit.
import * as three from "three";
import { pose } from "./crowd.js";

/** @import { Crowd, Hit } from "./crowd.js" */
/** @typedef {{ x: number, y: number }} Spot A place on a view, from 0 to 1 rightwards and downwards. */
/** @typedef {ReturnType<typeof createStage>} Stage */

const tints = ["#b8a8eb", "#93a5e6", "#d9d6ee", "#a493e6", "#b3bde6"];

/** The views have this shape in three.css. */
const camera = new three.PerspectiveCamera(18.6, 16 / 10, 5, 30);
camera.position.set(0, 5.6, 11.8);
camera.lookAt(0, 0.88, 0.15);
camera.updateMatrixWorld();

/** @param {Spot} spot */
export function rayThrough({ x, y }) {
  const raycaster = new three.Raycaster();
  raycaster.setFromCamera(new three.Vector2(2 * x - 1, 1 - 2 * y), camera);
  return { origin: raycaster.ray.origin.toArray(), direction: raycaster.ray.direction.toArray() };
}

/**
 * A disc on the floor that fades towards its rim.
 * @param {number} radius
 * @param {string} color
 * @param {number} opacity
 */
function glow(radius, color, opacity) {
  const geometry = new three.RingGeometry(0, radius, 32, 8).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colors = Array.from({ length: position.count }, (_, vertex) => {
    const out = Math.hypot(position.getX(vertex), position.getZ(vertex));
    return [1, 1, 1, 1 - three.MathUtils.smoothstep(out, 0, radius)];
  });
  geometry.setAttribute("color", new three.Float32BufferAttribute(colors.flat(), 4));
  const look = { color, opacity, vertexColors: true, transparent: true, depthWrite: false };
  return new three.Mesh(geometry, new three.MeshBasicMaterial(look));
}

/** @param {Crowd} crowd */
export function createStage(crowd) {
  const key = new three.DirectionalLight("#fff8f2", 2.3);
  key.position.set(-3, 5, 5);
  const rim = new three.DirectionalLight("#9fc4ff", 2.2);
  rim.position.set(5, 2, -4);
  const halo = glow(1, "white", 0.75);
  halo.renderOrder = 1;
  const dot = new three.Mesh(
    new three.SphereGeometry(0.055),
    new three.MeshBasicMaterial({ color: "#ff3b3b", depthTest: false, transparent: true }),
  );
  dot.renderOrder = 2;
  const scene = new three.Scene().add(
    new three.HemisphereLight("#c9d2ff", "#3a3260", 1.1),
    key,
    rim,
    halo,
    dot,
  );
  for (const character of crowd) {
    const shadow = glow(0.62, "#07080c", 0.7);
    shadow.position.copy(character.position);
    scene.add(character, shadow);
  }

  return {
    /**
     * @param {three.WebGLRenderer} renderer
     * @param {number} seconds
     * @param {Hit | null} hit
     * @param {string} color Of the character that is hit.
     */
    draw(renderer, seconds, hit, color) {
      pose(crowd, seconds);
      for (const [place, { material }] of crowd.entries()) {
        const isHit = place === hit?.character;
        material.color.set(isHit ? color : tints[place % tints.length]).multiplyScalar(isHit ? 1 : 0.72);
        material.emissive.set(isHit ? color : "black").multiplyScalar(0.12);
      }
      halo.visible = dot.visible = hit !== null;
      if (hit) {
        halo.position.copy(crowd[hit.character].position);
        halo.material.color.set(color);
        dot.position.fromArray(hit.point);
      }
      renderer.render(scene, camera);
    },

    dispose() {
      scene.traverse((object) => {
        if (!(object instanceof three.Mesh)) return;
        object.geometry.dispose();
        object.material.dispose();
      });
      for (const { skeleton } of crowd) skeleton.dispose();
    },
  };
}
