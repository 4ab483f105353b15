import assert from "node:assert/strict";
import { DRILL, eventually } from "./support/tab.mjs";
import { project, test } from "./support/trial.mjs";

const drill = (text = DRILL) => project({ "drill.rhai": text });
const TESTS = "[role=tab] .badge[data-tone=good], [role=tab] .badge[data-tone=bad]";

test("a new user makes a working, tested bird", async (t) => {
  const tab = await t.open();
  await tab.click(/^Birds/);
  await tab.click(/^Make a bird/);
  await tab.answer("two words");
  await tab.sees(".refusal", /\w/);
  await tab.answer("drill");
  await tab.sees(TESTS, "1/1");
  await tab.sees(".choices [aria-pressed=true]", "drill");
  await tab.write((await tab.code()).replace("DAMAGE = 2", "DAMAGE = 3"));
  await tab.sees(TESTS, "0/1");
  await tab.sees(".tests .wanted", "[3, 1, 3]");
  await tab.sees(".tests .actual", "[3, 0, 3]");
  await eventually(async () => assert.ok((await tab.colours(".tests canvas"))[0] > 3));
  await tab.write((await tab.code()).replace("[3, 1, 3]", "[3, 0, 3]"));
  await tab.sees(TESTS, "1/1");
  await tab.command("drill 3");
  await tab.command("energies()");
  await tab.sees(".log-lines", "[1, 1, 2, 0, 1]");
  await tab.click("Paint");
  await cell(tab, 0, 0).click();
  await tab.sees(".cm-content", "const SPRITE = [");
  await tab.idle();
  await tab.sees(TESTS, "1/1");
});

test("every template of every game works, and so does a new game", async (t) => {
  const tab = await t.open(project({}));
  const works = async (what) => {
    await tab.press("Enter");
    await tab.lacks("dialog");
    assert.equal(await tab.text(".problem, .failed"), "", what);
  };
  for (const game of (await tab.text("[aria-label=Game] option")).split("\n")) {
    await tab.select("Game", game);
    for (const title of (await tab.text(".welcome .options:not(.lesser) strong")).split("\n")) {
      await tab.click("New file");
      await tab.click(new RegExp(`^${title} `));
      await works(`${game}: ${title}`);
    }
  }
  await tab.click("Projects");
  await tab.click(/^Make a game/);
  await works("a game");
  await tab.sees("[aria-label=Game] option:checked", "my_game");
  await tab.sees(".files [aria-selected=true]", "game.rhai");
});

test("a change is live, and a broken file keeps its last good version", async (t) => {
  const tab = await t.open(drill());
  await tab.command("red 2");
  const board = await tab.board();
  await tab.write('fn launch() { print("second"); }');
  assert.equal(await tab.board(), board);
  await tab.write('fn launch() { print("third"; }');
  await tab.sees(".message", "not live yet");
  await tab.command("drill");
  await tab.sees(".log-lines", "second");
  await tab.reload();
  await tab.sees(".problems", "drill.rhai:1");
  await tab.write('fn launch() { print("fourth"); }');
  await tab.command("drill");
  await tab.sees(".log-lines", "fourth");
});

test("a stock script is read, copied and changed", async (t) => {
  const tab = await t.open(project({}));
  await tab.click(/^Read the stock scripts/);
  await tab.click("red.rhai");
  const stock = await tab.code();
  await tab.type("oops");
  assert.equal(await tab.code(), stock);
  await tab.click("Copy to change it");
  await tab.write(stock.replace("DAMAGE = 1", "DAMAGE = 3"));
  await tab.command("red 3");
  await tab.command("energies()");
  await tab.sees(".log-lines", "[1, 1, 2, 0, 1]");
  await tab.click("Stock scripts");
  await tab.click("game.rhai");
  await tab.click("Copy to change it");
  await tab.sees(".files [aria-selected=true]", "game.rhai");
  await tab.reload();
  await tab.lacks(".failure .problem, .problems .error");
  await tab.command("blue");
  assert.equal(await tab.tick(), 1);
});

