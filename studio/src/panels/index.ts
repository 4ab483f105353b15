// The tabs under the game.

import type { Stage } from "../game/stage";
import type { Panel, Studio } from "../studio";
import { h, setAttribute } from "../ui/dom";
import { Tabs } from "../ui/tabs";
import { LogPanel } from "./log";
import { ReferencePanel } from "./reference";
import type { StepsPanel } from "./steps";
import { testsPanel } from "./tests";
import { WhyPanel } from "./why";

export function panels(studio: Studio, stage: Stage, steps: StepsPanel): HTMLElement {
  const why = new WhyPanel(studio, stage);
  const log = new LogPanel(studio.game);
  const reference = new ReferencePanel(studio);
  const tabs = new Tabs<Panel>("Panels", {
    Tests: testsPanel(studio, (traced) => steps.trace(traced)),
    Why: why.element,
    Steps: steps.element,
    Log: log.element,
    Reference: reference.element,
  });
  tabs.changed.on((name) => {
    why.setShown(name === "Why");
    reference.setShown(name === "Reference");
    if (name !== "Steps") steps.end();
    if (name === "Log") log.scrollToEnd();
  });
  studio.wantsPanel.on((name) => {
    studio.wantsPane.emit("game");
    tabs.show(name);
    if (name === "Log") log.input.focus();
  });
  studio.workspace.changed.on((change) => change === "switched" && tabs.show("Tests"));
  studio.tested.on((results) => {
    const passed = results.filter(({ failure }) => !failure).length;
    tabs.badge(
      "Tests",
      results.length ? `${passed}/${results.length}` : "",
      passed < results.length ? "bad" : "good",
    );
  });
  studio.game.logged.on((lines) => tabs.badge("Log", lines.length ? String(lines.length) : ""));
  const element = h("section.panels", { "aria-label": "Panels" }, tabs.list, tabs.panels);
  const fold = () =>
    setAttribute(
      element,
      "data-folded",
      tabs.current === "Tests" && studio.workspace.project.files.length === 0,
    );
  tabs.changed.on(fold);
  studio.workspace.changed.on(fold);
  fold();
  return element;
}
