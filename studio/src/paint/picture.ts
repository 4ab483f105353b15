// What the core gives to be painted and played. `src/picture/json.rs` is the other side.
//
// Places are in board coordinates: on a grid a cell's middle is a whole number. Colours are CSS.

export type Point = [x: number, y: number];

/** Pixels. Each character of a row is a key of `palette`, and any other is clear. */
export interface Bitmap {
  rows: string[];
  /** A number is a shade of the look's colour, from -100 for black to 100 for white. */
  palette: Record<string, string | number>;
}

/** A picture from an art file. It is sent once, and its id follows from its pixels. */
export interface Art extends Bitmap {
  id: string;
}

export type Form =
  | { sort: "box"; width: number; height: number; isHollow: boolean }
  | { sort: "disc"; radius: number; isHollow: boolean }
  | { sort: "tile"; side: number }
  | { sort: "line"; points: Point[]; thickness: number }
  | { sort: "text"; text: string; height: number };

export interface Look {
  color: string;
  glyph: string;
  /** Whether a script chose the glyph. */
  hasGlyph: boolean;
  isMark: boolean;
  background?: string;
  /** Ids of art, from the back to the front. It is painted in place of a sprite, shape or glyph. */
  art?: string[];
  sprite?: Bitmap;
  /** Corners in radii, pointing right. */
  shape?: Point[];
  form?: Form;
}

/** The numbers of one figure: its place in `looks`, x, y, radius, and degrees counter-clockwise. */
export const FIGURE_NUMBERS = 5;

/** A board and what stands on it. */
export interface Stage {
  layout: "grid" | "hex" | "space";
  width: number;
  height: number;
  /** From the back to the front. */
  figures: number[];
  labels: [figure: number, text: string][];
}

export interface Backdrop {
  background: string | null;
  ground: string | null;
  hasBorder: boolean;
  hasRuler: boolean;
  /** The pixels across and down a cell, for sprites. */
  cell: Point | null;
  /** Ids of art: behind everything, and under each cell, on each outermost cell and along the ground. */
  art: { backdrop?: string; floor?: string; border?: string; ground?: string };
}

/** A burst, or with text a floating label. `share` runs from 0 to 1 over its life. */
export interface Spark {
  x: number;
  y: number;
  color: string;
  text: string | null;
  share: number;
}

export interface Picture {
  stage: Stage;
  backdrop: Backdrop;
  looks: Look[];
  /** Small boards beside the stage. */
  panels: { title: string; stage: Stage }[];
  /** With one point in its path it is lobbed there from the launcher. */
  flight: { look: number; path: Point[]; share: number } | null;
  sparks: Spark[];
  /** Where lobs start, and what waits there. Both are places in `looks`. */
  launcher: { look: number; holds: number | null } | null;
  cursor: Point | null;
  picked: Point | null;
  /** What a board that is too large to show whole keeps in view. */
  focus: Point;
  /** The figure whose history is open. */
  inspected: number | null;
  /** The top bar: the score and the game's own items. */
  bar: string[];
  /** For each choice of the menu, its place in `looks`. */
  menu: (number | null)[];
}

export interface Note {
  voice: "square" | "sine" | "triangle" | "saw" | "noise";
  /** The pitch slides from one to the other, in hertz. 0 is a rest. */
  from: number;
  to: number;
  seconds: number;
}

/** Notes that play one after another. */
export type Sound = Note[];
