// Paints what stands on a board: art, sprites, shapes, forms and glyphs.

import { bitmapsOf, blit, shade, type Tinted } from "./bitmaps.ts";
import type { Lens } from "./lens.ts";
import { disc, INK, plate, SHADOW, write } from "./pen.ts";
import { FIGURE_NUMBERS, type Form, type Look, type Picture, type Point } from "./picture.ts";

/** Below this many pixels a glyph cannot be read, and a patch of its colour stands for it. */
const SMALLEST_GLYPH = 7;

/** A look with what painting it needs, worked out once for a picture. */
export interface Costume {
  look: Look;
  layers: Tinted[];
  isFine: boolean;
  /** How far its shape reaches, in radii. */
  reach: number;
}

export function costumeOf(look: Look, inSpace: boolean): Costume {
  return {
    look,
    ...bitmapsOf(look, inSpace),
    reach: Math.max(1, ...(look.shape ?? []).flat().map(Math.abs)),
  };
}

/** What paints one picture. */
export interface Easel {
  context: CanvasRenderingContext2D;
  picture: Pick<Picture, "backdrop">;
  costumes: Costume[];
  density: number;
  /** A crowd is painted at whole pixels, which is several times quicker. */
  isCrowded?: boolean;
}

export function paintFigures(easel: Easel, lens: Lens): void {
  const { context, costumes } = easel;
  const { figures, labels } = lens.stage;
  const { window, unit } = lens;
  const stands = easel.picture.backdrop.ground !== null;
  const number = (at: number): number => figures[at] ?? 0;
  for (let at = 0; at < figures.length; at += FIGURE_NUMBERS) {
    const costume = costumes[number(at)];
    if (!costume) continue;
    const [x, y] = [lens.x(number(at + 1), number(at + 2)), lens.y(number(at + 2))];
    const { form } = costume.look;
    const isOutside =
      Math.abs(x - window.x - window.width / 2) > window.width / 2 + 2 * unit[0] ||
      Math.abs(y - window.y - window.height / 2) > window.height / 2 + 2 * unit[1];
    if (lens.hasCells && isOutside && !form) continue;
    const angle = number(at + 4);
    if (angle !== 0) {
      const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
      context.setTransform(cos, -sin, sin, cos, x - x * cos - y * sin, y + x * sin - y * cos);
    }
    if (form?.sort === "line") paintLine(easel, lens, costume.look, form, [number(at + 1), number(at + 2)]);
    else if (form) paintForm(easel, lens, costume, form, [x, y]);
    else if (lens.hasCells) paintInCell(easel, costume, [x, y], unit, stands);
    else paintInSpace(easel, costume, [x, y], number(at + 3) * unit[0]);
    if (angle !== 0) context.resetTransform();
  }
  for (const [figure, text] of labels) {
    const at = figure * FIGURE_NUMBERS;
    const look = costumes[number(at)]?.look;
    const height = lens.hasCells ? unit[1] * 0.27 : 13 * easel.density;
    const below = lens.hasCells
      ? unit[1] * 0.72
      : Math.max(number(at + 3) * unit[0], height / 2) + height * 0.7;
    const [x, y] = [lens.x(number(at + 1), number(at + 2)), lens.y(number(at + 2)) + below];
    if (height < 4 || x < -500 || x > context.canvas.width + 500 || y < 0 || y > context.canvas.height)
      continue;
    write(context, text, [x, y], height, look?.isMark ? look.color : INK, { isOutlined: !look?.isMark });
  }
}

/** Paints a look in a cell of this size. One that `stands` rests on the bottom. */
export function paintInCell(
  easel: Easel,
  costume: Costume,
  [x, y]: Point,
  [width, height]: Point,
  stands: boolean,
): void {
  const { context } = easel;
  const { look, layers } = costume;
  const { cell } = easel.picture.backdrop;
  const side = Math.min(width, height);
  const isSheathed = costume.isFine && layers.length > 0;
  if (look.background && !isSheathed) paintTile(context, [x, y], [width, height], look.background);
  for (const layer of layers) {
    const fitting = Math.min(width / layer.width, height / layer.height);
    const scale = costume.isFine || !cell ? fitting : Math.min(fitting, width / cell[0], height / cell[1]);
    const [across, down] = [Math.round(layer.width * scale), Math.round(layer.height * scale)];
    blit(
      context,
      layer,
      Math.round(x - across / 2),
      Math.round(stands ? y + height / 2 - down : y - down / 2),
      across,
      down,
    );
  }
  if (layers.length > 0) return;
  if (side < SMALLEST_GLYPH) {
    if (!look.background) paintTile(context, [x, y], [width, height], look.color);
  } else if (look.isMark || look.background) {
    write(context, look.glyph, [x, y], side * 0.6, look.color);
  } else {
    const token = { x: x - side * 0.44, y: y - side * 0.44, width: side * 0.88, height: side * 0.88 };
    plate(context, token, side * 0.22, look.color, { color: shade(look.color, -45), width: side / 16 });
    write(context, look.glyph, [x, y], side * 0.56, inkOn(look.color));
  }
}

