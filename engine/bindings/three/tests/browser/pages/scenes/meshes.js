// Which meshes, and which of their triangles, the renderer draws.
import * as THREE from "three";
import { solids } from "./cameras.js";

const card = (side = 1.7) => new THREE.PlaneGeometry(side, side);

/** The places of a row of things, `y` above the middle. */
export const row = (count, y = 0, z = 0) =>
  Array.from({ length: count }, (_, column) => [((column + 0.5) / count - 0.5) * 7 + 0.3, y, z]);

const sides = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide];

/** A ball with a bar through it, which shows whether the ball's near or far side is drawn. */
function skeweredBall({ mesh }, place, side) {
  mesh(new THREE.BoxGeometry(2.2, 0.4, 0.2), place);
  return mesh(new THREE.SphereGeometry(0.9, 10, 8), place, { side });
}

function levels({ add, paint }, place) {
  const lod = add(new THREE.LOD(), place);
  lod.addLevel(new THREE.Mesh(new THREE.IcosahedronGeometry(1, 1), paint()), 0);
  lod.addLevel(new THREE.Mesh(new THREE.BoxGeometry(1, 2, 1), paint()), 7, 0.2);
  lod.addLevel(new THREE.Mesh(new THREE.TetrahedronGeometry(1.6), paint()), 10);
  return lod;
}

const plane = (x, y, z, constant) => new THREE.Plane(new THREE.Vector3(x, y, z).normalize(), constant);