test("each example of the tutorial opens, and passes its tests", async (t) => {
  const tab = await t.open();
  await tab.click("Start the tutorial");
  assert.doesNotMatch(await tab.text(".guide"), /popwing \w|<!--/);
  const openers = (await tab.text(".example button")).split("\n");
  assert.ok(openers.length >= 6);
  for (const opener of openers) {
    await tab.click(opener);
    await tab.sees(".files [aria-selected=true]", opener.slice(5));
    await tab.sees(TESTS, /^(\d+)\/\1$/);
    assert.equal(await tab.text(".problem"), "", opener);
  }
  await tab.type("// mine");
  await tab.click(openers.at(-1));
  assert.match(await tab.code(), /mine$/);
  await tab.tab("From Python");
  await tab.sees(".guide", "enumerate");
});

test("colours, brackets, indenting, search and undo", async (t) => {
  const tab = await t.open(project({ "drill.rhai": "", "other.rhai": "fn launch() { }" }));
  await tab.type("fn launch() {\nif true {\n1 + 2;");
  const typed = "fn launch() {\n    if true {\n        1 + 2;\n    }\n}";
  assert.equal(await tab.code(), typed);
  await tab.sees(".code-keyword", "fn\nif");
  await tab.press("ControlOrMeta+End");
  await tab.sees(".cm-matchingBracket", "{\n}");
  await tab.press("ControlOrMeta+f");
  await tab.page.keyboard.type("true");
  await tab.sees(".cm-searchMatch", "true");
  await tab.write("// gone");
  await tab.tab("other.rhai");
  await tab.tab("drill.rhai");
  await tab.page.locator(".cm-content").focus();
  await tab.press("ControlOrMeta+z");
  assert.equal(await tab.code(), typed);
});

