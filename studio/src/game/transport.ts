// The row under the game that pauses, rewinds and restarts it.

import type { State } from "../core/protocol";
import { Speaker } from "../paint/sound";
import { recall, remember } from "../project/settings";
import { h, setAttribute, setText } from "../ui/dom";
import { button } from "../ui/icons";
import type { LiveGame } from "./live";

function soundButton(game: LiveGame): HTMLElement[] {
  const speaker = new Speaker();
  const set = (isMuted: boolean) => {
    speaker.isMuted = isMuted;
    mute.hidden = isMuted;
    unmute.hidden = !isMuted;
  };
  const choose = (isMuted: boolean) => () => {
    set(isMuted);
    remember("muted", isMuted);
    (isMuted ? unmute : mute).focus();
  };
  const mute = button("Mute", choose(true), { icon: "sound", look: "bare" });
  const unmute = button("Unmute", choose(false), { icon: "muted", look: "bare" });
  set(recall("muted") === true);
  game.touched.on(() => speaker.isMuted || speaker.wake());
  game.sounded.on((sounds) => speaker.play(sounds));
  return [mute, unmute];
}

interface Wishes {
  search(goal: "hint" | "solve"): void;
  help(): void;
}

export function transport(game: LiveGame, wishes: Wishes): HTMLElement {
  const pause = button("Pause", () => game.act("pause"), { icon: "pause", look: "bare" });
  const resume = button("Play", () => game.act("resume"), { icon: "play", look: "bare" });
  const slider = h("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Rewind" });
  const tick = h("span.tick");
  const undo = button("Undo", () => game.act("undo"), { icon: "undo", look: "shy" });
  const hint = button("Hint", () => wishes.search("hint"), { icon: "bulb", look: "shy" });
  const solve = button("Solve", () => wishes.search("solve"), { icon: "flag", look: "shy" });
  const restart = button("Restart", () => game.act("restart"), { icon: "restart", look: "bare" });
  const rerun = button("Play the same moves again", () => game.act("rerun"), {
    icon: "repeat",
    look: "bare",
  });

  let isDragging = false;
  slider.addEventListener("pointerdown", () => {
    isDragging = true;
    game.pause();
  });
  addEventListener("pointerup", () => (isDragging = false));
  addEventListener("pointercancel", () => (isDragging = false));
  slider.addEventListener("input", () => game.send({ type: "seek", tick: slider.valueAsNumber }));

  game.changed.on((state: State) => {
    const hadFocus = document.activeElement === pause || document.activeElement === resume;
    setAttribute(pause, "hidden", !game.hasClock || state.isPaused);
    setAttribute(resume, "hidden", !game.hasClock || !state.isPaused);
    if (hadFocus) (state.isPaused ? resume : pause).focus();
    for (const turnBased of [undo, hint, solve]) setAttribute(turnBased, "hidden", game.hasClock);
    for (const live of [restart, rerun]) setAttribute(live, "hidden", state.isReplay);
    for (const search of [hint, solve]) setAttribute(search, "disabled", state.status !== "playing");
    setAttribute(undo, "aria-disabled", state.tick === 0);
    setAttribute(slider, "max", state.lastTick);
    if (!isDragging) slider.value = String(state.tick);
    setText(tick, `tick ${state.tick}`);
  });

  return h(
    "div.transport",
    { role: "group", "aria-label": "Time" },
    h(
      "div.timeline",
      {},
      [pause, resume],
      button("One tick back", () => game.act("back"), { icon: "back", look: "bare" }),
      button("One tick forward", () => game.act("forward"), { icon: "forward", look: "bare" }),
      [slider, tick],
    ),
    h(
      "div.actions",
      {},
      [undo, hint, solve, restart, rerun, soundButton(game)],
      button("How to play", wishes.help, { icon: "help", look: "bare" }),
    ),
  );
}
