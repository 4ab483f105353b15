// Turns art and sprites into canvases, and keeps the ones in use.

import type { Art, Bitmap, Look } from "./picture.ts";

/** Pixels of finished canvases that are kept before all are dropped. */
const KEPT_PIXELS = 12_000_000;
const KEPT_CANVASES = 2000;
const LARGEST_COPY = 256;
const LARGEST_SIDE = 2048;

const arts = new Map<string, Art>();
const canvases = new Map<string, HTMLCanvasElement>();
let keptPixels = 0;

/** A bitmap in one colour. Equal keys mean equal pixels. */
export interface Tinted {
  key: string;
  bitmap: Bitmap;
  color: string;
  width: number;
  height: number;
  /** The canvases that this picture has used, which saves looking each up by its long key. */
  sizes: Map<number, HTMLCanvasElement>;
}

/** Keeps art from any core, for the pictures that name it. */
export function keepArt(added: readonly Art[]): void {
  for (const art of added) arts.set(art.id, art);
}

function tinted(name: string, bitmap: Bitmap, color: string): Tinted {
  const [width, height] = [bitmap.rows[0]?.length ?? 0, bitmap.rows.length];
  return { key: `${name} ${color}`, bitmap, color, width, height, sizes: new Map() };
}

export function artOf(id: string | undefined, color = "#f0f0f0"): Tinted | undefined {
  const art = id === undefined ? undefined : arts.get(id);
  return art && tinted(art.id, art, color);
}

/** A look's art from the back to the front, or else its sprite, unless a shape is drawn instead. */
export function bitmapsOf(look: Look, hasShapes: boolean): { layers: Tinted[]; isFine: boolean } {
  const layers = (look.art ?? []).flatMap((id) => artOf(id, look.color) ?? []);
  if (layers.length > 0 || !look.sprite || (hasShapes && look.shape)) return { layers, isFine: true };
  return { layers: [tinted(JSON.stringify(look.sprite), look.sprite, look.color)], isFine: false };
}

function channels(color: string): number[] {
  return [1, 3, 5, 7].map((at) => Number.parseInt(color.slice(at, at + 2) || "ff", 16));
}

/** As `Color::shade` in the core: from -100 for black to 100 for white. */
export function shade(color: string, percent: number): string {
  const share = percent / 100;
  const shaded = (part: number): number =>
    share >= 0 ? part + (255 - part) * share : (part / 255) ** (1 - 2 * share) * (1 + share) * 255;
  const hex = (part: number): string => Math.round(shaded(part)).toString(16).padStart(2, "0");
  return `#${channels(color).slice(0, 3).map(hex).join("")}`;
}

export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, width);
  canvas.height = Math.max(1, height);
  return contextOf(canvas);
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser gave no canvas to paint on.");
  return context;
}

function render(image: Tinted): HTMLCanvasElement {
  const context = blankCanvas(image.width, image.height);
  const inks = new Map<string, number[]>();
  for (const [symbol, ink] of Object.entries(image.bitmap.palette)) {
    inks.set(symbol, channels(typeof ink === "number" ? shade(image.color, ink) : ink));
  }
  const pixels = context.createImageData(context.canvas.width, context.canvas.height);
  for (const [y, row] of image.bitmap.rows.entries()) {
    for (let x = 0; x < image.width; x++) {
      pixels.data.set(inks.get(row.charAt(x)) ?? [], (y * image.width + x) * 4);
    }
  }
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

/** It is enlarged by a whole number and then shrunk smoothly, so its pixels are sharp and even at any size. */
function resize(image: Tinted, width: number, height: number): HTMLCanvasElement {
  const times = Math.ceil(Math.max(width / image.width, height / image.height));
  const isWhole = width === image.width * times && height === image.height * times;
  if (isWhole && times === 1) return render(image);
  const context = blankCanvas(width, height);
  const source = isWhole ? 1 : times;
  context.imageSmoothingEnabled = !isWhole;
  context.imageSmoothingQuality = times === 1 ? "high" : "low";
  context.drawImage(sized(image, image.width * source, image.height * source), 0, 0, width, height);
  return context.canvas;
}

function sized(image: Tinted, width: number, height: number): HTMLCanvasElement {
  const key = `${image.key} ${width} ${height}`;
  let canvas = canvases.get(key);
  if (!canvas) {
    canvas = resize(image, width, height);
    if (keptPixels > KEPT_PIXELS || canvases.size >= KEPT_CANVASES) {
      canvases.clear();
      keptPixels = 0;
    }
    keptPixels += width * height;
    canvases.set(key, canvas);
  }
  return canvas;
}

/** Paints a bitmap over a rectangle of device pixels. At whole numbers that is a plain copy, and quickest. */
export function blit(
  context: CanvasRenderingContext2D,
  image: Tinted,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  let [across, down] = [Math.max(1, Math.round(width)), Math.max(1, Math.round(height))];
  const longest = Math.max(across, down);
  if (longest > LARGEST_COPY) {
    // One canvas serves many sizes, so that something huge that grows does not make one in each frame.
    const times = Math.ceil(Math.min(longest, LARGEST_SIDE) / Math.max(image.width, image.height));
    [across, down] = [image.width * times, image.height * times];
  }
  const key = across * 4096 + down;
  const canvas = image.sizes.get(key) ?? sized(image, across, down);
  image.sizes.set(key, canvas);
  context.drawImage(canvas, x, y, width, height);
}
