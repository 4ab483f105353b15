import assert from "node:assert/strict";
import { launchFirefox } from "./support/browsers.mjs";
import { DRILL, eventually, PATIENCE_MS } from "./support/tab.mjs";
import { instrument, project, repo, SLOW_CLOCK, test } from "./support/trial.mjs";

const handout = project({ "drill.rhai": DRILL });

test("Tab reaches every control, each with a name and a visible focus", async (t) => {
  const tab = await t.open(handout);
  const reached = new Set();
  const wanted = ["Level", "Share", "Paint", "Game board", "Rewind", "Hint", "Code and game", "Step through"];
  for (let presses = 0; presses < 300 && !wanted.every((name) => reached.has(name)); presses++) {
    if (await tab.page.locator(".cm-content:focus").count()) await tab.page.keyboard.press("Escape");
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
  for (const name of wanted) assert.ok(reached.has(name), name);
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
  await eventually(async () =>
    assert.equal(
      await tab.page.locator(".board canvas").evaluate((canvas) => canvas.width / canvas.clientWidth),
      2,
    ),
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
  const page = await firefox.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("console", (message) => message.type() === "error" && t.faults.push(message.text()));
  page.on("pageerror", (error) => t.faults.push(error.stack));
  await page.setViewport({ width: 1366, height: 768 });
  await page.evaluateOnNewDocument(instrument, SLOW_CLOCK);
  const sees = (selector, wanted) =>
    eventually(async () => {
      assert.ok(await page.$("html:not([data-busy])"));
      assert.match(await page.$eval(selector, (element) => element.textContent), wanted);
    });
  await page.goto(t.pageWith(handout));
  await sees(".panels .badge", /1\/1/);
  await page.click(".board");
  await page.keyboard.press("Enter");
  await sees(".transport .tick", /tick [12]/);
  await page.click(".cm-line:last-child");
  await page.keyboard.type("fn test_more() { expect(1, 2); }");
  await sees(".panels .badge", /1\/2/);
  await page.reload();
  await sees(".cm-content", /test_more/);
  await (await page.$("input[type=file]")).uploadFile(repo("tests/saved/asteroids.replay"));
  await sees(".notice.news", /asteroids\.replay/);
});
