// Cameras, their depth ranges and the renderer's viewport.
import * as THREE from "three";

/** Solids at several depths, which overlap and reach past each side of the picture. */
export function solids({ mesh, backdrop }) {
  backdrop();
  mesh(new THREE.BoxGeometry(1.6, 1.6, 1.6), [-1.5, 0.6, 0]).rotation.set(0.5, 0.7, 0.1);
  mesh(new THREE.SphereGeometry(1.1, 12, 8), [-0.4, -0.1, -0.3]);
  mesh(new THREE.TorusKnotGeometry(0.9, 0.25, 48, 6), [1.8, 0.4, 0.5]);
  mesh(new THREE.ConeGeometry(0.6, 8, 7), [0.7, 0, -1.5]).rotation.z = 0.3;
  mesh(new THREE.CylinderGeometry(0.3, 0.3, 11, 6), [0, -1.6, 0]).rotation.set(0, 0.3, 1.5);
}

export function useOrthographic(stage, near = 0.5, far = 50) {
  stage.camera = new THREE.OrthographicCamera(-4, 4, 3, -3, near, far);
  stage.camera.position.set(1, 1.5, 6);
  stage.camera.lookAt(0, 0, 0);
}

/** The solids, seen after `prepare` has had the stage. */
const solidsWith = (prepare) => (stage) => {
  solids(stage);
  prepare(stage);
  stage.camera.updateProjectionMatrix();
};

export const atEachRatio = {
  "a perspective camera": solids,
  "a viewport": solidsWith(({ renderer }) => renderer.setViewport(14, 6, 50, 44)),
};

export const scenes = {
  "an orthographic camera with zoom": solidsWith((stage) => {
    useOrthographic(stage);
    stage.camera.zoom = 1.3;
  }),
  "an orthographic camera that sees behind itself": solidsWith((stage) => {
    useOrthographic(stage, -10, 10);
    stage.camera.position.set(0, 0, -1);
  }),
  "a view offset": solidsWith(({ camera }) => camera.setViewOffset(160, 120, 55, 20, 80, 60)),
  "an orthographic view offset": solidsWith((stage) => {
    useOrthographic(stage);
    stage.camera.setViewOffset(160, 120, 25, 40, 80, 60);
  }),
  "a film offset, zoom and the wrong aspect": solidsWith(({ camera }) => {
    Object.assign(camera, { filmOffset: 6, zoom: 1.4, aspect: 2 });
  }),
  "a camera on a turned and scaled rig": solidsWith(({ add, camera }) => {
    const rig = add(new THREE.Group(), [0.5, 0, 0]);
    rig.rotation.set(-0.3, 0.6, 0.2);
    rig.scale.setScalar(1.3);
    rig.add(camera);
    Object.assign(camera, { near: 6.5, far: 9 });
  }),
  "near and far planes that cut solids": solidsWith(({ camera }) => {
    Object.assign(camera, { near: 5.4, far: 7.6 });
  }),
  "orthographic near and far planes": solidsWith((stage) => useOrthographic(stage, 5.6, 7.8)),
  "a viewport that reaches past the canvas": solidsWith(({ renderer }) =>
    renderer.setViewport(-20, 10, 120, 90),
  ),
  "a scissor": solidsWith(({ renderer }) => {
    renderer.clear();
    renderer.setScissor(10, 20, 45, 30);
    renderer.setScissorTest(true);
  }),
  "a camera that has moved": solidsWith((stage) => {
    stage.change = () => {
      stage.camera.position.set(4, 3, 4);
      stage.camera.lookAt(0, 0, 0);
    };
  }),
};