test("completion, signatures, hover help, definitions and the reference come from the core", async (t) => {
  const tab = await t.open(drill(""));
  await tab.type("fn launch(target) {\ntarget.ene");
  await tab.sees(".cm-tooltip-autocomplete [aria-selected]", "energy");
  await tab.page.locator(".cm-tooltip-autocomplete [aria-selected]").click();
  await tab.page.keyboard.type(" -= 1;\npig_at(");
  await tab.sees(".help-card", /pig_at\(x.*slot/);
  await tab.write("// é😀\nfn launch() {\n    pigs();\n}");
  await tab.lacks(".help-card");
  await eventually(async () => {
    await tab.page.mouse.move(0, 0);
    await tab.page.locator(".code-function", { hasText: "pigs" }).hover();
    await tab.page.locator(".cm-tooltip-hover", { hasText: "pigs()" }).waitFor({ timeout: 3000 });
  });
  await tab.page.locator(".code-function", { hasText: "pigs" }).click({ modifiers: ["ControlOrMeta"] });
  await tab.sees(".cm-activeLine", "fn pigs(");
  await tab.tab("Reference");
  await tab.page.getByLabel("Search the reference").fill("pig_at");
  await tab.sees(".entries dt", "pig_at(x, y)");
  assert.doesNotMatch(await tab.text(".entries dt"), /random/);
});

test("mistakes and warnings are marked, and a certain fix is one click", async (t) => {
  const good = `// é😀\n${DRILL}`;
  const tab = await t.open(drill(good.replace("energy -=", "enrgy -=")));
  assert.equal(await tab.text(".cm-lintRange-error"), "enrgy");
  await tab.click("Fix");
  assert.equal(await tab.code(), good);
  await tab.lacks(".problem");
  await tab.write(good.replace("-= damage", "=- damage"));
  await tab.sees(".problems .warning", "drill.rhai:11");
  await tab.sees(".cm-lintRange-warning", /=/);
  await tab.write(
    "fn launch(target) {\n    let none = target.x - target.x;\n    target.energy -= 1 / none;\n}",
  );
  await tab.command("drill 0");
  await tab.sees(".failure", /zero.*drill\.rhai:3/s);
  await tab.sees(".cm-lintRange-error", /./);
});

test("the warnings of a file's last good version are not shown on its new text", async (t) => {
  const tab = await t.open(drill(DRILL.replace("-= damage", "=- damage")));
  await tab.sees(".problems .warning", "drill.rhai:10");
  await tab.write("fn launch(target):\n    target.energy -= 1; // one\n");
  await tab.sees(".message", "not live yet");
  await tab.sees(".problems", "not with a colon");
  assert.equal(await tab.text(".problems .warning"), "");
  await tab.click("Fix");
  assert.equal(await tab.code(), "fn launch(target) {\n    target.energy -= 1; // one\n}\n");
});

test("a launch and a test are stepped through, forwards and backwards", async (t) => {
  const tab = await t.open(drill());
  await tab.command("drill 3");
  await tab.tab("Steps");
  await tab.click("Step through");
  await tab.sees(".step-line", "let damage");
  await tab.sees(".call", /target.*moustache/);
  await tab.click("Next line");
  await tab.sees(".step-line", "target.energy");
  await tab.sees(".call dl", "damage2");
  await tab.click("Previous line");
  await tab.sees(".step-line", "let damage");
  const count = async () => Number((await tab.text(".steps .tick")).split(" of ")[1]);
  const own = await count();
  await tab.page.getByLabel("Stock scripts too").check();
  await tab.idle();
  assert.ok((await count()) > own);
  await tab.page.getByLabel("Stock scripts too").uncheck();
  await tab.idle();
  await tab.click("Done");
  await tab.lacks(".step-line");
  await tab.tab("Tests");
  await tab.click("Step through");
  await tab.sees(".step-line", "given");
  await tab.sees(".chip", "Stepping");
  await tab.write(DRILL.replace("let damage", "for i in 0..200000 {\nlet j = i;\n}\nlet damage"));
  await tab.tab("Tests");
  await tab.click("Step through");
  await tab.sees(".trace-title", /first|only|cut|limit/i);
});

const cell = (tab, x, y) => tab.page.locator(".pixels [role=row]").nth(y).locator("span").nth(x);

test("a stroke on a sprite is one undo step, and leaves the rest of the file alone", async (t) => {
  const tab = await t.open(drill());
  await tab.click("Paint");
  await tab.click("red", ".palette");
  await cell(tab, 0, 1).dragTo(cell(tab, 2, 1));
  await tab.idle();
  assert.equal(await tab.code(), DRILL.replace('"..."', '"rrr"'));
  await tab.click("Undo the stroke");
  assert.equal(await tab.code(), DRILL);
  await cell(tab, 0, 0).focus();
  await tab.press("Delete");
  await tab.click("Wider");
  assert.equal(await tab.code(), DRILL.replace('"#.."', '"...."').replace('"..."', '"...."'));
});

test("a level is painted with its kinds", async (t) => {
  const level = '# Mine\ngame = "birds"\nrows = [\n    "regular .",\n    ". helmet",\n]\nabout = "Kept."\n';
  const tab = await t.open(project({ "levels/mine.toml": level }));
  await tab.click("Play this level");
  const board = await tab.board();
  await tab.click("Paint");
  await tab.click("king", ".palette");
  await cell(tab, 1, 0).click();
  await tab.idle();
  assert.equal(await tab.code(), level.replace("regular .", "regular king"));
  assert.notEqual(await tab.board(), board);
});

test("the painters take their largest pictures, and refuse one more", async (t) => {
  const tab = await t.open(project({ "drill.rhai": DRILL, "levels/row.txt": "king king\n" }));
  const sprite = (side) => `const SPRITE = ["${"#".repeat(side)}"];\nfn launch() { }`;
  for (const [file, text, most] of [
    ["drill.rhai", sprite, 32],
    ["row.txt", (side) => "king ".repeat(side), 50],
  ]) {
    await tab.tab(file);
    await tab.click("Paint");
    await tab.write(text(most));
    assert.equal(await tab.page.getByRole("gridcell").count(), most);
    await tab.write(text(most + 1));
    await tab.sees(".easel", `at most ${most} by ${most}`);
  }
});
