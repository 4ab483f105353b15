// Paints what comes and goes over the figures: cursors, flights, bursts and floating text.

import { shade } from "./bitmaps.ts";
import { type Easel, paintInCell, paintInSpace } from "./figures.ts";
import type { Lens } from "./lens.ts";
import { ACCENT, disc, grown, KEY, plate, SHADOW, setFont, write } from "./pen.ts";
import { FIGURE_NUMBERS, type Picture, type Point, type Spark } from "./picture.ts";

/** The share of a spark's life for which a burst shows. */
const BURST_SHARE = 0.5;
const BURST_RAYS = 10;
const TRAIL_PUFFS = 16;
/** The height of a launcher, in cells. */
const LAUNCHER_SIZE = 1.5;

export function paintCursors({ context, density }: Easel, lens: Lens, picture: Picture): void {
  const thickness = Math.max(1.5 * density, lens.unit[0] / 20);
  for (const [place, color] of [
    [picture.picked, KEY],
    [picture.cursor, ACCENT],
  ] as const) {
    if (!place || !lens.hasCells) continue;
    const cell = lens.cell(...place);
    if (picture.backdrop.ground !== null && lens.stage.height === 1) {
      const [x, y, size] = [cell.x + cell.width / 2, cell.y - cell.width * 0.06, cell.width * 0.16];
      context.beginPath();
      for (const [across, up] of [
        [0, 0],
        [-1, 1.3],
        [1, 1.3],
      ] as const)
        context.lineTo(x + across * size, y - up * size);
      context.closePath();
      context.lineJoin = "round";
      context.lineWidth = 2 * thickness;
      context.strokeStyle = SHADOW;
      context.stroke();
      context.fillStyle = color;
      context.fill();
    } else {
      plate(context, grown(cell, -thickness / 2), cell.width / 6, `${color}22`, { color, width: thickness });
    }
  }
  if (picture.inspected !== null) {
    const [, x = 0, y = 0, radius = 0] = lens.stage.figures.slice(picture.inspected * FIGURE_NUMBERS);
    const reach = lens.hasCells ? lens.unit[0] * 0.6 : radius * lens.unit[0] + 6 * density;
    const middle = { x: lens.x(x, y), y: lens.y(y), width: 0, height: 0 };
    plate(context, grown(middle, reach), reach, null, { color: KEY, width: 2.5 * density });
  }
}

function cellSize(lens: Lens, density: number): number {
  return lens.hasCells ? lens.unit[0] : 32 * density;
}

/** Where a lob starts: over the ground, left of the board. */
function launchPoint(lens: Lens, density: number): Point {
  const side = cellSize(lens, density);
  const foot = lens.window.y + lens.window.height - Math.max(0, lens.rowPitch - lens.unit[1]);
  return [Math.max(side * 0.8, lens.window.x - side * 1.5), foot - side * (LAUNCHER_SIZE - 0.2)];
}

function paintFlier(easel: Easel, lens: Lens, look: number, at: Point): void {
  const costume = easel.costumes[look];
  if (costume && lens.hasCells) paintInCell(easel, costume, at, lens.unit, false);
  else if (costume) paintInSpace(easel, costume, at, 10 * easel.density);
}

export function paintLauncher(easel: Easel, lens: Lens, { launcher }: Picture): void {
  const stand = launcher && easel.costumes[launcher.look];
  if (!launcher || !stand) return;
  const [x, y] = launchPoint(lens, easel.density);
  const side = lens.unit[0];
  if (stand.layers.length > 0) {
    const size = side * LAUNCHER_SIZE;
    paintInCell(easel, stand, [x, y + size / 2 - side * 0.2], [size, size], true);
  } else {
    plate(
      easel.context,
      { x: x - side / 14, y, width: side / 7, height: side * (LAUNCHER_SIZE - 0.2) },
      0,
      stand.look.color,
    );
  }
  if (launcher.holds !== null) paintFlier(easel, lens, launcher.holds, [x, y - side * 0.1]);
}

