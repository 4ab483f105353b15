import type { Problem } from "../core/protocol";
import type { Spot, Studio } from "../studio";
import { type Child, h, prose } from "../ui/dom";
import { button, icon } from "../ui/icons";

/** `file:line`, as a link that opens the script there. */
export function siteLink(studio: Studio, spot: Spot): HTMLElement {
  const label = spot.line ? `${spot.file}:${spot.line}` : spot.file;
  return button(label, () => studio.wantsSpot.emit(spot), { look: "link" });
}

export function problemView(studio: Studio, problem: Problem, action?: Child): HTMLElement {
  const { isWarning, message, place, fix, notes } = problem;
  return h(
    `div.problem.${isWarning ? "warning" : "error"}`,
    {},
    icon(isWarning ? "warning" : "close"),
    h(
      "div",
      {},
      h(
        "p",
        {},
        h("span.unseen", {}, isWarning ? "warning: " : "error: "),
        prose(message),
        " ",
        place && siteLink(studio, place),
      ),
      fix && h("p.advice", {}, prose(fix)),
      notes.map((note) => h("p.faint", {}, prose(note))),
    ),
    action,
  );
}
