// Every hook, setting and function, with this game's own first.

import type { ReferenceSection } from "../core/protocol";
import type { Studio } from "../studio";
import { Chore } from "../ui/busy";
import { h, prose, redraw } from "../ui/dom";
import { warn } from "../ui/notices";

export class ReferencePanel {
  private readonly query = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the reference",
  });
  private readonly list = h("div.entries");
  readonly element = h("div.reference", {}, h("div.toolbar.top", {}, this.query), this.list);
  private readonly loading = new Chore(() => this.load().catch(warn));
  private sections: ReferenceSection[] = [];
  private isShown = false;

  constructor(private readonly studio: Studio) {
    this.query.addEventListener("input", () => this.show());
    studio.settled.on(() => this.isShown && this.loading.request());
  }

  setShown(isShown: boolean): void {
    this.isShown = isShown;
    if (isShown) this.loading.request();
  }

  private async load(): Promise<void> {
    const game = this.studio.gameName;
    const sections = await this.studio.ask("reference", { game });
    this.sections = [game, null].flatMap((owner) => sections.filter((section) => section.game === owner));
    this.show();
  }

  private show(): void {
    const words = this.query.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word));
    const found = this.sections
      .map((section) => ({
        ...section,
        entries: section.entries.filter(({ usage, doc }) => matches(`${usage} ${doc}`)),
      }))
      .filter(({ entries }) => entries.length > 0);
    redraw(this.list, [found, words.length > 0], () => [
      found.length === 0 && h("p.empty", {}, "Nothing in the reference has those words."),
      found.map(({ title, intro, entries }) => [
        h("h3", {}, title),
        intro && words.length === 0 && h("p.faint", {}, prose(intro)),
        h(
          "dl",
          {},
          entries.map(({ usage, doc }) => [h("dt", {}, usage), h("dd", {}, prose(doc))]),
        ),
      ]),
    ]);
  }
}
