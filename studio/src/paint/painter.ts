// Paints the core's pictures on a canvas. It holds no rule of any game, and no clock.

import { blankCanvas, contextOf } from "./bitmaps.ts";
import { paintCursors, paintFlight, paintLauncher, paintSparks } from "./effects.ts";
import { costumeOf, type Easel, paintFigures, paintInCell, paintInSpace } from "./figures.ts";
import { fit, Lens, type Rect } from "./lens.ts";
import { ACCENT, clipped, grown, INK, PLATE, plate, setFont, write } from "./pen.ts";
import { type Backdrop, FIGURE_NUMBERS, type Look, type Picture, type Point, type Stage } from "./picture.ts";
import { paintRuler, paintScenery } from "./scenery.ts";

/** More figures than this are a crowd. */
const CROWD = 150;

// These are in CSS pixels.
const BAR = 34;
const MARGIN = 9;
const PANEL_TITLE = 24;
const NARROWEST_PANEL = 64;

export class Painter {
  private readonly canvas: HTMLCanvasElement;
  private readonly context: CanvasRenderingContext2D;
  private readonly hasBar: boolean;
  private readonly observer: ResizeObserver;
  private readonly calm = matchMedia("(prefers-reduced-motion: reduce)");
  private picture: Picture | null = null;
  private lens: Lens | null = null;
  private scrolled: Point = [0, 0];
  private density = 1;
  private scenery: { key: string; canvas: HTMLCanvasElement } | null = null;

  /** The canvas needs a size from CSS. Its `--stage` shows around a board that has no backdrop. */
  constructor(canvas: HTMLCanvasElement, { hasBar = true }: { hasBar?: boolean } = {}) {
    this.canvas = canvas;
    this.context = contextOf(canvas);
    this.hasBar = hasBar;
    canvas.style.background = "var(--stage, #10121c)";
    this.observer = new ResizeObserver(([entry]) => entry && this.resize(entry));
    try {
      this.observer.observe(canvas, { box: "device-pixel-content-box" });
    } catch {
      // Safari cannot watch device pixels.
      this.observer.observe(canvas);
    }
  }

  dispose(): void {
    this.observer.disconnect();
    this.picture = this.scenery = null;
  }

  /** The point of the board under the pointer. */
  pointAt(clientX: number, clientY: number): { x: number; y: number } | null {
    const box = this.canvas.getBoundingClientRect();
    if (!this.lens || box.width === 0 || box.height === 0) return null;
    const left = ((clientX - box.left) * this.canvas.width) / box.width;
    return this.lens.point(left, ((clientY - box.top) * this.canvas.height) / box.height);
  }

  /** Where a point of the board is in the window. */
  clientAt(x: number, y: number): { x: number; y: number } | null {
    if (!this.lens) return null;
    const box = this.canvas.getBoundingClientRect();
    return {
      x: box.left + (this.lens.x(x, y) * box.width) / this.canvas.width,
      y: box.top + (this.lens.y(y) * box.height) / this.canvas.height,
    };
  }

  private resize(entry: ResizeObserverEntry): void {
    const { width, height } = entry.contentRect;
    if (width === 0 || height === 0) return;
    this.density = devicePixelRatio;
    // An emulated screen reports device pixels that are not its own.
    const side = (exact: number | undefined, css: number): number =>
      exact !== undefined && Math.abs(exact - css * this.density) < 2
        ? exact
        : Math.round(css * this.density);
    this.canvas.width = side(entry.devicePixelContentBoxSize?.[0]?.inlineSize, width);
    this.canvas.height = side(entry.devicePixelContentBoxSize?.[0]?.blockSize, height);
    if (this.picture) this.paint(this.picture);
  }

  paint(picture: Picture): void {
    this.picture = picture;
    const { context, canvas, density } = this;
    const costumes = picture.looks.map((look) => costumeOf(look, picture.stage.layout === "space"));
    const easel: Easel = {
      context,
      picture,
      costumes,
      density,
      isCrowded: picture.stage.figures.length > CROWD * FIGURE_NUMBERS,
    };
    const backdrop = this.hasBar ? picture.backdrop : { ...picture.backdrop, hasRuler: false };
    const area = grown({ x: 0, y: 0, width: canvas.width, height: canvas.height }, -MARGIN * density);
    const top = this.hasBar ? (BAR - MARGIN / 2) * density : 0;
    area.y += top;
    area.height = Math.max(1, area.height - top);
    area.width = Math.max(1, area.width);
    const panelWidth = this.panelWidth(picture, fit(picture, area, density), area);
    const lens = fit({ ...picture, backdrop }, { ...area, width: area.width - panelWidth }, density);
    if (lens.hasCells) this.scrolled = lens.scroll(this.scrolled, picture.focus);
    this.lens = lens;

    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(this.sceneryFor(backdrop, lens), 0, 0);
    paintLauncher(easel, lens, picture);
    clipped(context, lens.window, () => paintFigures(easel, lens));
    paintCursors(easel, lens, picture);
    this.paintPanels(easel, lens, picture, panelWidth);
    if (!this.calm.matches) paintFlight(easel, lens, picture);
    paintSparks(easel, lens, picture.sparks, this.calm.matches);
    if (this.hasBar) this.paintBar(picture.bar);
  }

