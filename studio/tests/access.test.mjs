import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { launchFirefox } from "./support/browsers.mjs";
import { DRILL } from "./support/tab.mjs";
import { project, repo, test } from "./support/trial.mjs";

const handout = project({ "drill.rhai": DRILL });

test("Tab reaches every control, each with a name and a visible focus", async (t) => {
  const tab = await t.open(handout);
  const reached = new Set();
  for (let presses = 0; presses < 70; presses++) {
    if (await tab.page.locator(".cm-focused").count()) await tab.page.keyboard.press("Escape");
    await tab.page.keyboard.press("Tab");
    const [name, isVisible] = await tab.page.evaluate(() => {
      const at = document.activeElement;
      const ring = getComputedStyle(
        at.closest(".cm-editor") ?? at,
        at.closest(".cm-editor, .board") && "::after",
      );
      return [
        at.ariaLabel ?? at.textContent,
        at === document.body || ring.outlineStyle !== "none" || ring.content === '""',
      ];
    });
    assert.ok(name && isVisible, `focus on ${name}`);
    reached.add(name.trim());
  }
  for (const name of [
    "Level",
    "Share",
    "Paint",
    "Game board",
    "Rewind",
    "Hint",
    "Code and game",
    "Step through",
  ]) {
    assert.ok(reached.has(name), name);
  }
  await tab.page.getByRole("tab", { name: "Tests" }).focus();
  await tab.press("ArrowRight");
  await tab.sees(".panels [aria-selected=true]", "Why");
});

test("the board is given as text, as the command line prints it", async (t) => {
  const tab = await t.open(project({}));
  await tab.command("red 3");
  assert.equal(
    (await tab.board()).trim(),
    t.popwing("run", "birds", "--do", "red 3").replaceAll("\r\n", "\n").trim(),
  );
});

test("it follows the theme, is crisp, and is usable at 200% zoom", async (t) => {
  const tab = await t.open(handout, { viewport: { width: 683, height: 384 }, deviceScaleFactor: 2 });
  const shade = () =>
    tab.page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.documentElement).backgroundColor)));
  assert.ok((await shade()) > 200);
  await tab.page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await shade()) < 50);
  assert.equal(
    await tab.page.locator(".board canvas").evaluate((canvas) => canvas.width / canvas.clientWidth),
    2,
  );
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 683);
  await tab.command("red 3");
  await tab.click("Undo");
  await tab.click("Code");
  await tab.type("// zoomed");
  await tab.sees(".saved", "Saved");
});

test("Firefox plays, edits, tests, saves and verifies a replay", async (t) => {
  const firefox = await launchFirefox();
  if (!firefox) return "Firefox is not installed";
  t.cleanups.push(() => firefox.close());
  t.browser = firefox;
  const tab = await t.open(handout, { reducedMotion: null });
  await tab.sees(".badge", "1/1");
  await tab.keys("Enter");
  assert.equal(await tab.tick(), 1);
  assert.ok((await tab.colours(".board canvas"))[0] > 3);
  await tab.write(DRILL.replace("[3, 1]", "[3, 2]"));
  await tab.sees(".badge", "0/1");
  await tab.reload();
  await tab.sees(".cm-content", "[3, 2]");
  await tab.drop("asteroids.replay", readFileSync(repo("tests/saved/asteroids.replay")));
  await tab.sees(".notice.news", "asteroids.replay");
});
