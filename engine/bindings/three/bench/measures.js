// The benchmark's figures, the same under node and in a browser. docs/performance.md has the method.
import { install, memoryUsed } from "raypick/three";
import * as THREE from "three";
import { MeshBVH, StaticGeometryGenerator, acceleratedRaycast, estimateMemoryInBytes } from "three-mesh-bvh";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { characterGeometry, createCharacter, dance } from "../../../../app/site/pages/character.js";
import { anywhere, installed, milliseconds, timesOf } from "./timing.js";

const knot = (triangles) => new THREE.TorusKnotGeometry(1, 0.35, triangles / 200, 100);

/** From all round the object, at points in its box. */
function raysAt(object, count = 4096) {
  const box = new THREE.Box3().setFromObject(object);
  const [centre, size] = [box.getCenter(new THREE.Vector3()), box.getSize(new THREE.Vector3())];
  return Array.from({ length: count }, () => {
    const origin = anywhere(1).setLength(size.length()).add(centre);
    return new THREE.Raycaster(origin, anywhere(0.5).multiply(size).add(centre).sub(origin).normalize());
  });
}

const castingAt = (object, rays) => (n) => rays[n % rays.length].intersectObject(object);

const bothWays = (step) => timesOf({ three_us: step, raypick_us: step });

function withBvh(mesh) {
  mesh.geometry.boundsTree = new MeshBVH(mesh.geometry);
  return Object.assign(mesh, { raycast: acceleratedRaycast });
}

/** It runs first, so the WebAssembly is cold and its memory is new. */
function firstAnswer() {
  const mesh = new THREE.Mesh(knot(1e6));
  const theirs = mesh.geometry.clone();
  const rays = raysAt(mesh, 1000);
  const install_ms = milliseconds(() => install()());
  const [first_ms, ...later] = installed(() =>
    rays.map((ray) => milliseconds(() => ray.intersectObject(mesh))),
  );
  const peak_bytes_per_triangle = memoryUsed() / 1e6;
  // A second mesh reuses the memory that the first's build worked in, so it adds only what it keeps.
  const second = new THREE.Mesh(mesh.geometry.clone());
  installed(() => rays.map((ray) => ray.intersectObject(second)));
  const further_bytes_per_triangle = memoryUsed() / 1e6 - peak_bytes_per_triangle;
  second.geometry.dispose();
  mesh.geometry.dispose();
  const bvh_build_ms = milliseconds(() => withBvh(new THREE.Mesh(theirs)));
  const longest_ms = Math.max(...later);
  return {
    install_ms,
    first_ms,
    longest_ms,
    calls_over_1_ms: later.filter((time) => time > 1).length,
    bvh_build_ms,
    times_sooner: bvh_build_ms / Math.max(first_ms, longest_ms),
    peak_bytes_per_triangle,
    further_bytes_per_triangle,
    bvh_bytes_per_triangle: estimateMemoryInBytes(theirs.boundsTree._roots) / 1e6,
  };
}

function newPose() {
  const character = createCharacter(THREE, characterGeometry(THREE, 5e4), new THREE.MeshBasicMaterial());
  const rays = raysAt(character);
  character.boundingBox = null;
  // three.js never updates its bounds, so it is given some that hold every pose.
  character.boundingSphere = new THREE.Sphere(new THREE.Vector3(0, 1, 0), 1.5);
  // Animating the bones is the program's own cost, so their matrices are made beforehand.
  const { bones } = character.skeleton;
  const poses = Array.from({ length: 61 }, (_, frame) => {
    dance(character, frame / 6);
    character.updateMatrixWorld();
    return bones.map((bone) => bone.matrixWorld.clone());
  });
  const posing = (cast) => (n) => {
    for (let i = 0; i < bones.length; i++) bones[i].matrixWorld = poses[n % poses.length][i];
    cast(n);
  };
  const cast = posing((n) => rays[n % rays.length].intersectObject(character, false));
  // Skinning each vertex once, and no other attribute, is that library's quickest refit.
  const generator = Object.assign(new StaticGeometryGenerator(character), { attributes: ["position"] });
  const baked = withBvh(new THREE.Mesh(generator.generate()));
  const refit = posing((n) => {
    generator.generate(baked.geometry);
    baked.geometry.boundsTree.refit();
    castingAt(baked, rays)(n);
  });
  const times = timesOf({ three_us: cast, bvh_refit_us: refit, raypick_us: cast });
  return {
    ...times,
    times_quicker_than_three: times.three_us / times.raypick_us,
    times_quicker_than_refit: times.bvh_refit_us / times.raypick_us,
  };
}

function instances() {
  const mesh = new THREE.InstancedMesh(new THREE.SphereGeometry(1, 32, 16), undefined, 1e4);
  const turn = () => new THREE.Quaternion().setFromEuler(new THREE.Euler(...anywhere(3)));
  for (let i = 0; i < mesh.count; i++)
    mesh.setMatrixAt(i, new THREE.Matrix4().compose(anywhere(75), turn(), new THREE.Vector3(1, 1, 1)));
  const cast = castingAt(mesh, raysAt(mesh));
  const { three_us, raypick_us } = bothWays(cast);
  const moving = (n) => {
    mesh.instanceMatrix.needsUpdate = true;
    cast(n);
  };
  return { three_us, raypick_us, times_quicker: three_us / raypick_us, all_moving: bothWays(moving) };
}

function stillMesh(geometry) {
  const [ours, theirs] = [new THREE.Mesh(geometry), withBvh(new THREE.Mesh(geometry.clone()))];
  const rays = raysAt(ours);
  const { raypick_us, bvh_us } = timesOf({
    raypick_us: castingAt(ours, rays),
    bvh_us: castingAt(theirs, rays),
  });
  const editing = (n) => {
    geometry.attributes.position.needsUpdate = true;
    castingAt(ours, rays)(n);
  };
  return { raypick_us, bvh_us, ratio: raypick_us / bvh_us, edited_each_ray: bothWays(editing) };
}

function separateMeshes(geometryOf) {
  const scene = new THREE.Scene();
  for (let i = 0; i < 1e4; i++) {
    const mesh = new THREE.Mesh(geometryOf());
    mesh.position.copy(anywhere(50));
    mesh.rotation.set(...anywhere(3));
    scene.add(mesh);
  }
  scene.updateMatrixWorld();
  const rays = raysAt(scene);
  scene.traverse(({ geometry }) => geometry && Object.assign(geometry, { boundingBox: null }));
  const times = bothWays(castingAt(scene, rays));
  return { ...times, ratio: times.raypick_us / times.three_us };
}

function cloud() {
  const points = new THREE.Points(
    new THREE.BufferGeometry().setFromPoints(Array.from({ length: 1e6 }, () => anywhere(1))),
  );
  const rays = raysAt(points);
  for (const { params } of rays) params.Points.threshold = 0.002;
  return bothWays(castingAt(points, rays));
}

/** `model` is the text of an OBJ file, for a second still mesh. */
export function measure(model) {
  const box = new THREE.BoxGeometry();
  return {
    first_answer: firstAnswer(),
    new_pose: newPose(),
    instances: instances(),
    still_knot: stillMesh(knot(1e5)),
    still_model: stillMesh(
      mergeVertices(new OBJLoader().parse(model).children[0].geometry.deleteAttribute("normal")),
    ),
    separate_meshes_one_geometry: separateMeshes(() => box),
    separate_meshes_own_geometries: separateMeshes(() => new THREE.BoxGeometry()),
    million_points: cloud(),
  };
}
