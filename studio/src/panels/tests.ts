// The project's tests, run after each change. Failures come first.

import type { TestResult, Traced } from "../core/protocol";
import { Painter } from "../paint/painter";
import type { Studio } from "../studio";
import { type Child, h, prose, redraw } from "../ui/dom";
import { button, icon } from "../ui/icons";
import { problemView, siteLink } from "./problem";

/** Later failures show their board as text. */
const MOST_PICTURES = 8;

export function testsPanel(studio: Studio, step: (traced: Traced) => void): HTMLElement {
  const element = h("div.tests");
  let painters: Painter[] = [];

  const boardBefore = ({ picture, before }: NonNullable<TestResult["failure"]>): Child => {
    const text = before.join("\n");
    if (!picture || painters.length >= MOST_PICTURES) return text && h("pre", {}, text);
    const canvas = h("canvas", { role: "img", "aria-label": text });
    const painter = new Painter(canvas, { hasBar: false });
    painters.push(painter);
    queueMicrotask(() => painter.paint(picture));
    return h("figure", {}, canvas, h("figcaption.faint", {}, "The board before"));
  };

  const result = ({ file, name, line, failure, printed }: TestResult): Child => {
    const fact = (term: string, text: string) =>
      text && [h("dt", {}, term), h(`dd.${term || "marker"}`, {}, text)];
    const heading = h(
      "div.test-name",
      {},
      icon(failure ? "close" : "check"),
      h("span.unseen", {}, failure ? "failed" : "passed"),
      h("strong", {}, name || "It does not load"),
      siteLink(studio, { file, line: line ?? undefined }),
      name && button("Step through", () => step({ file, test: name }), { icon: "steps", look: "quiet" }),
    );
    if (!failure)
      return h(
        "li.passed",
        {},
        heading,
        printed.length > 0 && h("dl", {}, fact("printed", printed.join("\n"))),
      );
    const { problem, contrast, commands } = failure;
    const facts = [
      fact("played", commands.join("; ")),
      contrast && [
        fact("wanted", contrast.wanted),
        fact("actual", contrast.actual),
        fact("", contrast.marker),
      ],
      fact("printed", printed.join("\n")),
    ];
    return h(
      "li.failed",
      {},
      heading,
      h(
        "div.test-story",
        {},
        h("div", {}, h("dl", {}, facts), problemView(studio, problem)),
        boardBefore(failure),
      ),
    );
  };

  const show = (results: TestResult[]) =>
    redraw(element, results, () => {
      for (const painter of painters) painter.dispose();
      painters = [];
      if (results.length === 0) {
        return h(
          "p.empty",
          {},
          prose("No tests yet. A function whose name starts with `test_` runs here after each change."),
        );
      }
      const [failed, passed] = [
        results.filter(({ failure }) => failure),
        results.filter(({ failure }) => !failure),
      ];
      return h("ul", {}, [...failed, ...passed].map(result));
    });
  show([]);
  studio.tested.on(show);
  return element;
}