export const scenes = {
  "hidden objects, parents and materials": ({ add, mesh, backdrop }) => {
    backdrop();
    const [hidden, child, unpainted, shown] = row(4).map((place) => mesh(card(), place));
    hidden.visible = false;
    add(new THREE.Group()).add(child).visible = false;
    unpainted.material.visible = false;
    unpainted.add(mesh(card(1), [0, 1, 0.1]));
    shown.rotation.z = 0.3;
  },
  "materials that leave no mark": ({ mesh, backdrop }) => {
    backdrop();
    const [first, second] = row(2);
    mesh(card(), first, { colorWrite: false, depthWrite: false });
    mesh(card(), second, { transparent: true, opacity: 0 });
  },
  "the camera's layers": ({ camera, mesh, backdrop }) => {
    backdrop().layers.enable(3);
    camera.layers.set(3);
    camera.layers.enable(31);
    const [, third, last, parent] = row(4).map((place) => mesh(card(), place));
    third.layers.set(3);
    last.layers.set(31);
    parent.add(mesh(card(1), [0, 1, 0.1])).children[0].layers.set(3);
  },
  "front, back and both sides": (stage) => {
    for (const [column, side] of sides.entries()) {
      skeweredBall(stage, row(3, 1.3)[column], side);
      stage.mesh(card(1.2), row(3, -0.4)[column], { side });
      stage.mesh(card(1.2), row(3, -1.8)[column], { side }).rotation.y = 3;
    }
  },
  "sides under mirrored transforms": (stage) => {
    for (const [column, side] of sides.entries()) {
      skeweredBall(stage, row(3, 1.3)[column], side).scale.set(-1, 1.2, 0.8);
      const mirror = stage.add(new THREE.Group());
      mirror.scale.z = -1;
      mirror.add(stage.mesh(card(1.2), row(3, -0.4)[column], { side }));
      mirror.add(stage.mesh(card(1.2), row(3, -1.8)[column], { side })).children[1].scale.x = -1;
    }
  },
  "groups with their own materials": ({ add, paint, backdrop }) => {
    backdrop();
    const inside = { side: THREE.BackSide };
    const materials = [
      paint(),
      paint(inside),
      paint(),
      paint(inside),
      paint({ visible: false }),
      paint(inside),
    ];
    add(new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), materials), [-1.5, 0, 0]).rotation.set(0.5, -0.5, 0);
    const gappy = new THREE.PlaneGeometry(2.5, 4, 4, 4);
    gappy.addGroup(0, 21, 1);
    gappy.addGroup(36, 24, 0);
    gappy.addGroup(75, Number.POSITIVE_INFINITY, 1);
    add(new THREE.Mesh(gappy, [paint(), paint()]), [2, 0, 0]);
  },
  "a group with no material": ({ add, paint, backdrop }) => {
    backdrop();
    add(new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), [paint(), paint(), paint()])).rotation.set(
      0.5,
      -0.5,
      0,
    );
  },
  "draw ranges": ({ add, paint, mesh, backdrop }) => {
    backdrop();
    const grid = () => new THREE.PlaneGeometry(2, 4, 3, 5);
    const [indexed, loose, grouped] = [grid(), grid().toNonIndexed(), grid()];
    for (const geometry of [indexed, loose, grouped]) geometry.setDrawRange(15, 51);
    grouped.addGroup(0, 45, 0);
    grouped.addGroup(45, 45, 1);
    mesh(indexed, row(3)[0]);
    mesh(loose, row(3)[1]);
    add(new THREE.Mesh(grouped, [paint(), paint()]), row(3)[2]);
  },
  "each face of a mesh": ({ colour, mesh }) => {
    const geometry = new THREE.IcosahedronGeometry(2.4);
    const colours = Array.from({ length: 20 }, colour).flatMap((face) => [...face, ...face, ...face]);
    geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours, 3));
    mesh(geometry, [0, 0, 0], { color: "white", vertexColors: true }).rotation.set(0.2, 0.3, 0);
  },
  "edited vertices": (stage) => {
    const { geometry } = stage.mesh(new THREE.TorusKnotGeometry(1, 0.3, 100, 12), [-1, 0, 0]);
    stage.change = () => {
      const { position } = geometry.attributes;
      for (let vertex = 0; vertex < position.count; vertex++)
        position.setX(vertex, position.getX(vertex) * 1.5 + 2);
      position.needsUpdate = true;
    };
  },
  "global clipping planes": (stage) => {
    solids(stage);
    stage.mesh(new THREE.SphereGeometry(0.9, 10, 8), [0.4, 1.2, 0.5], { side: THREE.DoubleSide });
    stage.renderer.clippingPlanes = [plane(0.1, 0.2, -1, 0.5), plane(1, 0.4, 0, 1.7)];
  },
  "local clipping planes, as a union and an intersection": ({ renderer, mesh, backdrop }) => {
    backdrop();
    renderer.localClippingEnabled = true;
    renderer.clippingPlanes = [plane(0.1, 1, 0, 1)];
    for (const [column, clipIntersection] of [false, true].entries()) {
      const place = row(2)[column];
      const clippingPlanes = [plane(0, -1, -0.5, 0.3), plane(-1, 0, 0, place[0])];
      mesh(new THREE.SphereGeometry(1.5, 12, 8), place, { clippingPlanes, clipIntersection });
    }
  },
  "local clipping planes that the renderer has not enabled": ({ renderer, mesh }) => {
    renderer.clippingPlanes = [plane(1, 0.1, 0, 1)];
    mesh(card(4), [0, 0, 0], { clippingPlanes: [plane(0, 1, 0, 0)] });
  },
  "levels of detail": (stage) => {
    levels(stage, [-1.8, 0, 0]);
    levels(stage, [0.5, 0, -2]);
    levels(stage, [4.5, 0, -5]);
  },
  "levels of detail under zoom, with hysteresis and chosen by hand": (stage) => {
    stage.camera.zoom = 1.25;
    stage.camera.updateProjectionMatrix();
    levels(stage, [-2.4, 0, -2]);
    const approaching = levels(stage, [0.2, 0, -4]);
    const byHand = levels(stage, [2, 0, 0]);
    byHand.autoUpdate = false;
    for (const [level, { object }] of byHand.levels.entries()) object.visible = level === 2;
    stage.change = () => approaching.position.setZ(-1.8);
  },
  "overlays with no depth test": (stage) => {
    solids(stage);
    stage.mesh(card(3), [-1, 0, -2], { depthTest: false }).renderOrder = 2;
    stage.mesh(card(3), [0.5, 1, -1], { depthTest: false }).renderOrder = 1;
    stage.mesh(card(2), [2.5, -1, -2.5], { depthTest: false, transparent: true });
  },
  "an overlay in a group that is drawn last": (stage) => {
    const group = stage.add(new THREE.Group());
    group.renderOrder = 1;
    group.add(stage.mesh(card(3), [-1, 0, -2], { depthTest: false }));
    solids(stage);
    stage.mesh(card(3), [0.5, 1, -1], { depthTest: false }).renderOrder = 5;
  },
  "a decal with a polygon offset": ({ mesh }) => {
    const decal = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -4 };
    for (const each of [
      mesh(card(1.5), [0, 0, 0], decal),
      mesh(card(4), [0, 0, 0]),
      mesh(card(1), [0, 0, 0], { ...decal, polygonOffsetFactor: -4 }),
    ])
      each.rotation.set(0.3, 0.5, 0);
  },
  "a wireframe": (stage) => {
    stage.hasThinLines = true;
    stage.backdrop();
    stage.mesh(new THREE.BoxGeometry(3, 3, 3), [0, 0, 0], { wireframe: true }).rotation.set(0.3, 0.5, 0);
  },
  "an underlay that writes no depth": (stage) => {
    solids(stage);
    stage.mesh(card(2), [0, 0, 3], { depthTest: false, depthWrite: false }).renderOrder = -1;
  },
};
