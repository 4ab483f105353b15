// Text, plates and clipping, in the one style that the whole picture has.

import type { Rect } from "./lens.ts";

export const INK = "#f4f6fb";
export const ACCENT = "#ffd84a";
export const KEY = "#5fe0ea";
export const SHADOW = "#141426";
export const FIELD = "#1a1e2e";
export const PLATE = "#101222b8";

const FONT = 'ui-rounded, "Trebuchet MS", system-ui, sans-serif';

export function setFont(context: CanvasRenderingContext2D, height: number): void {
  context.font = `700 ${Math.max(1, Math.min(2000, height)).toFixed(1)}px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
}

/** Writes text around a point. With an outline it can be read on anything. */
export function write(
  context: CanvasRenderingContext2D,
  text: string,
  [x, y]: [number, number],
  height: number,
  color: string,
  { isOutlined = false, room }: { isOutlined?: boolean; room?: number } = {},
): void {
  setFont(context, height);
  const baseline = y + height * 0.05;
  if (isOutlined) {
    context.lineJoin = "round";
    context.lineWidth = height / 4;
    context.strokeStyle = SHADOW;
    context.strokeText(text, x, baseline, room);
  }
  context.fillStyle = color;
  context.fillText(text, x, baseline, room);
}

export function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function plate(
  context: CanvasRenderingContext2D,
  rect: Rect,
  corner: number,
  fill: string | null,
  edge?: { color: string; width: number },
): void {
  context.beginPath();
  context.roundRect(rect.x, rect.y, rect.width, rect.height, Math.max(0, corner));
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  if (edge) {
    context.strokeStyle = edge.color;
    context.lineWidth = edge.width;
    context.stroke();
  }
}

export function disc(
  context: CanvasRenderingContext2D,
  x: number,
  y: number,
  radius: number,
  color: string,
): void {
  context.beginPath();
  context.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

export function clipped(context: CanvasRenderingContext2D, rect: Rect, paint: () => void): void {
  context.save();
  context.beginPath();
  context.rect(rect.x, rect.y, rect.width, rect.height);
  context.clip();
  paint();
  context.restore();
}