  private sceneryFor(backdrop: Backdrop, lens: Lens): HTMLCanvasElement {
    const { width, height } = this.canvas;
    const key = JSON.stringify([
      backdrop,
      lens.stage.layout,
      lens.window,
      lens.origin,
      lens.unit,
      lens.size,
      width,
      height,
    ]);
    if (this.scenery?.key !== key) {
      const context = blankCanvas(width, height);
      paintScenery(context, backdrop, lens, this.density);
      paintRuler(context, backdrop, lens, this.density);
      this.scenery = { key, canvas: context.canvas };
    }
    return this.scenery.canvas;
  }

  private panelWidth({ panels, looks }: Picture, lens: Lens, area: Rect): number {
    if (panels.length === 0) return 0;
    const textWidth = (look: number, at: number): number => {
      const form = at % FIGURE_NUMBERS === 0 ? looks[look]?.form : undefined;
      if (form?.sort !== "text") return 0;
      setFont(this.context, form.height * lens.unit[1]);
      return this.context.measureText(form.text).width;
    };
    const widthOf = ({ width, figures }: Stage): number =>
      figures.reduce((most, look, at) => Math.max(most, textWidth(look, at)), width * lens.unit[0]);
    const widest = Math.max(NARROWEST_PANEL * this.density, ...panels.map((panel) => widthOf(panel.stage)));
    return Math.min(widest + 4 * MARGIN * this.density, area.width / 3);
  }

  private paintPanels(easel: Easel, board: Lens, { panels }: Picture, column: number): void {
    const { context, density } = this;
    const [margin, title] = [MARGIN * density, PANEL_TITLE * density];
    const [x, width] = [board.window.x + board.window.width + 2 * margin, column - 2 * margin];
    let y = board.window.y;
    for (const panel of panels) {
      const scale = Math.max(1e-9, Math.min(1, (width - 2 * margin) / (panel.stage.width * board.unit[0])));
      const unit: Point = [board.unit[0] * scale, board.unit[1] * scale];
      const lens = new Lens(panel.stage, unit, unit[1]);
      const inside = { x, y: y + title, width, height: lens.size[1] + margin };
      plate(context, { x, y, width, height: title + inside.height }, margin, PLATE, {
        color: "#ffffff30",
        width: density,
      });
      write(context, panel.title, [x + width / 2, y + title / 2], 12 * density, ACCENT, { room: width });
      lens.place(inside).window = inside;
      clipped(context, inside, () => paintFigures(easel, lens));
      y += title + inside.height + margin;
    }
  }

  /** The items shrink until they fit in one row. */
  private paintBar(items: string[]): void {
    const { context, canvas, density } = this;
    const height = 13 * density;
    setFont(context, height);
    const widths = items.map((item) => context.measureText(item).width + height * 1.8);
    const total = widths.reduce((sum, width) => sum + width, 0);
    const scale = Math.min(1, (canvas.width - height / 2) / total);
    let x = (canvas.width - total * scale) / 2;
    for (const [index, item] of items.entries()) {
      const width = (widths[index] ?? 0) * scale;
      const chip = grown({ x, y: 3 * density, width, height: (BAR - 6) * density }, -2.5 * density);
      plate(context, chip, height, PLATE);
      write(context, item, [x + width / 2, (BAR / 2) * density], height * scale, INK);
      x += width;
    }
  }
}

/** Paints one look as large as a canvas, for a button. Without a size from CSS it is 32 pixels wide. */
export function paintIcon(canvas: HTMLCanvasElement, look: Look): void {
  const side = Math.round((canvas.clientWidth || 32) * devicePixelRatio);
  canvas.width = canvas.height = side;
  const backdrop = { background: null, ground: null, hasBorder: false, hasRuler: false, cell: null, art: {} };
  const easel = {
    context: contextOf(canvas),
    picture: { backdrop },
    costumes: [],
    density: devicePixelRatio,
  };
  const costume = costumeOf(look, true);
  if (look.shape) paintInSpace(easel, costume, [side / 2, side / 2], side / 2 / costume.reach);
  else paintInCell(easel, costume, [side / 2, side / 2], [side, side], false);
}
