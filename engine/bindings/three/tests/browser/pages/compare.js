// Holds Picker to a picture, one pixel at a time.
//
// A pixel is excused if its paint changes when the picture is moved by 1/16 of a pixel, because a rasteriser may snap
// vertices to a grid that coarse. OpenGL lets a thin line stray by one pixel, so in a scene with those a pick is also
// excused if a neighbouring pixel shows it. So that excuses cannot hide a fault, each paint may have only a few.
import { Picker } from "raypick/three";
import * as THREE from "three";
import { paintOf, paintOfHit } from "./stage.js";

/** The paint of each pixel, from the top left, with the picture moved by `x` and `y` pixels. */
function draw({ renderer, scene, camera }, x = 0, y = 0) {
  const viewport = renderer.getCurrentViewport(new THREE.Vector4());
  const projection = camera.projectionMatrix.clone();
  camera.projectionMatrix.premultiply(
    new THREE.Matrix4().makeTranslation((2 * x) / viewport.width, (2 * y) / viewport.height, 0),
  );
  renderer.render(scene, camera);
  camera.projectionMatrix.copy(projection);

  const gl = renderer.getContext();
  const { width, height } = renderer.domElement;
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return Uint8Array.from({ length: width * height }, (_, at) =>
    paintOf(pixels[4 * ((height - 1 - Math.floor(at / width)) * width + (at % width))]),
  );
}

const isNextTo = (drawn, width, at, paint) =>
  [-width, 0, width].some((row) => [-1, 0, 1].some((column) => drawn[at + row + column] === paint));

const timesOf = (paint, paints) => paints.filter((other) => other === paint).length;

/** Lists the faults, and maps the pixels: `X` is wrong, `~` is excused and a letter is a paint. */
function judge(drawn, picked, width, isExcused) {
  const faults = drawn.some(Boolean) ? [] : ["Nothing is drawn."];
  const excused = [];
  let map = "";
  for (const [at, paint] of drawn.entries()) {
    if (at % width === 0) map += "\n";
    if (picked[at] === paint) map += paint ? String.fromCharCode(97 + ((paint - 1) % 26)) : ".";
    else if (isExcused(at)) {
      excused.push(paint, picked[at]);
      map += "~";
    } else {
      faults.push(
        `(${at % width}, ${Math.floor(at / width)}) shows paint ${paint}, but ${picked[at]} is picked.`,
      );
      map += "X";
    }
  }
  for (const paint of new Set(excused)) {
    const [excuses, pixels] = [timesOf(paint, excused), timesOf(paint, drawn)];
    if (excuses > 2 + pixels / 4) faults.push(`Paint ${paint} has ${pixels} pixels and ${excuses} excuses.`);
  }
  return { faults, map };
}

/** Picks at the centre of each pixel of a canvas that has no border and is not stretched. */
export function compareWithCanvas(stage) {
  const { renderer, scene, camera, hasThinLines } = stage;
  const canvas = renderer.domElement;
  const picker = new Picker(scene, camera, renderer);
  renderer.render(scene, camera);
  // A scene can change after it has been picked, so that what Picker keeps is tested too.
  if (stage.change) {
    pickEachPixel(picker, canvas, 3);
    stage.change();
  }
  const steps = [-1 / 16, 0, 1 / 16];
  const moved = steps.flatMap((x) => steps.map((y) => draw(stage, x, y)));
  const drawn = draw(stage);
  const picked = pickEachPixel(picker, canvas, 1);
  const isExcused = (at) =>
    moved.some((picture) => picture[at] !== drawn[at]) ||
    (hasThinLines && isNextTo(drawn, canvas.width, at, picked[at]));
  return judge(drawn, picked, canvas.width, isExcused);
}

function pickEachPixel(picker, canvas, stride) {
  const box = canvas.getBoundingClientRect();
  const picked = [];
  for (let y = 0.5; y < canvas.height; y += stride)
    for (let x = 0.5; x < canvas.width; x += stride) {
      const clientX = box.left + (x * box.width) / canvas.width;
      const clientY = box.top + (y * box.height) / canvas.height;
      picked.push(paintOfHit(picker.pick({ clientX, clientY })));
    }
  return picked;
}

/**
 * Picks at each pixel of a screenshot of the window, so that the browser alone says where the canvas is. The browser
 * snaps the canvas to whole pixels and resamples it, so a pick is excused if a neighbouring pixel shows it.
 */
export async function compareWithScreenshot({ renderer, scene, camera }, png) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const drawn = Uint8Array.from({ length: width * height }, (_, at) => paintOf(data[4 * at]));

  const picker = new Picker(scene, camera, renderer);
  const scale = innerWidth / width;
  const picked = drawn.map((_, at) => {
    const event = { clientX: ((at % width) + 0.5) * scale, clientY: (Math.floor(at / width) + 0.5) * scale };
    return paintOfHit(picker.pick(event));
  });
  return judge(drawn, picked, width, (at) => isNextTo(drawn, width, at, picked[at]));
}
