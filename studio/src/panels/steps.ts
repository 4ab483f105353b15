// Goes through a past tick or a test line by line, with the variables, the calls and the board at each.

import type { Site, Traced, TraceStep } from "../core/protocol";
import type { Stage } from "../game/stage";
import type { Studio } from "../studio";
import { Chore } from "../ui/busy";
import { type Child, h, prose, redraw, setAttribute, setText } from "../ui/dom";
import { button } from "../ui/icons";
import { warn } from "../ui/notices";
import { Signal } from "../ui/signal";
import { siteLink } from "./problem";

export class StepsPanel {
  /** The line that is about to run. */
  readonly moved = new Signal<Site | undefined>();
  readonly element: HTMLElement;
  private readonly slider = h("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Step" });
  private readonly count = h("span.tick");
  private readonly withStock = h("input", { type: "checkbox" });
  private readonly starter = h("div.toolbar");
  private readonly mover = h("div.toolbar", { hidden: true });
  private readonly title = h("p.trace-title");
  private readonly detail = h("div.trace");
  private readonly showing = new Chore(() => this.showStep().catch(warn));
  private traced: Traced | undefined;
  private steps = 0;

  constructor(
    private readonly studio: Studio,
    private readonly stage: Stage,
  ) {
    const { game } = studio;
    const tick = h("input.number", { type: "number", min: 1, "aria-label": "Tick to step through" });
    const begin = button("Step through", () => this.trace(this.pastOrFailed(tick.valueAsNumber || 1)), {
      icon: "steps",
    });
    const move = (by: number) => () => this.moveTo(this.slider.valueAsNumber + by);
    this.starter.append(begin, h("label", {}, "tick", tick));
    this.mover.append(
      button("First line", move(-Infinity), { icon: "first", look: "bare" }),
      button("Previous line", move(-1), { icon: "back", look: "bare" }),
      button("Next line", move(1), { icon: "forward", look: "bare" }),
      button("Last line", move(Infinity), { icon: "last", look: "bare" }),
      this.slider,
      this.count,
      button("Done", () => this.end()),
    );
    const stock = h("label.faint", {}, this.withStock, "Stock scripts too");
    this.element = h(
      "div.steps",
      {},
      h("div.toolbar.top", {}, this.starter, this.mover, stock),
      this.title,
      this.detail,
    );
    this.slider.addEventListener("input", move(0));
    this.withStock.addEventListener("change", () => this.traced && this.trace(this.traced));

    let followed = -1;
    game.changed.on((state) => {
      const canStep = state.lastTick > 0 || state.failure !== null;
      const latest = Math.max(1, state.tick + (state.failure ? 1 : 0));
      setAttribute(begin, "disabled", !canStep);
      if (latest !== followed && document.activeElement !== tick) tick.value = String(latest);
      followed = latest;
    });
    game.touched.on((input) => (input.type === "action" && input.action === "pause") || this.end());
    game.started.on(() => this.end());
    studio.workspace.changed.on(() => this.end());
    this.say("Play a move, or rewind to one. Then go through it line by line, forwards and backwards.");
  }

  trace(traced: Traced): void {
    const { game } = this.studio;
    this.studio.wantsPanel.emit("Steps");
    game.pause();
    this.traced = traced;
    this.studio.attempt(async () => {
      const { title, steps, note } = await game.core.call("trace", {
        of: traced,
        withStock: this.withStock.checked,
      });
      if (this.traced !== traced) return;
      this.steps = steps;
      redraw(this.title, [title, note], () => [
        h("strong", {}, prose(title)),
        " ",
        note && h("span.faint", {}, prose(note)),
      ]);
      this.showMover(steps > 0);
      this.slider.max = String(steps - 1);
      if (steps > 0) this.moveTo(0);
      else this.say("Choose “Stock scripts too” to go through the game's own lines.");
    });
  }

  end(): void {
    if (!this.traced) return;
    this.traced = undefined;
    redraw(this.title, null, () => null);
    this.showMover(false);
    this.say("Choose a tick to go through, or a test under Tests.");
  }

  /** A failed step was undone, so it stands at the tick after the present one. */
  private pastOrFailed(tick: number): Traced {
    const { state } = this.studio.game;
    return state?.failure && tick === state.tick + 1 ? { failure: true } : { tick };
  }

  private showMover(isStepping: boolean): void {
    const hadFocus =
      this.element.contains(document.activeElement) && document.activeElement !== this.withStock;
    this.mover.hidden = !isStepping;
    this.starter.hidden = isStepping;
    if (hadFocus) (isStepping ? this.slider : this.starter.querySelector("button"))?.focus();
    if (isStepping) return;
    this.stage.lend(undefined);
    this.moved.emit(undefined);
  }

  private say(text: string): void {
    redraw(this.detail, text, () => h("p.empty", {}, text));
  }

  private moveTo(index: number): void {
    this.slider.value = String(Math.max(0, Math.min(this.steps - 1, index)));
    this.showing.request();
  }

  private async showStep(): Promise<void> {
    const { traced } = this;
    const index = this.slider.valueAsNumber;
    if (!traced) return;
    const step = await this.studio.game.core.call("traceStep", { index });
    if (traced !== this.traced) return;
    setText(this.count, `${step.isEnd ? "the end, " : ""}${index + 1} of ${this.steps}`);
    this.stage.lend(step.picture);
    this.moved.emit(step.site);
    redraw(this.detail, [step.calls, step.printed], () => this.describe(step));
  }

  private describe({ calls, printed }: TraceStep): Child {
    const frames = calls.toReversed().map(({ name, site, variables }) =>
      h(
        "div.call",
        {},
        h("p", {}, h("strong", {}, name), " ", siteLink(this.studio, site)),
        h(
          "dl",
          {},
          variables.map(({ name, value }) => [h("dt", {}, name), h("dd", {}, value)]),
        ),
      ),
    );
    return [
      frames,
      printed.length > 0 && h("div.call", {}, h("strong", {}, "Printed"), h("pre", {}, printed.join("\n"))),
    ];
  }
}
