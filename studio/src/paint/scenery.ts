// Paints what lies behind the figures. It changes only with the board and the canvas.

import { artOf, blit, shade } from "./bitmaps.ts";
import { type Lens, RULER } from "./lens.ts";
import { clipped, FIELD, grown, INK, plate, write } from "./pen.ts";
import type { Backdrop } from "./picture.ts";

const SPACE = "#060710";
/** The share of a backdrop's height that is sky, in a game seen from the side. */
const HORIZON = 0.8;

export function paintScenery(
  context: CanvasRenderingContext2D,
  backdrop: Backdrop,
  lens: Lens,
  density: number,
): void {
  const { width, height } = context.canvas;
  const stands = backdrop.ground !== null && lens.hasCells;
  const art = artOf(backdrop.art.backdrop);
  const horizon = lens.window.y + lens.window.height - (lens.rowPitch - lens.unit[1]);
  if (art) {
    const sky = stands ? horizon / HORIZON : height;
    const scale = Math.max(width / art.width, sky / art.height);
    const top = stands ? horizon - art.height * scale * HORIZON : (height - art.height * scale) / 2;
    blit(context, art, (width - art.width * scale) / 2, top, art.width * scale, art.height * scale);
  } else if (stands) {
    const sky = context.createLinearGradient(0, 0, 0, horizon);
    sky.addColorStop(0, backdrop.background ?? FIELD);
    sky.addColorStop(1, shade(backdrop.background ?? FIELD, 35));
    context.fillStyle = sky;
    context.fillRect(0, 0, width, height);
  }
  if (stands) paintGround(context, backdrop, lens, horizon);
  else paintField(context, backdrop, lens, density, art !== undefined);
}

function paintGround(
  context: CanvasRenderingContext2D,
  backdrop: Backdrop,
  lens: Lens,
  horizon: number,
): void {
  const color = backdrop.ground ?? FIELD;
  const art = artOf(backdrop.art.ground);
  const [side, thickness] = [lens.unit[0], lens.rowPitch - lens.unit[1]];
  const strip = (left: number, right: number, top: number, bottom: number): void =>
    clipped(context, { x: left, y: top, width: right - left, height: bottom - top }, () => {
      context.fillStyle = shade(color, -25);
      context.fillRect(left, top, right - left, bottom - top);
      context.fillStyle = color;
      context.fillRect(left, top, right - left, thickness / 3);
      if (!art) return;
      const width = Math.max(side, Math.ceil(((bottom - top) * art.width) / art.height));
      for (let x = left; x < right; x += width)
        blit(context, art, x, top, width, (width * art.height) / art.width);
    });
  const { window, visible } = lens;
  for (let y = visible.top; y <= visible.bottom; y++) {
    const top = lens.cell(0, y).y + lens.unit[1];
    if (top > window.y && top < horizon) strip(window.x, window.x + window.width, top, top + thickness);
  }
  strip(0, context.canvas.width, horizon, context.canvas.height);
}

function paintField(
  context: CanvasRenderingContext2D,
  backdrop: Backdrop,
  lens: Lens,
  density: number,
  hasArt: boolean,
): void {
  const { window, visible } = lens;
  const color = backdrop.background ?? (lens.hasCells ? FIELD : SPACE);
  const [floor, border] = [artOf(backdrop.art.floor), artOf(backdrop.art.border)];
  // A border of art frames the backdrop, which then shows as it is.
  const opacity = !hasArt ? "" : border ? "00" : lens.hasCells ? "c8" : "70";
  const edge = border ? undefined : { color: hasArt ? "#ffffff38" : shade(color, 14), width: 2 * density };
  plate(context, grown(window, 3 * density), 7 * density, color + opacity, edge);
  if (!lens.hasCells) {
    context.fillStyle = backdrop.ground ?? "transparent";
    context.fillRect(window.x, window.y + window.height * 0.95, window.width, window.height * 0.05);
    return;
  }
  if (lens.unit[0] < 4) return;
  clipped(context, window, () => {
    for (let y = visible.top; y <= visible.bottom; y++) {
      for (let x = visible.left; x <= visible.right; x++) {
        const isEdge = x === 0 || y === 0 || x === lens.stage.width - 1 || y === lens.stage.height - 1;
        const isBorder = backdrop.hasBorder && isEdge;
        const [cell, art] = [lens.cell(x, y), isBorder ? border : floor];
        if (art) {
          blit(context, art, cell.x, cell.y, cell.width, cell.height);
        } else if (
          isBorder ||
          (lens.stage.layout === "grid" && (x + y) % 2 === 0 && !border && cell.width >= 10 * density)
        ) {
          context.fillStyle = !isBorder ? "#ffffff0a" : (x + y) % 2 === 0 ? "#8c92a040" : "#8c92a058";
          context.fillRect(cell.x, cell.y, cell.width, lens.rowPitch);
        }
      }
    }
  });
}

/** Numbers the columns and rows, and points to the sides where the board goes on. */
export function paintRuler(
  context: CanvasRenderingContext2D,
  backdrop: Backdrop,
  lens: Lens,
  density: number,
): void {
  if (!lens.hasCells) return;
  const { window, visible, origin, size } = lens;
  const [right, bottom, gap] = [window.x + window.width, window.y + window.height, RULER * density * 0.72];
  const say = (text: string, x: number, y: number, height = 10): void =>
    write(context, text, [x, y], height * density, INK, { isOutlined: true });
  const every = (pitch: number, room: number): number =>
    [1, 2, 5, 10].find((n) => n * pitch >= room * density) ?? 50;
  if (backdrop.hasRuler) {
    const step = every(lens.unit[0], 4 + 7 * String(visible.right).length);
    for (let x = Math.ceil(visible.left / step) * step; x <= visible.right; x += step) {
      if (lens.x(x, 0) > window.x && lens.x(x, 0) < right) say(String(x), lens.x(x, 0), bottom + gap);
    }
    const rows = every(lens.rowPitch, 12);
    for (
      let y = Math.ceil(visible.top / rows) * rows;
      y <= visible.bottom && lens.stage.height > 1;
      y += rows
    ) {
      if (lens.y(y) > window.y && lens.y(y) < bottom) say(String(y), window.x - gap, lens.y(y));
    }
  }
  const [middleX, middleY] = [window.x + window.width / 2, window.y + window.height / 2];
  if (origin[0] < window.x) say("‹", window.x + gap, middleY, 24);
  if (origin[0] + size[0] > right + 1) say("›", right - gap, middleY, 24);
  if (origin[1] < window.y) say("▴", middleX, window.y + gap, 18);
  if (origin[1] + size[1] > bottom + 1) say("▾", middleX, bottom - gap, 18);
}
