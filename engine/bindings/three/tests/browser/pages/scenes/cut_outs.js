// Alpha tests. Every texel is white, so that a texture leaves the paint as it is.
import * as THREE from "three";
import { row } from "./meshes.js";

const side = 8;

/** A pattern with no symmetry. No alpha is 0, where a canvas would lose the white. */
const texels = (shift = 0) =>
  Uint8ClampedArray.from({ length: side * side * 4 }, (_, at) => {
    const [x, y] = [(at >> 2) % side, Math.floor((at >> 2) / side)];
    return at % 4 < 3 ? 255 : [30, 240, 90, 200, 250][(x * x + 3 * y + x * y + shift) % 5];
  });

const unfiltered = { magFilter: THREE.NearestFilter, minFilter: THREE.NearestFilter, generateMipmaps: false };
const filtered = { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, generateMipmaps: false };

const ready = (texture, settings) => Object.assign(texture, unfiltered, settings, { needsUpdate: true });

export const dataTexture = (settings) =>
  ready(new THREE.DataTexture(new Uint8Array(texels()), side, side), settings);

function painted(canvas = document.createElement("canvas"), shift = 0) {
  canvas.width = canvas.height = side;
  canvas.getContext("2d").putImageData(new ImageData(texels(shift), side), 0, 0);
  return canvas;
}

/** Cuts the same pattern as a `dataTexture`, from its green. */
export function greenTexture(settings) {
  const data = new Uint8Array(texels()).map((_, at, all) => (at % 4 === 1 ? all[at + 2] : 255));
  return ready(new THREE.DataTexture(data, side, side), settings);
}

/** A card before a backdrop for each of the materials' `options`. */
function cards({ mesh, backdrop }, options) {
  backdrop();
  const half = Math.ceil(options.length / 2);
  const places = [...row(half, 1.5), ...row(half, -1.1)];
  return options.map((own, at) => {
    const card = mesh(new THREE.PlaneGeometry(Math.min(6.4 / half, 3), 2.3), places[at], {
      alphaTest: 0.5,
      ...own,
    });
    card.rotation.set(0.1, 0.3, 0.05);
    return card;
  });
}

const maps = (textures) => textures.map((map) => ({ map }));

export const scenes = {
  "data textures": (stage) =>
    cards(
      stage,
      maps([{}, filtered, { flipY: true }, { colorSpace: THREE.SRGBColorSpace }].map(dataTexture)),
    ),
  "data textures of floats and half floats": (stage) => {
    const floats = Float32Array.from(texels(), (byte) => byte / 255);
    const halves = Uint16Array.from(floats, THREE.DataUtils.toHalfFloat);
    const texture = (data, type) => ready(new THREE.DataTexture(data, side, side, THREE.RGBAFormat, type));
    cards(stage, maps([texture(floats, THREE.FloatType), texture(halves, THREE.HalfFloatType)]));
  },
  "canvas textures, one of them painted again": (stage) => {
    const textures = [{}, filtered, { flipY: false }].map((own) =>
      ready(new THREE.CanvasTexture(painted()), own),
    );
    textures.push(ready(new THREE.CanvasTexture(painted(new OffscreenCanvas(1, 1)))));
    cards(stage, maps(textures));
    stage.change = () => {
      painted(textures[0].image, 2);
      textures[0].needsUpdate = true;
    };
  },
  "image textures": async (stage) => {
    const load = () => new THREE.TextureLoader().loadAsync(painted().toDataURL());
    const resized = await load();
    resized.image.width = resized.image.height = side;
    cards(
      stage,
      maps([ready(await load()), ready(await load(), filtered), ready(resized, { flipY: false })]),
    );
  },
  "image bitmaps, which ignore flipY": async (stage) => {
    const bitmap = await createImageBitmap(painted(), { premultiplyAlpha: "none" });
    cards(stage, maps([true, false].map((flipY) => ready(new THREE.Texture(bitmap), { flipY }))));
  },
  "texture transforms and wrapping": (stage) => {
    const wraps = [THREE.RepeatWrapping, THREE.MirroredRepeatWrapping, THREE.ClampToEdgeWrapping];
    const textures = [unfiltered, filtered].flatMap((filter) =>
      wraps.map((wrapS, at) => dataTexture({ ...filter, wrapS, wrapT: wraps[(at + 1) % 3], rotation: 0.4 })),
    );
    for (const texture of textures) {
      texture.repeat.set(1.3, -1.1);
      texture.offset.set(0.4, 0.3);
      texture.center.set(0.2, 0.5);
    }
    cards(stage, maps(textures));
  },
  "alpha maps, opacity and thresholds": (stage) =>
    cards(stage, [
      { alphaMap: greenTexture() },
      { alphaMap: greenTexture({ flipY: true }), map: dataTexture() },
      { alphaMap: greenTexture({ colorSpace: THREE.SRGBColorSpace }), alphaTest: 0.7 },
      { map: dataTexture(), opacity: 0.56 },
      { map: dataTexture(), alphaTest: 0.2 },
      { map: dataTexture(), alphaTest: 0 },
      { opacity: 0.4 },
      { opacity: 0.6 },
    ]),
  "a second set of texture coordinates": (stage) => {
    const [{ geometry }] = cards(stage, maps([dataTexture({ channel: 1 })]));
    geometry.setAttribute("uv1", new THREE.Float32BufferAttribute([0, 0, 0, 0.7, 0.6, 0, 0.6, 0.7], 2));
  },
  "alpha in vertex colours": (stage) => {
    const [card] = cards(stage, [{ color: "white", vertexColors: true }]);
    const red = stage.colour();
    const colours = [0.1, 0.9, 0.7, 0.2].flatMap((alpha) => [...red, alpha]);
    card.geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours, 4));
  },
  "the far side of a ball through its holes": ({ mesh }) => {
    mesh(new THREE.BoxGeometry(6, 1, 0.2), [0, 0, 0]);
    const material = { map: dataTexture(filtered), alphaTest: 0.7, side: THREE.DoubleSide };
    mesh(new THREE.SphereGeometry(2.2, 12, 8), [0, 0, 0], material);
  },
};
