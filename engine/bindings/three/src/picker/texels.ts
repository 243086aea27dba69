// Reads one channel of a texture's image, from 0 to 1. What cannot be read gives no reader.
import {
  DataUtils,
  FloatType,
  HalfFloatType,
  RGBAFormat,
  RGFormat,
  RedFormat,
  type Texture,
  UnsignedByteType,
} from "three";

export enum Channel {
  green = 1,
  alpha = 3,
}

export interface Texels {
  readonly width: number;
  readonly height: number;
  /** Whether `flipY` applies. WebGL ignores it for an `ImageBitmap`. */
  readonly flips: boolean;
  at(column: number, row: number, channel: Channel): number;
}

interface Image {
  readonly data?: ArrayLike<number> | null;
  readonly width: number;
  readonly height: number;
  readonly naturalWidth?: number;
  readonly naturalHeight?: number;
  readonly videoWidth?: number;
  readonly videoHeight?: number;
  readonly displayWidth?: number;
  readonly displayHeight?: number;
  readonly close?: unknown;
}

function dataTexels({ format, type }: Texture, { data, width, height }: Image): Texels | undefined {
  const size = format === RGBAFormat ? 4 : format === RGFormat ? 2 : format === RedFormat ? 1 : 0;
  const isKnown = type === UnsignedByteType || type === FloatType || type === HalfFloatType;
  if (!data || !size || !isKnown || data.length < size * width * height) return undefined;
  const at = (column: number, row: number, channel: Channel) => {
    if (channel >= size) return channel === Channel.alpha ? 1 : 0;
    const value = data[size * (row * width + column) + channel];
    return type === UnsignedByteType
      ? value / 255
      : type === FloatType
        ? value
        : DataUtils.fromHalfFloat(value);
  };
  return { width, height, flips: true, at };
}

/** An image is read back in tiles as they are needed, so that a hover never waits for a large one. */
const tileSize = 128;

function readTile(image: Image, left: number, top: number): Uint8ClampedArray | undefined {
  try {
    const canvas =
      typeof OffscreenCanvas === "undefined"
        ? Object.assign(document.createElement("canvas"), { width: tileSize, height: tileSize })
        : new OffscreenCanvas(tileSize, tileSize);
    const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    context.drawImage(image as unknown as CanvasImageSource, -left, -top);
    return context.getImageData(0, 0, tileSize, tileSize).data;
  } catch {
    // There is no DOM, or the image is closed, is from another origin or is only on the GPU.
    return undefined;
  }
}

function imageTexels(image: Image): Texels {
  const width = image.naturalWidth ?? image.videoWidth ?? image.displayWidth ?? image.width;
  const height = image.naturalHeight ?? image.videoHeight ?? image.displayHeight ?? image.height;
  const tiles = new Map<number, Uint8ClampedArray | undefined>();
  const at = (column: number, row: number, channel: Channel) => {
    const [x, y] = [column % tileSize, row % tileSize];
    const key = (row - y) * width + column - x;
    if (!tiles.has(key)) tiles.set(key, readTile(image, column - x, row - y));
    return (tiles.get(key)?.[4 * (y * tileSize + x) + channel] ?? 255) / 255;
  };
  return { width, height, flips: !(image.close && image.displayWidth === undefined), at };
}

const images = /* @__PURE__ */ new WeakMap<object, { version: number; image: Image; texels: Texels }>();

export function texelsOf(texture: Texture): Texels | undefined {
  const image = texture.image as Image | null | undefined;
  if (!image || texture.isRenderTargetTexture || "isCompressedTexture" in texture) return undefined;
  let known = images.get(texture.source);
  if ("data" in image) return dataTexels(texture, image);
  const { version } = texture.source;
  if (known?.version !== version || known.image !== image || !(known.texels.width > 0)) {
    known = { version, image, texels: imageTexels(image) };
    images.set(texture.source, known);
  }
  return known.texels;
}
