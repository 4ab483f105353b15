// Fits a board into part of a canvas, and maps between the two. Lengths are in device pixels.

import type { Picture, Point, Stage } from "./picture.ts";

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

// These are in CSS pixels.
const LARGEST_CELL = 128;
/** A board with a cursor scrolls before its cells grow too small to point at. */
const SMALLEST_AIMED_CELL = 11;
const SMALLEST_STANDING_CELL = 22;
export const RULER = 16;

// And these in cells.
const LABEL_ROW = 0.42;
const HEX_ROW = 0.88;
const LAUNCHER_ROOM = 2.2;
const SKY = 1.1;

export class Lens {
  /** Where the board shows. */
  window: Rect = { x: 0, y: 0, width: 0, height: 0 };
  /** The board's top left corner, which is outside the window when it scrolls. */
  origin: Point = [0, 0];
  /** What a length of 1 takes, across and down. */
  readonly unit: Point;
  /** From one row to the next. */
  readonly rowPitch: number;
  readonly stage: Stage;

  constructor(stage: Stage, unit: Point, rowPitch: number) {
    this.stage = stage;
    this.unit = unit;
    this.rowPitch = rowPitch;
  }

  get hasCells(): boolean {
    return this.stage.layout !== "space";
  }

  get size(): Point {
    const { layout, width, height } = this.stage;
    const across = (width + (layout === "hex" && height > 1 ? 0.5 : 0)) * this.unit[0];
    return [across, (height - 1) * this.rowPitch + Math.max(this.rowPitch, this.unit[1])];
  }

  /** Puts the board in the middle of an area, or at its foot. */
  place(area: Rect, isAtFoot = false): this {
    const [width, height] = [Math.min(this.size[0], area.width), Math.min(this.size[1], area.height)];
    const x = Math.round(area.x + (area.width - width) / 2);
    const y = Math.round(area.y + (area.height - height) / (isAtFoot ? 1 : 2));
    this.window = { x, y, width, height };
    this.origin = [x, y];
    return this;
  }

  /** Scrolls from `scrolled` as little as keeps `focus` off the edges, and returns how far it has. */
  scroll(scrolled: Point, focus: Point): Point {
    const along = (from: number, at: number, pitch: number, shown: number, whole: number): number => {
      const margin = Math.min(2 * pitch, (shown - pitch) / 2);
      const wanted = Math.max(Math.min(from, at * pitch - margin), (at + 1) * pitch + margin - shown);
      return Math.round(Math.max(0, Math.min(wanted, whole - shown)));
    };
    const x = along(scrolled[0], focus[0], this.unit[0], this.window.width, this.size[0]);
    const y = along(scrolled[1], focus[1], this.rowPitch, this.window.height, this.size[1]);
    this.origin = [this.window.x - x, this.window.y - y];
    return [x, y];
  }

  /** How far right a row of a hexagonal grid sits, in cells. It blends between rows. */
  private shift(y: number): number {
    return this.stage.layout === "hex" ? 0.5 * (1 - Math.abs((((y % 2) + 2) % 2) - 1)) : 0;
  }

  /** The middle of a cell, or a point in open space. */
  x(x: number, y: number): number {
    return this.origin[0] + (x + this.shift(y) + (this.hasCells ? 0.5 : 0)) * this.unit[0];
  }

  y(y: number): number {
    return this.origin[1] + y * this.rowPitch + (this.hasCells ? this.unit[1] / 2 : 0);
  }

  cell(x: number, y: number): Rect {
    const [width, height] = this.unit;
    return { x: Math.round(this.x(x, y) - width / 2), y: Math.round(this.y(y) - height / 2), width, height };
  }

  /** The point of the board at a place on the canvas. The sky above a single row counts as that row. */
  point(left: number, top: number): { x: number; y: number } {
    if (!this.hasCells)
      return { x: (left - this.x(0, 0)) / this.unit[0], y: (top - this.y(0)) / this.rowPitch };
    const label = Math.max(0, this.rowPitch - this.unit[1]);
    const y = this.stage.height === 1 ? 0 : (top - this.y(0) - label / 2) / this.rowPitch;
    return { x: (left - this.x(0, y)) / this.unit[0], y };
  }

  /** The first and last columns and rows that show. */
  get visible(): { left: number; right: number; top: number; bottom: number } {
    const [x, y] = [this.window.x - this.origin[0], this.window.y - this.origin[1]];
    return {
      left: Math.max(0, Math.floor(x / this.unit[0]) - 1),
      right: Math.min(this.stage.width - 1, Math.floor((x + this.window.width) / this.unit[0])),
      top: Math.max(0, Math.floor(y / this.rowPitch) - 1),
      bottom: Math.min(this.stage.height - 1, Math.floor((y + this.window.height) / this.rowPitch)),
    };
  }
}

/** The largest drawing of the picture's board that fits an area. `density` is device pixels to a CSS pixel. */
export function fit(picture: Picture, area: Rect, density: number): Lens {
  const { stage, backdrop } = picture;
  if (stage.layout === "space") {
    const unit = Math.max(1e-9, Math.min(area.width / stage.width, area.height / stage.height));
    return new Lens(stage, [unit, unit], unit).place(area);
  }
  const stands = backdrop.ground !== null;
  const isFine = backdrop.art.backdrop !== undefined;
  const aspect = backdrop.cell && !isFine ? backdrop.cell[1] / backdrop.cell[0] : 1;
  const rowShare =
    stands || stage.labels.length > 0 ? 1 + LABEL_ROW : stage.layout === "hex" && isFine ? HEX_ROW : 1;
  const [across, down] = new Lens(stage, [1, aspect], aspect * rowShare).size;
  const ruler = backdrop.hasRuler ? RULER * density : 0;
  const side = stage.height > 1 ? ruler : 0;
  const room = { x: area.x + side, y: area.y, width: area.width - 2 * side, height: area.height - ruler };
  const launcher = picture.launcher ? LAUNCHER_ROOM : 0;
  const fitting = Math.min(room.width / (across + launcher), room.height / (down + (stands ? SKY : 0)));
  const smallest = stands ? SMALLEST_STANDING_CELL : picture.cursor ? SMALLEST_AIMED_CELL : 0;
  const isLarge = Math.max(stage.width, stage.height) > 32;
  const width = Math.floor(
    Math.max(1, isLarge ? smallest * density : 1, Math.min(fitting, LARGEST_CELL * density)),
  );
  const height = Math.max(1, Math.round(width * aspect));
  const left = Math.min(launcher * width, room.width / 3);
  const lens = new Lens(stage, [width, height], Math.round(height * rowShare));
  return lens.place({ ...room, x: room.x + left, width: room.width - left }, stands);
}
