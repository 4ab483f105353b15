import { h, setAttribute, setText } from "./dom";
import { Signal } from "./signal";

/** Lets the arrow keys, Home and End move along a row of tabs. */
export function arrowKeys(list: HTMLElement): void {
  list.addEventListener("keydown", (event) => {
    const tabs = [...list.querySelectorAll<HTMLElement>("[role=tab]:not([hidden])")];
    const at = tabs.indexOf(event.target as HTMLElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (at < 0 || to === undefined) return;
    event.preventDefault();
    const tab = tabs.at(to % tabs.length);
    tab?.click();
    tab?.focus();
  });
}

export function markSelected(tab: Element, selected: boolean): void {
  setAttribute(tab, "aria-selected", selected);
  setAttribute(tab, "tabindex", selected ? 0 : -1);
}

/** A row of tabs, each with a panel and a badge. */
export class Tabs<Name extends string> {
  readonly list: HTMLElement;
  readonly panels: HTMLElement[] = [];
  readonly changed = new Signal<Name>();
  current: Name | undefined;
  private readonly parts = new Map<Name, { tab: HTMLElement; badge: HTMLElement; panel: HTMLElement }>();

  constructor(label: string, contents: Record<Name, HTMLElement>) {
    this.list = h("div.tabs", { role: "tablist", "aria-label": label });
    arrowKeys(this.list);
    for (const [name, content] of Object.entries(contents) as [Name, HTMLElement][]) {
      const badge = h("span.badge");
      const tab = h("button", { role: "tab", onclick: () => this.show(name) }, name, " ", badge);
      const panel = h("div.panel", { role: "tabpanel", "aria-label": name, tabindex: 0 }, content);
      this.parts.set(name, { tab, badge, panel });
      this.list.append(tab);
      this.panels.push(panel);
    }
    this.show(Object.keys(contents)[0] as Name);
  }

  show(wanted: Name): void {
    if (this.current === wanted) return;
    this.current = wanted;
    for (const [name, { tab, panel }] of this.parts) {
      markSelected(tab, name === wanted);
      panel.hidden = name !== wanted;
    }
    this.changed.emit(wanted);
  }

  offer(name: Name, offered: boolean): void {
    const part = this.parts.get(name);
    if (part) part.tab.hidden = !offered;
  }

  badge(name: Name, text: string, tone: "good" | "bad" | "wary" | "plain" = "plain"): void {
    const part = this.parts.get(name);
    if (!part) return;
    setText(part.badge, text);
    setAttribute(part.badge, "data-tone", tone);
  }
}
