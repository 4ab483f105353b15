// Paints a sprite or a grid level. The core reads the rows from the text, and words the edit that writes them back.

import type { Canvas, Edit } from "../core/protocol";
import { GRID_SIDE, SPRITE_SIDE } from "../limits";
import type { Studio } from "../studio";
import { Chore } from "../ui/busy";
import { fill, h, redraw, setAttribute } from "../ui/dom";
import { button } from "../ui/icons";
import { warn } from "../ui/notices";

type Cell = [x: number, y: number];

const MOVES: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Easel {
  readonly opener = button("Paint", () => this.setOpen(!this.isOpen), { icon: "brush", look: "shy" });
  private readonly picker = h("select", { "aria-label": "Picture" });
  private readonly palette = h("div.palette", { role: "group", "aria-label": "Brushes" });
  private readonly grid = h("div.pixels", { role: "grid", "aria-label": "Picture to paint" });
  private readonly sizer = h("div.sizer");
  readonly element = h(
    "section.easel",
    { "aria-label": "Painter", hidden: true },
    h("div.canvas", {}, this.grid),
    h("div.tools", {}, this.picker, this.palette, this.sizer),
  );
  private readonly reading = new Chore(() => this.read());
  private readonly writing = new Chore(() => this.write().catch(warn));
  private path: string | undefined;
  private canvases: Canvas[] = [];
  private rows: string[][] = [];
  /** The rows after each stroke that is not yet in the text. */
  private strokes: string[][] = [];
  private brush = "";
  private cursor: Cell = [0, 0];
  private stroke: { symbol: string; last: Cell } | undefined;
  private isOpen = false;

  constructor(
    private readonly studio: Studio,
    private readonly apply: (edit: Edit) => void,
    undo: () => void,
  ) {
    this.opener.hidden = true;
    const resize = (label: string, sign: string, dx: number, dy: number) =>
      h("button", { "aria-label": label, title: label, onclick: () => this.resize(dx, dy) }, sign);
    this.sizer.append(
      h("span", {}, "Width", resize("Narrower", "−", -1, 0), resize("Wider", "+", 1, 0)),
      h("span", {}, "Height", resize("Shorter", "−", 0, -1), resize("Taller", "+", 0, 1)),
      button("Undo the stroke", undo, { icon: "undo", look: "bare" }),
    );
    this.picker.addEventListener("change", () => this.load());
    this.grid.addEventListener("contextmenu", (event) => event.preventDefault());
    this.grid.addEventListener("pointerdown", (event) => this.press(event));
    this.grid.addEventListener("pointermove", (event) => this.drag(event));
    this.grid.addEventListener("lostpointercapture", () => this.lift());
    this.grid.addEventListener("keydown", (event) => this.key(event));
    this.grid.addEventListener("focusin", ({ target }) => {
      const placeOf = (node: Element | null) =>
        [...(node?.parentElement?.children ?? [])].indexOf(node as Element);
      if (target instanceof HTMLSpanElement) this.cursor = [placeOf(target), placeOf(target.parentElement)];
    });
    studio.settled.on(() => this.reading.request());
  }

  /** The project's file that the editor shows, if it shows one. */
  setFile(path: string | undefined): void {
    if (path === this.path) return;
    this.path = path;
    this.strokes = [];
    this.canvases = [];
    this.setOpen(false);
    this.reading.request();
  }

  private get canvas(): Canvas | undefined {
    return this.canvases[Math.max(0, this.picker.selectedIndex)];
  }

  private get blank(): string {
    const palette = this.canvas?.palette ?? [];
    return (palette.find(({ color }) => color === null) ?? palette[0])?.symbol ?? ".";
  }

  private get largest(): number {
    return this.canvas?.sort === "level" ? GRID_SIDE : SPRITE_SIDE;
  }

  private setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    this.element.hidden = !isOpen;
    setAttribute(this.opener, "aria-pressed", isOpen);
    if (isOpen) this.load();
  }

  private async read(): Promise<void> {
    const { path } = this;
    const file = this.studio.workspace.file(path);
    const game = this.studio.gameName;
    const canvases = path ? await this.studio.ask("canvases", { path, game }).catch(() => []) : [];
    const isOutOfDate = path !== this.path || file !== this.studio.workspace.file(path);
    if (isOutOfDate || this.stroke || this.strokes.length > 0) return;
    this.canvases = canvases;
    this.opener.hidden = canvases.length === 0 && !this.isOpen;
    const names = canvases.map(({ name }) => name);
    redraw(this.picker, names, () => names.map((name) => h("option", {}, name)));
    this.picker.hidden = names.length < 2;
    if (this.isOpen) this.load();
  }

  private load(): void {
    const { canvas } = this;
    const rows = canvas?.rows.map((row) => [...row]) ?? [];
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), 1);
    const fits = !!canvas && Math.max(width, rows.length) <= this.largest;
    this.palette.hidden = this.sizer.hidden = !fits;
    if (!fits) {
      const why = canvas
        ? `The painter takes at most ${this.largest} by ${this.largest}. Change this one as text.`
        : "There is nothing to paint until the file's mistakes are mended.";
      this.rows = [];
      redraw(this.grid, why, () => h("p.empty", {}, why));
      return;
    }
    this.rows = (rows.length ? rows : [[]]).map((row) =>
      Array.from({ length: width }, (_, x) => row[x] ?? this.blank),
    );
    if (!canvas.palette.some(({ symbol }) => symbol === this.brush)) {
      this.brush = canvas.palette.find(({ color }) => color)?.symbol ?? this.blank;
    }
    setAttribute(this.element, "data-sort", canvas.sort);
    setAttribute(this.grid, "data-hex", !!canvas.isHex);
    redraw(this.palette, canvas.palette, () =>
      canvas.palette.map(({ symbol, name: given }) => {
        const name = given || symbol;
        const onclick = () => {
          this.brush = symbol;
          this.draw();
        };
        const swatch = h("span.swatch");
        this.dress(swatch, symbol);
        return h(
          "button",
          { title: name, "aria-label": name, onclick },
          swatch,
          canvas.sort === "level" && name,
        );
      }),
    );
    this.draw();
  }

  private dress(element: HTMLElement, symbol: string): void {
    const paint = this.canvas?.palette.find((paint) => paint.symbol === symbol);
    const letter = !paint
      ? symbol
      : this.canvas?.sort === "level" && paint.color
        ? paint.glyph || paint.name.slice(0, 2)
        : "";
    element.style.backgroundColor = paint?.color ?? "";
    setAttribute(element, "data-clear", !paint?.color);
    setAttribute(element, "aria-label", paint?.name ?? symbol);
    if (element.textContent !== letter) fill(element, letter);
  }

  private draw(): void {
    const [width, height] = [this.rows[0]?.length ?? 0, this.rows.length];
    redraw(this.grid, [width, height], () =>
      this.rows.map((row) =>
        h(
          "div",
          { role: "row" },
          row.map(() => h("span", { role: "gridcell" })),
        ),
      ),
    );
    this.grid.style.cssText = `--columns: ${width}; --rows: ${height}`;
    this.cursor = [Math.min(this.cursor[0], width - 1), Math.min(this.cursor[1], height - 1)];
    this.rows.forEach((row, y) => {
      row.forEach((symbol, x) => {
        const cell = this.cell([x, y]);
        if (!cell) return;
        this.dress(cell, symbol);
        setAttribute(cell, "tabindex", x === this.cursor[0] && y === this.cursor[1] ? 0 : -1);
      });
    });
    this.canvas?.palette.forEach(({ symbol }, index) => {
      const swatch = this.palette.children[index];
      if (swatch) setAttribute(swatch, "aria-pressed", symbol === this.brush);
    });
  }

  private cell([x, y]: Cell): HTMLElement | undefined {
    return this.grid.children[y]?.children[x] as HTMLElement | undefined;
  }

  private cellAt({ clientX, clientY }: PointerEvent): Cell {
    const box = this.grid.getBoundingClientRect();
    const side = box.height / this.rows.length;
    const y = Math.floor((clientY - box.y) / side);
    return [Math.floor((clientX - box.x) / side - (this.canvas?.isHex && y % 2 ? 0.5 : 0)), y];
  }

  private put([x, y]: Cell, symbol: string): void {
    const row = this.rows[y];
    if (row?.[x] === undefined) return;
    row[x] = symbol;
    this.cursor = [x, y];
  }

  private press(event: PointerEvent): void {
    if (this.rows.length === 0 || this.stroke) return;
    this.grid.setPointerCapture(event.pointerId);
    this.stroke = { symbol: event.button === 2 ? this.blank : this.brush, last: this.cellAt(event) };
    this.drag(event);
  }

  private drag(event: PointerEvent): void {
    if (!this.stroke) return;
    // A quick hand skips cells between two events.
    const [[x0, y0], [x1, y1]] = [this.stroke.last, this.cellAt(event)];
    const length = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
    for (let step = 1; step <= length; step++) {
      const share = step / length;
      this.put([Math.round(x0 + (x1 - x0) * share), Math.round(y0 + (y1 - y0) * share)], this.stroke.symbol);
    }
    this.stroke.last = [x1, y1];
    this.draw();
  }

  private lift(): void {
    if (!this.stroke) return;
    this.stroke = undefined;
    this.commit();
  }

  private key(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (move) this.cursor = [Math.max(0, this.cursor[0] + move[0]), Math.max(0, this.cursor[1] + move[1])];
    else if ([" ", "Enter", "Backspace", "Delete"].includes(event.key)) {
      this.put(this.cursor, event.key === " " || event.key === "Enter" ? this.brush : this.blank);
      this.commit();
    } else return;
    event.preventDefault();
    this.draw();
    this.cell(this.cursor)?.focus();
  }

  private resize(dx: number, dy: number): void {
    const [width, height] = [(this.rows[0]?.length ?? 0) + dx, this.rows.length + dy];
    if (Math.min(width, height) < 1 || Math.max(width, height) > this.largest) return;
    const old = this.rows;
    this.rows = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => old[y]?.[x] ?? this.blank),
    );
    this.draw();
    this.commit();
  }

  private commit(): void {
    this.strokes.push(this.rows.map((row) => row.join("")));
    this.writing.request();
  }

  private async write(): Promise<void> {
    const { studio, path } = this;
    for (let rows = this.strokes[0]; rows && path && path === this.path; rows = this.strokes[0]) {
      const file = studio.workspace.file(path);
      const index = Math.max(0, this.picker.selectedIndex);
      try {
        const edit = await studio.ask("paint", { path, game: studio.gameName, index, rows });
        // If the text has changed meanwhile, the edit is worked out again.
        if (path !== this.path || file !== studio.workspace.file(path)) continue;
        this.strokes.shift();
        this.apply(edit);
      } catch (error) {
        this.strokes = [];
        this.reading.request();
        throw error;
      }
    }
  }
}
