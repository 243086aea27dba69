// The package in a CommonJS program.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";

const require = createRequire(import.meta.url);

test("under require, install() patches the copy of three.js that require gives", () => {
  const THREE = require("three");
  const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 1);
  crates.computeBoundingSphere();
  crates.setMatrixAt(0, new THREE.Matrix4().makeTranslation(9, 0, 0));
  const raycaster = new THREE.Raycaster(new THREE.Vector3(9.1, 0.2, 5), new THREE.Vector3(0, 0, -1));
  assert.equal(raycaster.intersectObject(crates).length, 0);
  const uninstall = require("raypick/three").install();
  assert.equal(raycaster.intersectObject(crates).length, 1);
  uninstall();
});