export function paintFlight(easel: Easel, lens: Lens, { flight, backdrop }: Picture): void {
  if (!flight) return;
  const isLob = flight.path.length === 1;
  const points = flight.path.map(([x, y]): Point => [lens.x(x, y), lens.y(y)]);
  if (isLob) points.unshift(launchPoint(lens, easel.density));
  const legs = points.slice(1).map((to, index) => {
    const from = points[index] ?? to;
    return { from, to, length: Math.hypot(to[0] - from[0], to[1] - from[1]) + 1e-9 };
  });
  const total = legs.reduce((sum, leg) => sum + leg.length, 0);
  const side = cellSize(lens, easel.density);
  const position = (share: number): Point => {
    let left = share * total;
    for (const { from, to, length } of legs) {
      const along = left / length;
      left -= length;
      if (along > 1) continue;
      const height = Math.min(length * 0.3 + side / 2, Math.max(0, (from[1] + to[1]) / 2 - side));
      const rise = isLob || backdrop.ground !== null ? height * 4 * along * (1 - along) : 0;
      return [from[0] + (to[0] - from[0]) * along, from[1] + (to[1] - from[1]) * along - rise];
    }
    return points.at(-1) ?? [0, 0];
  };
  for (let puff = 1; isLob && puff < flight.share * TRAIL_PUFFS; puff++) {
    disc(easel.context, ...position(puff / TRAIL_PUFFS), side * (puff % 2 === 0 ? 0.06 : 0.04), "#ffffffd0");
  }
  paintFlier(easel, lens, flight.look, position(flight.share));
}

function paintBurst(context: CanvasRenderingContext2D, spark: Spark, [x, y]: Point, side: number): void {
  const share = spark.share / BURST_SHARE;
  const out = 1 - (1 - share) ** 3;
  if (share < 0.4) {
    const radius = side * (0.15 + 0.5 * out);
    const edge = { color: shade(spark.color, 70), width: side * 0.6 * (0.4 - share) };
    plate(context, grown({ x, y, width: 0, height: 0 }, radius), radius, null, edge);
  }
  const colors = [spark.color, shade(spark.color, 60)];
  for (let ray = 0; ray < BURST_RAYS; ray++) {
    const angle = (ray * 2 * Math.PI) / BURST_RAYS + spark.x * 1.7 + spark.y;
    const reach = side * (0.2 + out * (ray % 2 === 0 ? 0.8 : 0.5));
    const size = Math.ceil(side * 0.17 * (1 - share));
    context.fillStyle = colors[ray % 2] ?? spark.color;
    const top = y + Math.sin(angle) * reach + side * 0.4 * share ** 2;
    context.fillRect(
      Math.round(x + Math.cos(angle) * reach - size / 2),
      Math.round(top - size / 2),
      size,
      size,
    );
  }
}

/** When it `isCalm` there are no bursts, and text holds still. */
export function paintSparks({ context, density }: Easel, lens: Lens, sparks: Spark[], isCalm: boolean): void {
  const side = cellSize(lens, density);
  for (const spark of sparks) {
    if (spark.text !== null || isCalm || spark.share >= BURST_SHARE) continue;
    paintBurst(context, spark, [lens.x(spark.x, spark.y), lens.y(spark.y)], side);
  }
  for (const { x, y, text, color, share } of sparks) {
    if (text === null) continue;
    const height = Math.max(15 * density, Math.min(side * 0.45, 28 * density));
    const lift = (lens.stage.height === 1 ? side : 0) + (isCalm ? 0 : side * 0.6 * (1 - (1 - share) ** 2));
    const room = context.canvas.width;
    setFont(context, height);
    const half = Math.min(context.measureText(text).width + height / 2, room) / 2;
    const middle = Math.max(half, Math.min(lens.x(x, y), room - half));
    if (Math.abs(middle - lens.x(x, y)) > half + side) continue;
    context.globalAlpha = Math.min(1, 4 * (1 - share));
    write(context, text, [middle, Math.max(height, lens.y(y) - lift)], height, color, {
      isOutlined: true,
      room,
    });
    context.globalAlpha = 1;
  }
}
