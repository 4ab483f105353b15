// An entity's history: each change, with the line that made it.

import type { History } from "../core/protocol";
import type { Stage } from "../game/stage";
import type { Studio } from "../studio";
import { Chore } from "../ui/busy";
import { counted, h, redraw, setAttribute } from "../ui/dom";
import { button } from "../ui/icons";
import { warn } from "../ui/notices";
import { siteLink } from "./problem";

/** The list offers this many of the newest entities. A click on the board reaches any. */
const MOST_LISTED = 2000;

export class WhyPanel {
  private readonly cast = h("select", { "aria-label": "Entity" });
  private readonly story = h("div.history");
  readonly element: HTMLElement;
  private readonly refreshing = new Chore(() => this.refresh().catch(warn));
  private subject: { id: number } | { x: number; y: number } | undefined;
  private isShown = false;

  constructor(
    private readonly studio: Studio,
    private readonly stage: Stage,
  ) {
    const pick = button("Pick on the board", () => stage.setPicking(!stage.isPicking), { icon: "search" });
    this.element = h("div.why", {}, h("div.toolbar", {}, pick, this.cast), this.story);
    stage.pickingChanged.on((isPicking) => setAttribute(pick, "aria-pressed", isPicking));
    stage.picked.on((point) => {
      studio.wantsPanel.emit("Why");
      this.ask(point);
    });
    this.cast.addEventListener("change", () =>
      this.ask(this.cast.value ? { id: Number(this.cast.value) } : undefined),
    );
    studio.game.started.on(() => this.ask(undefined));
    studio.game.changed.on(() => this.isShown && !studio.game.isTicking && this.refreshing.request());
  }

  setShown(isShown: boolean): void {
    this.isShown = isShown;
    this.stage.setPicking(isShown);
    if (isShown) this.refreshing.request();
    else if (this.subject)
      this.studio.attempt(() => this.studio.game.core.call("why", {}).then(() => this.studio.game.wake()));
  }

  private ask(subject: typeof this.subject): void {
    this.subject = subject;
    if (this.isShown) this.refreshing.request();
  }

  private async refresh(): Promise<void> {
    const { game } = this.studio;
    if (!game.state) return;
    const { subject } = this;
    const cast = (await game.core.call("cast", {})).slice(-MOST_LISTED);
    const history = subject ? await game.core.call("why", subject) : null;
    if (subject !== this.subject) return;
    this.subject = history ? { id: history.id } : undefined;
    redraw(this.cast, cast, () => [
      h("option", { value: "" }, `or choose from ${counted(cast.length, "thing")}…`),
      cast.map(({ id, text }) => h("option", { value: id }, text)),
    ]);
    this.cast.value = history ? String(history.id) : "";
    const nothing = subject
      ? "Nothing is there."
      : "Click something on the board to see what changed it, and which line did.";
    const isNew = redraw(this.story, history ?? nothing, () =>
      history ? this.tell(history) : h("p.empty", {}, nothing),
    );
    // The board marks the entity.
    if (isNew) game.wake();
  }

  private tell({ heading, fields, changes }: History): HTMLElement[] {
    const { studio } = this;
    const rows = changes.map(({ tick, when, what, cause, site }) =>
      h(
        "tr",
        {},
        h(
          "td",
          {},
          button(when, () => studio.game.send({ type: "seek", tick }), {
            look: "link",
            title: "Rewind to it",
          }),
        ),
        h("td.what", {}, what),
        h("td", {}, site && siteLink(studio, site)),
        h("td.faint", {}, cause),
      ),
    );
    return [h("p", {}, h("strong", {}, heading), " ", h("span.faint", {}, fields)), h("table", {}, rows)];
  }
}
