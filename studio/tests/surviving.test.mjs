import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { DRILL, eventually } from "./support/tab.mjs";
import { project, repo, test } from "./support/trial.mjs";

const LEVELS = {
  "levels/launch.toml": "game = 'birds'\nrows = ['king']",
  "levels/pig.toml": "game = 'birds'\nrows = ['drill']",
  "levels/drawn.toml": "game = 'balloons'\nspawn = []\n[[entity]]\nkind = 'drill'",
};

const names = readdirSync(repo("tests/runaway")).filter((name) => name.endsWith(".rhai"));
const sortOf = (name) => /^(pig|drawn)_/.exec(name)?.[1] ?? "launch";

for (const sort of ["launch", "pig", "drawn"]) {
  test(`every ${sort} runaway ends in the usual message`, async (t) => {
    const level = `levels/${sort}.toml`;
    const game = sort === "drawn" ? "balloons" : "birds";
    const files = { "drill.rhai": sort === "launch" ? DRILL : "", [level]: LEVELS[level] };
    const tab = await t.open(project(files, { game, level }), { clockRate: 1 });
    const board = await tab.board();
    for (const name of names.filter((name) => sortOf(name) === sort)) {
      const script = readFileSync(repo(`tests/runaway/${name}`), "utf8").replaceAll("\r\n", "\n");
      const limit = script.split("\n")[0].replace("//! Stopped by: ", "");
      await tab.write(script);
      if (sort !== "launch") await tab.keys("r");
      if (sort !== "drawn") await tab.command(sort === "pig" ? "wait 40" : "drill");
      await eventually(async () => {
        const said = await tab.text(".failure, .problems");
        // On a slow machine the clock comes before a counted limit.
        assert.ok(
          (said.includes(limit) || said.includes("time limit")) && said.includes(".rhai:"),
          `${name}: ${said}`,
        );
      });
      assert.equal(await tab.text(".notice.trouble"), "", name);
      assert.equal(await tab.code(), script, name);
      if (sort === "launch" && name !== "waiting.rhai") assert.equal(await tab.board(), board, name);
    }
  });
}

test("after a trap or a hang the core starts again at the last good step", async (t) => {
  const tab = await t.open(project({ "drill.rhai": DRILL }));
  await tab.command("drill 3; red 2");
  const board = await tab.board();
  const goesOn = async (cause) => {
    await tab.sees(".notice", cause);
    await tab.sees(".notice", "last good step");
    await tab.idle();
    assert.equal(await tab.board(), board);
    await tab.command("red 0");
    assert.equal(await tab.tick(), 3);
    await tab.click("Undo");
    await tab.dismiss();
  };
  await tab.command("trap_now");
  await goesOn("unreachable");

  await tab.page.getByLabel("Console").fill("hang_now");
  await tab.page.keyboard.press("Enter");
  // The page still answers keys.
  await tab.page.keyboard.type("alive");
  assert.equal(await tab.page.getByLabel("Console").inputValue(), "alive");
  await eventually(async () =>
    assert.ok(
      await tab.page.evaluate(() => [...window.hangTimers.values()].map((expire) => expire()).length),
    ),
  );
  await goesOn("no answer in 20 seconds");

  await tab.write(`${DRILL}// trap_now`);
  await tab.sees(".problems", "the core stopped");
  await tab.write(DRILL);
  await tab.lacks(".problems .problem");
  await goesOn("unreachable");
});