function inkOn(color: string): string {
  const part = (at: number): number => Number.parseInt(color.slice(at, at + 2), 16);
  return part(1) * 3 + part(3) * 6 + part(5) > 1000 ? SHADOW : INK;
}

function paintTile(
  context: CanvasRenderingContext2D,
  [x, y]: Point,
  [width, height]: Point,
  color: string,
): void {
  const gap = width < 12 ? 0 : Math.round(width / 24);
  const [left, top] = [Math.round(x - width / 2), Math.round(y - height / 2)];
  context.fillStyle = color;
  context.fillRect(
    left,
    top,
    Math.max(1, Math.round(x + width / 2) - left - gap),
    Math.max(1, Math.round(y + height / 2) - top - gap),
  );
}

function paintWithin({ context, isCrowded }: Easel, layers: Tinted[], [x, y]: Point, side: number): void {
  for (const layer of layers) {
    const scale = side / Math.max(layer.width, layer.height);
    const [width, height] = [Math.round(layer.width * scale), Math.round(layer.height * scale)];
    const [left, top] = [x - width / 2, y - height / 2];
    blit(
      context,
      layer,
      isCrowded ? Math.round(left) : left,
      isCrowded ? Math.round(top) : top,
      width,
      height,
    );
  }
}

export function paintInSpace(easel: Easel, costume: Costume, [x, y]: Point, radius: number): void {
  const { context, density } = easel;
  const { look, layers } = costume;
  if (layers.length > 0) {
    paintWithin(easel, layers, [x, y], Math.max(2 * radius * costume.reach, 6 * density));
  } else if (look.shape) {
    const size = Math.max(radius, 2 * density);
    context.beginPath();
    for (const corner of look.shape) context.lineTo(x + corner[0] * size, y + corner[1] * size);
    context.closePath();
    context.fillStyle = context.strokeStyle = look.color;
    context.lineWidth = density;
    context.fill();
    context.stroke();
  } else if (radius <= 0 || (look.hasGlyph && radius < 2 * density)) {
    write(context, look.glyph, [x, y], 14 * density, look.color);
  } else {
    disc(context, x, y, Math.max(radius, 1.5 * density), look.color);
    if (look.hasGlyph && radius > SMALLEST_GLYPH * density)
      write(context, look.glyph, [x, y], radius * 1.2, inkOn(look.color));
  }
}

function paintLine(
  { context, density }: Easel,
  lens: Lens,
  look: Look,
  line: Form & { sort: "line" },
  [x, y]: Point,
): void {
  context.beginPath();
  for (const point of line.points) context.lineTo(lens.x(x + point[0], y + point[1]), lens.y(y + point[1]));
  context.lineCap = context.lineJoin = "round";
  context.lineWidth = Math.max(density, line.thickness * lens.unit[0]);
  context.strokeStyle = look.color;
  context.stroke();
}

function paintForm(
  easel: Easel,
  lens: Lens,
  costume: Costume,
  form: Exclude<Form, { sort: "line" }>,
  [x, y]: Point,
): void {
  const { context, density } = easel;
  const { look, layers } = costume;
  const [across, down] = lens.unit;
  if (form.sort === "text") {
    write(context, form.text, [x, y], form.height * down, look.color, {
      room: Math.max(1, lens.window.width),
    });
  } else if (form.sort === "tile") {
    paintTile(context, [x, y], [form.side * across, form.side * down], look.color);
  } else {
    const width = (form.sort === "box" ? form.width : 2 * form.radius) * across;
    const height = (form.sort === "box" ? form.height : 2 * form.radius) * down;
    if (width === 0 || height === 0) return;
    if (layers.length > 0 && (costume.isFine || !form.isHollow)) {
      for (const layer of layers) blit(context, layer, x - width / 2, y - height / 2, width, height);
      return;
    }
    context.beginPath();
    if (form.sort === "box") context.rect(x - width / 2, y - height / 2, width, height);
    else context.ellipse(x, y, width / 2, height / 2, 0, 0, 2 * Math.PI);
    context.fillStyle = context.strokeStyle = look.color;
    context.lineWidth = 2 * density;
    if (form.isHollow) context.stroke();
    else context.fill();
  }
}
