// The page that puts one canvas in many layouts. All but the picture is black, like the scene's background.
import * as THREE from "three";
import { compareWithScreenshot } from "./compare.js";
import { newRenderer, newStage } from "./stage.js";

const frame = "border: solid black; border-width: 3px 5px 7px 13px; padding: 11px 2px 4px 6px;";

/** The styles of the canvas and its parent, and how far the parent and the window are scrolled. */
const atEachRatio = {
  "borders and padding": { canvas: `${frame} margin: 9px 14px` },
  "a viewport on a framed, scaled canvas in a scrolled window": {
    canvas: `${frame} margin: 70px; transform: scale(1.25, 0.9)`,
    viewport: [12, 6, 56, 44],
    windowScroll: [45, 60],
  },
};

const layouts = {
  "a border box": { canvas: `${frame} box-sizing: border-box; width: 125px; height: 101px` },
  "a stretched canvas at a fractional place": {
    canvas: "margin: 7.4px 10.6px; width: 120.5px; height: 71.3px",
  },
  "padding in percent": { canvas: "padding: 10% 2% 0 15%", parent: "width: 130px" },
  "a scaled parent": { canvas: frame, parent: "transform: scale(0.8, 1.2); transform-origin: -60px 0" },
  "a mirrored canvas": { canvas: `${frame} transform: rotateY(180deg)` },
  "a canvas that is mirrored in a turned, zoomed parent": {
    canvas: `${frame} scale: 0.8 -0.7; rotate: 20deg; transform: skewX(10deg)`,
    parent: "width: 120px; transform: rotate(90deg); zoom: 1.1",
    viewport: [12, 6, 66, 50],
  },
  "CSS zoom": { canvas: frame, parent: "zoom: 1.25" },
  "a scrolled parent": {
    canvas: `${frame} margin: 40px`,
    parent: "width: 140px; height: 110px; overflow: hidden",
    parentScroll: [30, 35],
  },
  "a canvas that is fitted in its box": {
    canvas: `${frame} width: 110px; height: 50px; object-fit: contain`,
  },
  "a canvas that is placed in its box": {
    canvas: `${frame} width: 110px; height: 80px; object-fit: none; object-position: right 7px top 20%`,
    viewport: [-10, 0, 100, 70],
  },
  "a viewport of a WebGPURenderer": {
    canvas: frame,
    viewport: [12, 2, 56, 40],
    newRenderer: newWebGPURenderer,
  },
  "a canvas that covers its box": { canvas: `${frame} width: 70px; height: 80px; object-fit: cover` },
};

/** Four tiles fill the picture. They meet on the edges of its pixels, so the rasteriser has nothing to decide. */
function tiles(stage) {
  stage.camera = new THREE.OrthographicCamera(-2, 2, 2, -2);
  for (const x of [-2, 4]) for (const y of [-3, 3]) stage.mesh(new THREE.PlaneGeometry(6, 6), [x, y, -1]);
}

async function newWebGPURenderer() {
  const { WebGPURenderer } = await import("three/webgpu");
  const renderer = new WebGPURenderer({ forceWebGL: true });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  await renderer.init();
  return renderer;
}

const usualRenderer = newRenderer();
const parent = document.createElement("div");
document.body.append(parent);
document.documentElement.style.cssText = "background: black; overflow: hidden";
document.body.style.cssText = "margin: 0; width: 400px; height: 400px";

const chosen = { ...atEachRatio, ...(devicePixelRatio === 1 && layouts) };
let stage;

window.layoutNames = Object.keys(chosen);

window.showLayout = async (name) => {
  const layout = chosen[name];
  const renderer = (await layout.newRenderer?.()) ?? usualRenderer;
  parent.replaceChildren(renderer.domElement);
  renderer.domElement.style.cssText = "display: block; image-rendering: pixelated";
  stage = newStage(renderer, devicePixelRatio);
  renderer.domElement.style.cssText += layout.canvas;
  parent.style.cssText = layout.parent ?? "";
  parent.scrollTo(...(layout.parentScroll ?? [0, 0]));
  scrollTo(...(layout.windowScroll ?? [0, 0]));
  if (layout.viewport) renderer.setViewport(...layout.viewport);
  tiles(stage);
  renderer.render(stage.scene, stage.camera);
};

window.compareLayout = (png) => compareWithScreenshot(stage, png);
