import { h } from "./dom";

const [LEAST, MOST, KEY_STEP] = [20, 85, 3];

/** A bar between two panes. It sets `--split` on its parent: the share of the first pane, in percent. */
export function splitter(label: string, axis: "x" | "y", start: number): HTMLElement {
  const bar = h(`div.splitter.${axis}`, {
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": axis === "x" ? "vertical" : "horizontal",
    "aria-valuenow": start,
  });
  let share = start;
  const move = (to: number) => {
    share = Math.min(MOST, Math.max(LEAST, to));
    bar.parentElement?.style.setProperty("--split", `${share}%`);
    bar.setAttribute("aria-valuenow", String(Math.round(share)));
  };
  bar.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    bar.setPointerCapture(event.pointerId);
  });
  bar.addEventListener("pointermove", (event) => {
    const box = bar.parentElement?.getBoundingClientRect();
    if (!box || !bar.hasPointerCapture(event.pointerId)) return;
    move(100 * (axis === "x" ? (event.clientX - box.x) / box.width : (event.clientY - box.y) / box.height));
  });
  bar.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    move(share + way * KEY_STEP);
  });
  return bar;
}
