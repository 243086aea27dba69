// `install()` against three.js's own methods, field for field and bit for bit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { install } from "raypick/three";
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Random, edit, makers, move } from "./random_objects.js";

const everywhere = () => new THREE.Sphere(new THREE.Vector3(), 1e30);

/** An intersection whose object is a number, which is quicker to compare and to print. */
const comparable = (hit) => ({ ...hit, object: hit.object.id });

const castAll = (object, raycasters) => raycasters.map((one) => one.intersectObject(object).map(comparable));

/** What three.js gives when its cached bounds, which go stale, reject nothing. */
function ownHits(object, raycasters) {
  object.geometry.boundingSphere = object.boundingSphere = everywhere();
  object.getBoundingSphereAt = (_, sphere) => sphere.copy(everywhere());
  return castAll(object, raycasters);
}

function installedHits(object, raycasters) {
  // Whoever trusts these finds nothing.
  object.geometry.boundingSphere = object.boundingSphere = new THREE.Sphere(new THREE.Vector3(1e3, 0, 0), 0);
  return withInstall(() => castAll(object, raycasters));
}

function withInstall(action) {
  const uninstall = install();
  try {
    return action();
  } finally {
    uninstall();
  }
}

function rayAt(random, centre, size) {
  const origin = random.vector(size * random.of([0.5, 4, 1000])).add(centre);
  const direction = random
    .vector(0.8 * size)
    .add(centre)
    .sub(origin);
  const distance = direction.length();
  const raycaster = new THREE.Raycaster(origin, direction.normalize());
  if (random.chance(0.2)) raycaster.near = distance;
  else if (random.chance(0.2)) raycaster.far = distance;
  raycaster.params.Line.threshold = raycaster.params.Points.threshold = size * random.of([0.02, 0.2]);
  return raycaster;
}

for (const [kind, make] of Object.entries(makers))
  test(`${kind}: the intersections are three.js's as it is moved, posed and edited`, () => {
    let hitCount = 0;
    for (let seed = 0; seed < Number(process.env.RAYPICK_SEEDS ?? 20); seed++) {
      const random = new Random(seed);
      const object = make(random);
      const size = random.of([1e-3, 1, 1, 1e3]);
      // An uneven scale above a turn shears the object.
      const parent = new THREE.Group().add(object);
      parent.scale.copy(random.scale()).multiplyScalar(size);
      parent.position.copy(random.vector(size * random.of([0, 0, 1e5])));
      for (let round = 0; round < 4; round++) {
        move(random, object);
        parent.updateMatrixWorld();
        // The first rays are answered by a scan, and the later ones by a tree.
        const raycasters = Array.from({ length: 20 }, () => rayAt(random, parent.position, size));
        const found = installedHits(object, raycasters);
        // The groups of a mesh may give one distance twice, and in another order.
        const inOrder = (hits) =>
          hits.sort((a, b) => a.distance - b.distance || a.face?.materialIndex - b.face?.materialIndex);
        const expected = ownHits(object, raycasters);
        assert.deepEqual(found.map(inOrder), expected.map(inOrder), `seed ${seed}, round ${round}`);
        hitCount += found.flat().length;
        if (round > 0) withInstall(() => edit(random, object));
      }
    }
    assert.ok(hitCount > 300, `Only ${hitCount} hits were compared.`);
  });

const down = (x = 0.013, y = 0.027) =>
  new THREE.Raycaster(new THREE.Vector3(x, y, 5), new THREE.Vector3(0, 0, -1));
const ball = () => new THREE.SphereGeometry(1, 24, 16);

test("a ray through a shared edge or vertex gives one hit for each crossing", () => {
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  for (const cells of [1, 2, 16]) {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2, cells, cells).toNonIndexed(), material);
    assert.ok(down(0, 0).intersectObject(mesh).length > 2);
    for (let ray = 0; ray < 100; ray++)
      assert.deepEqual(
        withInstall(() => down(0, 0).intersectObject(mesh)).map((hit) => hit.distance),
        [4, 6],
      );
  }
});

test("a ray that grazes a ridge both enters and leaves", () => {
  const corners = [0, -1, 0, 0, 1, 0, -1, 0, 1, 0, 1, 0, 0, -1, 0, -1, 0, -1];
  const geometry = new THREE.BufferGeometry().setAttribute(
    "position",
    new THREE.Float32BufferAttribute(corners, 3),
  );
  const ridge = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
  assert.equal(withInstall(() => down(0, 0).intersectObject(ridge)).length, 2);
});

test("both sides of a thin wall are hit, at their edges too", () => {
  const wall = new THREE.Mesh(
    new THREE.BoxGeometry(2, 2, 1e-7),
    new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }),
  );
  assert.equal(withInstall(() => down(0, 0).intersectObject(wall)).length, 2);
});

test("an instance that has moved out of the cached bounds is hit", () => {
  const mesh = new THREE.InstancedMesh(ball(), new THREE.MeshBasicMaterial(), 1);
  mesh.computeBoundingSphere();
  withInstall(() => {
    assert.equal(down(50).intersectObject(mesh).length, 0);
    assert.equal(mesh.setMatrixAt(0, new THREE.Matrix4().makeTranslation(50, 0, 0)) ?? mesh, mesh);
    assert.equal(down(50).intersectObject(mesh)[0].instanceId, 0);
  });
  assert.equal(down(50).intersectObject(mesh).length, 0);
});

