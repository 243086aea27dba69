// The page that compares each scene with its canvas.
import { compareWithCanvas } from "./compare.js";
import * as cameras from "./scenes/cameras.js";
import * as cutOuts from "./scenes/cut_outs.js";
import * as marks from "./scenes/marks.js";
import * as meshes from "./scenes/meshes.js";
import * as poses from "./scenes/poses.js";
import { newRenderer, newStage } from "./stage.js";

const scenes = new Map();
for (const file of [cameras, meshes, poses, cutOuts, marks]) {
  for (const [name, build] of Object.entries(file.scenes)) scenes.set(name, { build, ratio: 1 });
  for (const [name, build] of Object.entries(file.atEachRatio ?? {}))
    for (const ratio of [1, 1.5, 2]) scenes.set(`${name}, at a pixel ratio of ${ratio}`, { build, ratio });
}

const renderer = newRenderer();
document.body.append(renderer.domElement);

window.sceneNames = [...scenes.keys()];

window.compareScene = async (name) => {
  const { build, ratio } = scenes.get(name);
  const stage = newStage(renderer, ratio);
  await build(stage);
  return compareWithCanvas(stage);
};
