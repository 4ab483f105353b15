// Turns keys, the mouse and touches on the board into the core's inputs.

import type { Input } from "../core/protocol";
import type { Painter } from "../paint/painter";
import type { LiveGame } from "./live";

const LONG_PRESS_MS = 450;
const DRAG_PIXELS = 10;

/** Tab is left out, so that it always leaves the board. */
const KEY_NAMES: Record<string, string> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Enter: "enter",
  Backspace: "backspace",
  Escape: "escape",
  " ": "space",
};

type Pointer = Extract<Input, { type: "pointer" }>;

/** `pageKey` is offered each key that the game does not claim, and says whether it took it. */
export function listenToKeys(board: HTMLElement, game: LiveGame, pageKey: (key: string) => boolean): void {
  /** By physical key, since Shift may change a key's name while it is down. */
  const down = new Map<string, string>();
  board.addEventListener("keydown", (event) => {
    const key = KEY_NAMES[event.key] ?? ([...event.key].length === 1 ? event.key : undefined);
    if (!key || event.metaKey || event.ctrlKey !== event.altKey) return;
    event.preventDefault();
    const control = game.state?.controls.find(({ keys }) => keys.includes(key.toLowerCase()));
    if (!control && pageKey(key)) return;
    if (event.repeat && control?.isHeld && game.isTicking) return;
    down.set(event.code, key);
    game.send({ type: "key", key, isDown: true });
  });
  board.addEventListener("keyup", (event) => {
    const key = down.get(event.code);
    down.delete(event.code);
    if (key) game.send({ type: "key", key, isDown: false });
  });
  board.addEventListener("blur", () => {
    down.clear();
    game.send({ type: "blur" });
  });
}

/** `pick` is offered each press first, and says whether it took it. */
export function listenToPointer(
  board: HTMLElement,
  painter: Painter,
  game: LiveGame,
  pick: (point: { x: number; y: number }, event: PointerEvent) => boolean,
): void {
  let held: Pointer["button"] | undefined;
  /** A touch that will be a tap when it ends, or the right button if it lasts. */
  let touch: { start: PointerEvent; timer: number } | undefined;
  let last = { x: 0, y: 0 };

  const send = (phase: Pointer["phase"], button: Pointer["button"], event: PointerEvent) => {
    const point = painter.pointAt(event.clientX, event.clientY);
    last = point ?? last;
    if (point || phase === "up") game.send({ type: "pointer", phase, button, ...last });
  };
  const click = (button: Pointer["button"], event: PointerEvent) => {
    send("down", button, event);
    send("up", button, event);
  };

  board.addEventListener("contextmenu", (event) => event.preventDefault());
  board.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    board.focus({ preventScroll: true });
    const point = painter.pointAt(event.clientX, event.clientY);
    if (!point || !event.isPrimary || pick(point, event)) return;
    board.setPointerCapture(event.pointerId);
    send("move", "left", event);
    const usesRight = game.state?.controls.some(({ button, isHeld }) => button === "right" && !isHeld);
    if (event.pointerType === "touch" && usesRight) {
      const timer = setTimeout(() => {
        touch = undefined;
        click("right", event);
      }, LONG_PRESS_MS);
      touch = { start: event, timer };
    } else {
      held = (["left", "middle", "right"] as const)[event.button] ?? "left";
      send("down", held, event);
    }
  });
  board.addEventListener("pointermove", (event) => {
    // A mouse that only crosses the board on its way elsewhere must not steer.
    if (!event.isPrimary || document.activeElement !== board) return;
    if (touch && Math.hypot(event.x - touch.start.x, event.y - touch.start.y) > DRAG_PIXELS)
      clearTimeout(touch.timer);
    send("move", held ?? "left", event);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    board.addEventListener(type, (event) => {
      if (!event.isPrimary) return;
      clearTimeout(touch?.timer);
      if (touch && type === "pointerup") click("left", event);
      if (held) send("up", held, event);
      [touch, held] = [undefined, undefined];
    });
  }
}
