// Skins, morphs, instances and batches, each picked once and then changed.
import * as THREE from "three";
import { row } from "./meshes.js";

function arm({ add, paint }, place) {
  const geometry = new THREE.CylinderGeometry(0.35, 0.35, 3, 10, 24).translate(0, 1.5, 0);
  const heights = geometry.attributes.position.array.filter((_, at) => at % 3 === 1);
  const weights = [...heights].map((y) => THREE.MathUtils.smoothstep(y, 1, 2));
  const joints = weights.flatMap(() => [0, 1, 0, 0]);
  const shares = weights.flatMap((weight) => [1 - weight, weight, 0, 0]);
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(joints, 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(shares, 4));
  const mesh = add(new THREE.SkinnedMesh(geometry, paint()), place);
  const shoulder = add(new THREE.Bone(), [0, 0, 0], mesh);
  const elbow = add(new THREE.Bone(), [0, 1.5, 0], shoulder);
  mesh.updateMatrixWorld();
  mesh.bind(new THREE.Skeleton([shoulder, elbow]));
  return { mesh, shoulder, elbow };
}

/** Gives the `geometry` a morph target for each matrix. */
export function withMorphs(geometry, matrices, morphTargetsRelative = false) {
  const { position } = geometry.attributes;
  geometry.morphTargetsRelative = morphTargetsRelative;
  geometry.morphAttributes.position = matrices.map((matrix) => position.clone().applyMatrix4(matrix));
  return geometry;
}

const stretches = [new THREE.Matrix4().makeScale(0.5, 2, 1), new THREE.Matrix4().makeShear(1, 0, 0, 0, 0, 0)];

/** A place in a grid that is six wide, with a turn and an uneven scale. */
const cell = (number, z = 0) =>
  new THREE.Matrix4().compose(
    new THREE.Vector3((number % 6) * 1.1 - 2.5, Math.floor(number / 6) * 1.1 - 1.5, z + Math.sin(number)),
    new THREE.Quaternion().setFromEuler(new THREE.Euler(number, number * 2, 0)),
    new THREE.Vector3(1, 1 + (number % 3) * 0.3, 0.8),
  );

function instances({ add, paint, colour }, geometry, count) {
  const mesh = add(new THREE.InstancedMesh(geometry, paint({ color: "white" }), count));
  for (let number = 0; number < count; number++) {
    mesh.setMatrixAt(number, cell(number));
    mesh.setColorAt(number, colour());
  }
  return mesh;
}

export const scenes = {
  "skins in a new pose": (stage) => {
    const [attached, detached] = row(2, -1.5).map((place) => arm(stage, place));
    detached.mesh.bindMode = THREE.DetachedBindMode;
    stage.change = () => {
      attached.shoulder.rotation.z = -0.5;
      attached.elbow.rotation.set(0.4, 0, -1.3);
      attached.mesh.scale.setScalar(1.2);
      detached.elbow.rotation.z = 1;
      detached.mesh.position.set(0.9, -0.3, 0);
    };
  },
  "a skin whose weights do not sum to one": (stage) => {
    const { mesh, elbow } = arm(stage, [1, -2, 0]);
    const weights = mesh.geometry.attributes.skinWeight;
    weights.array = weights.array.map((weight, at) => weight * (at % 4 ? 1.2 : 0.8));
    stage.change = () => elbow.rotateZ(1.1);
  },
  "a skin with morphs": (stage) => {
    const { mesh, elbow } = arm(stage, [0, -2, 0]);
    withMorphs(mesh.geometry, [new THREE.Matrix4().makeScale(3, 1.2, 1)]);
    mesh.updateMorphTargets();
    stage.change = () => {
      mesh.morphTargetInfluences[0] = 0.8;
      elbow.rotation.z = 1.1;
    };
  },
  "absolute and relative morphs": (stage) => {
    const meshes = [false, true].map((relative, column) =>
      stage.mesh(withMorphs(new THREE.TorusGeometry(0.6, 0.25, 8, 24), stretches, relative), row(2)[column]),
    );
    stage.change = () => {
      for (const mesh of meshes) mesh.morphTargetInfluences = [1.2, -0.4];
    };
  },
  "instances that move, and a lower count": (stage) => {
    const mesh = instances(stage, new THREE.BoxGeometry(0.7, 0.7, 0.7), 24);
    mesh.count = 6;
    stage.change = () => {
      mesh.count = 20;
      mesh.rotation.z = 0.2;
      mesh.setMatrixAt(2, cell(23, 1));
      mesh.setMatrixAt(3, new THREE.Matrix4().makeScale(0, 0, 0));
      mesh.instanceMatrix.needsUpdate = true;
    };
  },
  "mirrored instances": (stage) => {
    // The renderer turns the winding round for a mirrored object, but not for a mirrored instance.
    const mesh = instances(stage, new THREE.PlaneGeometry(0.9, 0.9), 24);
    for (let number = 0; number < 24; number += 2)
      mesh.setMatrixAt(number, cell(number).scale(new THREE.Vector3(-1, 1, 1)));
  },
  "instances with their own morphs": (stage) => {
    const mesh = instances(stage, withMorphs(new THREE.BoxGeometry(0.6, 0.6, 0.6), stretches), 12);
    for (let number = 0; number < 12; number++)
      mesh.setMorphAt(number, { morphTargetInfluences: [number / 8, (number % 3) / 2] });
    mesh.morphTexture.needsUpdate = true;
  },
  "a batch with hidden, deleted and moved instances": (stage) => {
    const batch = stage.add(new THREE.BatchedMesh(24, 1000, 3000, stage.paint({ color: "white" })));
    const shapes = [new THREE.BoxGeometry(0.7, 0.7, 0.7), new THREE.TorusGeometry(0.4, 0.15, 6, 12)];
    const ids = shapes.map((shape) => batch.addGeometry(shape));
    for (let number = 0; number < 22; number++) {
      batch.addInstance(ids[number % 2]);
      batch.setMatrixAt(number, cell(number));
      batch.setColorAt(number, stage.colour());
    }
    stage.change = () => {
      batch.setVisibleAt(7, false);
      batch.deleteInstance(8);
      batch.setMatrixAt(9, cell(23, 1));
      batch.setGeometryIdAt(14, ids[1]);
    };
  },
};
