// Points, lines, wide lines and sprites, whose drawn size is not in their geometry.
import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { useOrthographic } from "./cameras.js";
import { dataTexture, greenTexture } from "./cut_outs.js";
import { row } from "./meshes.js";
import { withMorphs } from "./poses.js";

/** These stay in view, since OpenGL may or may not draw a point whose centre is outside. */
const spiral = (count, turn = 2.4) =>
  Array.from({ length: count }, (_, at) => {
    const radius = 0.4 + (1.4 * at) / count;
    return new THREE.Vector3(
      1.4 * radius * Math.cos(at * turn),
      radius * Math.sin(at * turn),
      1.3 - (3 * at) / count,
    );
  });

/** A wall at a slant, which hides some marks and parts of others. */
const wall = ({ mesh }) =>
  mesh(new THREE.PlaneGeometry(3, 3), [1.2, -0.3, -0.5]).rotation.set(0.2, -0.6, 0.1);

function points(stage, options, geometry = new THREE.BufferGeometry().setFromPoints(spiral(16))) {
  wall(stage);
  const colours = Array.from({ length: 16 }, stage.colour).flatMap((colour) => [...colour]);
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours, 3));
  const material = stage.paint({ color: "white", vertexColors: true, ...options }, THREE.PointsMaterial);
  return stage.add(new THREE.Points(geometry, material));
}

function line(stage, Line, vertices, place) {
  stage.hasThinLines = true;
  const geometry = new THREE.BufferGeometry().setFromPoints(vertices);
  return stage.add(new Line(geometry, stage.paint({}, THREE.LineBasicMaterial)), place);
}

function wideLine(stage, options, vertices = spiral(7, 1.9)) {
  const geometry = new LineGeometry().setPositions(vertices.flatMap((vertex) => [...vertex]));
  return stage.add(new Line2(geometry, stage.paint(options, LineMaterial)));
}

function wideSegments(stage, options) {
  wall(stage);
  const geometry = new LineSegmentsGeometry().setPositions(spiral(10).flatMap((vertex) => [...vertex]));
  geometry.setColors(Array.from({ length: 5 }, stage.colour).flatMap((colour) => [...colour, ...colour]));
  const material = stage.paint({ color: "white", vertexColors: true, ...options }, LineMaterial);
  return stage.add(new LineSegments2(geometry, material));
}

function sprites(stage, options, scale = 1) {
  wall(stage);
  return row(3).map(([x], at) => {
    const material = stage.paint({ rotation: at * 0.6, ...options }, THREE.SpriteMaterial);
    const sprite = stage.add(new THREE.Sprite(material), [x * 0.8, 0.3, 0.8 - at]);
    sprite.scale.set(1.4 * scale, 2.2 * scale, 1);
    sprite.center.set(0.5 - at * 0.25, 0.5 + at * 0.2);
    return sprite;
  });
}

const orthographic = (build) => (stage) => {
  useOrthographic(stage);
  build(stage);
};

const inViewport = (build) => (stage) => {
  stage.renderer.setViewport(10, 4, 60, 40);
  build(stage);
};

const clipped = (build) => (stage) => {
  stage.renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0.8, 0.6, 0), 0.6)];
  build(stage);
};

function thinLines(stage) {
  wall(stage);
  line(stage, THREE.Line, spiral(5, 1.9), [-1, 0.5, 0]);
  line(stage, THREE.LineLoop, spiral(4, 1.4), [1.5, -0.5, 0]);
  line(stage, THREE.LineSegments, spiral(6), [0, 0, 0.5]);
}

export const atEachRatio = {
  "points that shrink with distance": (stage) => points(stage, { size: 1.3 }),
  "points of a fixed size": (stage) => points(stage, { size: 7, sizeAttenuation: false }),
  "thin lines, loops and segments": thinLines,
  "wide lines in pixels": (stage) => wideLine(stage, { linewidth: 6 }),
};