test("a mesh that a ray has passed by is hit once its positions change", () => {
  const changes = [
    (geometry) => geometry.translate(50, 0, 0),
    (geometry) => geometry.setAttribute("position", ball().translate(50, 0, 0).attributes.position.clone()),
    (geometry) =>
      Object.assign(geometry.attributes.position, { count: geometry.attributes.position.count * 2 }),
  ];
  withInstall(() => {
    for (const [number, change] of changes.entries()) {
      const geometry =
        number < 2 ? ball() : mergeGeometries([ball(), ball().translate(50, 0, 0)]).toNonIndexed();
      if (number === 2) geometry.attributes.position.count /= 2;
      const mesh = new THREE.Mesh(geometry);
      for (let ray = 0; ray < 2; ray++) assert.equal(down(50.1).intersectObject(mesh).length, 0);
      change(geometry);
      assert.equal(down(50.1).intersectObject(mesh).length, 1, `change ${number}`);
    }
  });
});

test("an instance that is scaled to nothing is not hit", () => {
  const mesh = new THREE.InstancedMesh(ball(), new THREE.MeshBasicMaterial(), 2);
  mesh.setMatrixAt(0, new THREE.Matrix4().makeScale(0, 0, 0));
  assert.deepEqual(
    withInstall(() => down(0, 0).intersectObject(mesh)).map((hit) => hit.instanceId),
    [1],
  );
});

test("the user's geometry is not changed", () => {
  const mesh = new THREE.Mesh(ball());
  const before = JSON.stringify([mesh.geometry.attributes, mesh.geometry.index]);
  for (const frozen of [mesh.geometry.attributes, mesh.geometry.drawRange, mesh.geometry.index])
    Object.freeze(frozen);
  withInstall(() => {
    for (let ray = 0; ray < 100; ray++) assert.equal(down().intersectObject(mesh).length, 1);
  });
  assert.equal(JSON.stringify([mesh.geometry.attributes, mesh.geometry.index]), before);
  assert.equal(mesh.geometry.boundingSphere, null);
});

test("subclasses and custom methods keep working", () => {
  class Tagged extends THREE.Mesh {
    raycast(raycaster, hits) {
      super.raycast(raycaster, hits);
      for (const hit of hits) hit.tag = "mine";
    }
  }
  class Shifted extends THREE.Mesh {
    getVertexPosition(index, target) {
      return super.getVertexPosition(index, target).multiplyScalar(0.5);
    }
    getVertexAttribute(name, index, target) {
      return super.getVertexAttribute(name, index, target).multiplyScalar(0.5);
    }
  }
  class Lifted extends THREE.InstancedMesh {
    getMatrixAt = (_, matrix) => matrix.makeTranslation(9, 0, 0);
  }
  const silent = Object.assign(new THREE.Mesh(ball()), { raycast: () => null });
  const objects = [new Tagged(ball()), new Shifted(ball()), silent, new Lifted(ball(), undefined, 1)];
  const raycasters = [down(0.3, 0.2), down(9.1)];
  const expected = objects.map((object) => castAll(object, raycasters));
  assert.equal(expected.flat(2).length, 3);
  assert.deepEqual(
    withInstall(() => objects.map((object) => castAll(object, raycasters))),
    expected,
  );
});

const spoilers = {
  "a vertex that is not a number": ({ geometry }) => geometry.attributes.position.setX(0, Number.NaN),
  "an index out of range": ({ geometry }) => geometry.index.setX(0, 60000),
  "a draw range that starts inside a triangle": ({ geometry }) => geometry.setDrawRange(1, 2100),
  "a projective matrix": (mesh) => Object.assign(mesh.matrixWorld.elements, { 3: 0.1 }),
  "a morph influence that is not a number": (mesh) => {
    mesh.geometry.morphAttributes.position = [mesh.geometry.attributes.position];
    mesh.morphTargetInfluences = [Number.NaN];
  },
  "no vertices": ({ geometry }) => geometry.setIndex(null).deleteAttribute("position"),
  "no material": (mesh) => Object.assign(mesh, { material: undefined }),
};
for (const [name, spoil] of Object.entries(spoilers))
  test(`a mesh with ${name} falls to three.js`, () => {
    const mesh = new THREE.Mesh(ball(), new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
    spoil(mesh);
    const raycasters = [down(), down(0.5, -0.4)];
    const expected = ownHits(mesh, raycasters);
    assert.deepEqual(
      withInstall(() => castAll(mesh, raycasters)),
      expected,
    );
  });

test("segments that start at an odd vertex fall to three.js", () => {
  const lines = new THREE.LineSegments(ball());
  lines.geometry.setDrawRange(1, 2000);
  const expected = ownHits(lines, [down()]);
  assert.ok(expected[0].length > 0);
  assert.deepEqual(
    withInstall(() => castAll(lines, [down()])),
    expected,
  );
});

test("a geometry that has given up its arrays is still passed by", () => {
  const mesh = new THREE.Mesh(ball());
  mesh.geometry.computeBoundingSphere();
  mesh.geometry.attributes.position.array = mesh.geometry.index.array = null;
  assert.deepEqual(
    withInstall(() => down(9).intersectObject(mesh)),
    [],
  );
});

test("the last caller to uninstall restores three.js's methods, and leaves another library's", () => {
  const [own, ownPoints] = [THREE.Mesh.prototype.raycast, THREE.Points.prototype.raycast];
  const [first, second] = [install(), install(THREE)];
  first();
  first();
  assert.notEqual(THREE.Mesh.prototype.raycast, own);
  const theirs = () => {};
  THREE.Points.prototype.raycast = theirs;
  second();
  assert.equal(THREE.Mesh.prototype.raycast, own);
  assert.equal(THREE.Points.prototype.raycast, theirs);
  THREE.Points.prototype.raycast = ownPoints;
});
