// A large mesh is scanned in place, then copied, and then given its tree in pieces.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { install, memoryUsed } from "raypick/three";
import * as THREE from "three";
import { Random } from "./random_objects.js";

const ownRaycast = THREE.Mesh.prototype.raycast;
const ownPointsRaycast = THREE.Points.prototype.raycast;
install();

const knot = (triangles) =>
  new THREE.TorusKnotGeometry(1, 0.35, triangles / 200, 100).deleteAttribute("normal");
const meshOf = (geometry) =>
  new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
const facesOf = (hits) => hits.map((hit) => hit.faceIndex).sort((a, b) => a - b);

/** It passes just inside a corner of the triangle, where a careless margin would lose it. */
function rayAt({ geometry }, triangle, random) {
  const [a, b, c] = [0, 1, 2].map((corner) => {
    const element = 3 * triangle + corner;
    return new THREE.Vector3().fromBufferAttribute(
      geometry.attributes.position,
      geometry.index?.getX(element) ?? element,
    );
  });
  const target = a.lerp(b.lerp(c, 0.5), 1e-4);
  const origin = random.vector(random.of([1, 1000])).add(target);
  return new THREE.Raycaster(origin, target.sub(origin).normalize());
}

function assertOwnHits(mesh, raycaster) {
  const own = [];
  mesh.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 1e30);
  ownRaycast.call(mesh, raycaster, own);
  assert.deepEqual(facesOf(raycaster.intersectObject(mesh)), facesOf(own));
  return own.length;
}

const layouts = {
  "16-bit indices": () => knot(70_000),
  "no index": () => knot(70_000).toNonIndexed(),
  "far from its origin": () => knot(140_000).translate(300, -500, 700),
};

for (const [layout, make] of Object.entries(layouts))
  test(`${layout}: a mesh that changes before each ray gives three.js's hits`, () => {
    const random = new Random(1);
    const mesh = meshOf(make());
    const { geometry } = mesh;
    const last = (geometry.index ?? geometry.attributes.position).count / 3 - 1;
    for (const triangle of [0, 8191, 8192, 30_000, 65_536, last]) {
      geometry.translate(0, 2, 0);
      assert.ok(assertOwnHits(mesh, rayAt(mesh, triangle, random)) > 0);
    }
    geometry.setDrawRange(3 * 1000, 3 * 9000);
    for (const triangle of [999, 1000, 9999, 10_000]) {
      geometry.attributes.position.needsUpdate = true;
      assertOwnHits(mesh, rayAt(mesh, triangle, random));
    }
    geometry.dispose();
  });

test("bad data in a large mesh falls to three.js", () => {
  const random = new Random(2);
  const [badIndex, badVertex] = [meshOf(knot(70_000)), meshOf(knot(70_000))];
  badIndex.geometry.index.setX(100_000, 65_535);
  badVertex.geometry.attributes.position.setY(30_000, Number.NaN);
  for (const mesh of [badIndex, badVertex]) {
    for (const triangle of [33_000, 5, 69_000])
      assert.ok(assertOwnHits(mesh, rayAt(mesh, triangle, random)) > 0);
    mesh.geometry.dispose();
  }
});

test("one ray copies nothing, and many bring a copy and a tree with the same hits", () => {
  const random = new Random(3);
  const mesh = meshOf(knot(1_000_000));
  const raycaster = rayAt(mesh, 777_777, random);
  assert.ok(assertOwnHits(mesh, raycaster) > 0);
  const afterOne = memoryUsed();
  const expected = facesOf(raycaster.intersectObject(mesh));
  for (let i = 0; i < 8; i++) assert.deepEqual(facesOf(raycaster.intersectObject(mesh)), expected);
  const afterCopy = memoryUsed();
  assert.ok(afterCopy > afterOne);
  for (let i = 0; i < 120; i++) assert.deepEqual(facesOf(raycaster.intersectObject(mesh)), expected);
  assert.ok(memoryUsed() > afterCopy + 50e6);
  mesh.geometry.dispose();
  assert.equal(memoryUsed(), 0);
});

test("the memory goes back when a mesh is collected before it has a copy", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  (() => {
    const mesh = meshOf(knot(300_000));
    for (const triangle of [1, 2]) rayAt(mesh, triangle, new Random(4)).intersectObject(mesh);
  })();
  assert.ok(memoryUsed() > 0);
  for (let tries = 0; tries < 50 && memoryUsed() > 0; tries++) {
    collectGarbage();
    await setTimeout(10);
  }
  assert.equal(memoryUsed(), 0);
});

test("a scan of many points gives three.js's hits", () => {
  const random = new Random(5);
  const cloud = new THREE.Points(knot(50_000).setIndex(null));
  const indicesOf = (hits) => hits.map((hit) => hit.index).sort((a, b) => a - b);
  for (const triangle of [0, 2730, 2731, 8000]) {
    const raycaster = rayAt(cloud, triangle, random);
    raycaster.params.Points.threshold = 0.05;
    const own = [];
    ownPointsRaycast.call(cloud, raycaster, own);
    assert.ok(own.length > 0);
    assert.deepEqual(indicesOf(raycaster.intersectObject(cloud)), indicesOf(own));
  }
  cloud.geometry.dispose();
});