export const scenes = {
  "points before an orthographic camera": orthographic((stage) => points(stage, { size: 6 })),
  "points in a viewport": inViewport((stage) => points(stage, { size: 1.1 })),
  "points under a zoom and a scale": (stage) => {
    points(stage, { size: 1.3 }).scale.set(0.5, 0.6, 2);
    stage.camera.zoom = 1.4;
    stage.camera.updateProjectionMatrix();
  },
  "points smaller than a pixel": (stage) => points(stage, { size: 0.02 }),
  "points with an alpha test": (stage) => points(stage, { size: 2.6, map: dataTexture(), alphaTest: 0.5 }),
  "points with an alpha map": (stage) =>
    points(stage, { size: 2.6, alphaMap: greenTexture(), alphaTest: 0.5 }),
  "clipped points": clipped((stage) => points(stage, { size: 1.6 })),
  "points with an index, a draw range and a morph": (stage) => {
    const geometry = new THREE.BufferGeometry()
      .setFromPoints(spiral(16))
      .setIndex([9, 3, 15, 1, 12, 7, 5, 14]);
    geometry.setDrawRange(1, 6);
    withMorphs(geometry, [new THREE.Matrix4().makeRotationZ(1)]);
    points(stage, { size: 1.5 }, geometry).morphTargetInfluences[0] = 0.7;
  },
  "thin lines before an orthographic camera": orthographic(thinLines),
  "clipped thin lines": clipped(thinLines),
  "thin lines that the near and far planes cut": (stage) => {
    // Chromium's software renderer drops a line with an end behind the camera, so these stop before it.
    Object.assign(stage.camera, { near: 3.5, far: 8 }).updateProjectionMatrix();
    const ends = [-2, -0.5, 1, 2.5].flatMap((x) => [
      new THREE.Vector3(x, -1, -4),
      new THREE.Vector3(x, -1, 5.5),
    ]);
    line(stage, THREE.LineSegments, ends, [0, 0, 0]);
  },
  "a dashed wide line": (stage) =>
    wideLine(stage, { linewidth: 5, dashed: true, dashSize: 0.7, gapSize: 0.5 }).computeLineDistances(),
  "clipped wide segments": clipped((stage) => wideSegments(stage, { linewidth: 5 })),
  "wide segments in world units": (stage) => wideSegments(stage, { linewidth: 0.4, worldUnits: true }),
  "wide segments in pixels": (stage) => wideSegments(stage, { linewidth: 5 }),
  "wide segments in a viewport": inViewport((stage) => wideSegments(stage, { linewidth: 5 })),
  "wide segments before an orthographic camera": orthographic((stage) =>
    wideSegments(stage, { linewidth: 5 }),
  ),
  "wide lines in world units": (stage) => {
    wideLine(stage, { linewidth: 0.5, worldUnits: true }).scale.setScalar(1.2);
  },
  "wide lines in world units before an orthographic camera": orthographic((stage) =>
    wideLine(stage, { linewidth: 0.5, worldUnits: true }),
  ),
  "a wide line that passes behind the camera": (stage) =>
    wideLine(stage, { linewidth: 7 }, [new THREE.Vector3(-2, 1, -3), new THREE.Vector3(2, -1, 12)]),
  "sprites with centres and rotations": (stage) => sprites(stage),
  "sprites of a fixed size": (stage) => sprites(stage, { sizeAttenuation: false }, 0.16),
  "sprites before an orthographic camera": orthographic((stage) =>
    sprites(stage, { sizeAttenuation: false }),
  ),
  "sprites in a turned and scaled parent, before a rolled camera": (stage) => {
    const parent = stage.add(new THREE.Group()).add(...sprites(stage));
    parent.rotation.set(0.3, 0.5, 0.4);
    parent.scale.set(1.2, 0.7, 1);
    stage.camera.rotation.z = 0.5;
  },
  "sprites with an alpha test": (stage) => sprites(stage, { map: dataTexture(), alphaTest: 0.5 }),
  "clipped sprites": clipped((stage) => sprites(stage)),
};
