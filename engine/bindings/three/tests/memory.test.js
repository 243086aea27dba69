// The engine's copies go when their geometries do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { detachSplats, install, memoryUsed } from "raypick/three";
import * as THREE from "three";
import { at, pickerOf } from "./picker_scene.js";
import { attachedTo, blob, gaussianSplatOf, withClass } from "./splat_scenes.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
install();

function hit(object) {
  const raycaster = new THREE.Raycaster(new THREE.Vector3(0.013, 0.027, 5), new THREE.Vector3(0, 0, -1));
  assert.ok(raycaster.intersectObject(object).length > 0);
  return object;
}

const ball = () => new THREE.SphereGeometry(1, 200, 100);

test("disposing of every geometry gives all the memory back, and they can still be hit", () => {
  const geometry = ball();
  const instanced = hit(new THREE.InstancedMesh(geometry, undefined, 3));
  const batch = new THREE.BatchedMesh(1, 30000, 200000);
  batch.addInstance(batch.addGeometry(geometry));
  for (const object of [new THREE.Points(geometry), new THREE.Line(geometry), batch]) hit(object);
  for (const owner of [geometry, instanced, batch]) {
    assert.ok(memoryUsed() > 0);
    owner.dispose();
  }
  assert.equal(memoryUsed(), 0);
  hit(new THREE.Mesh(geometry)).geometry.dispose();
});

test("edits and disposals reuse the memory while another geometry stays", () => {
  const kept = hit(new THREE.Mesh(ball()));
  const churn = () => {
    hit(new THREE.Mesh(ball())).geometry.dispose();
    kept.geometry.scale(1, 1, 1);
    hit(kept);
  };
  churn();
  const before = memoryUsed();
  for (let round = 0; round < 20; round++) churn();
  assert.equal(memoryUsed(), before);
  kept.geometry.dispose();
});

const splats = [blob([0, 0, 0], 1, 1)];

function assertFreedBy(object, free) {
  assert.ok(pickerOf([object]).pick(at(0, 0)));
  assert.ok(memoryUsed() > 0);
  free(object);
  assert.equal(memoryUsed(), 0);
}

test("disposing of a GaussianSplat or of its splatGeometry gives the memory back", withClass, () => {
  const object = gaussianSplatOf(splats);
  assertFreedBy(object, () => object.splatGeometry.dispose());
  assertFreedBy(object, () => object.dispose());
});

test("detaching splats gives the memory back, however often they were attached", () => {
  assertFreedBy(attachedTo(attachedTo(new THREE.Object3D(), splats), splats), detachSplats);
});

test("the memory goes back when the objects are collected", async () => {
  (() => {
    attachedTo(new THREE.Object3D(), splats);
    hit(new THREE.Mesh(ball()));
    hit(new THREE.InstancedMesh(ball(), undefined, 3));
    hit(new THREE.Points(ball()));
  })();
  assert.ok(memoryUsed() > 0);
  for (let tries = 0; tries < 50 && memoryUsed() > 0; tries++) {
    collectGarbage();
    await setTimeout(10);
  }
  assert.equal(memoryUsed(), 0);
});
