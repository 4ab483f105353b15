import assert from "node:assert/strict";
import { DRILL, eventually } from "./support/tab.mjs";
import { PHONE, project, test } from "./support/trial.mjs";

const GAMES = ["asteroids", "balloons", "birds", "bubbles", "gems", "mines", "sweets"];
const ONE_PIG = 'game = "birds"\npar = 1\nrows = ["helmet"]\n';
const onLevel = (text, files = {}) =>
  project({ ...files, "levels/trial.toml": text }, { level: "levels/trial.toml" });

test("the first page has every game with a live picture, and one click plays", async (t) => {
  const tab = await t.open(undefined, { reducedMotion: "no-preference" });
  const names = (await tab.text(".card:not(.own) strong")).toLowerCase().split("\n");
  assert.deepEqual(names.sort(), GAMES);
  await eventually(async () => assert.ok((await tab.colours(".card canvas")).every((count) => count > 3)));
  const picture = () =>
    tab.page
      .locator(".card canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const first = await picture();
  await eventually(async () => assert.notEqual(await picture(), first));
  await tab.click(/^Birds/);
  await tab.press("Enter");
  assert.equal(await tab.tick(), 1);
  assert.deepEqual(await tab.stored(), []);
});

test("keys play every game", async (t) => {
  const tab = await t.open(project({}));
  for (const game of GAMES) {
    await tab.select("Game", game);
    if (game === "balloons") await tab.select("Level", "balloons/arcade");
    await eventually(async () => assert.ok((await tab.colours(".board canvas"))[0] > 3, game));
    await tab.keys("ArrowRight", "Space");
    // Not every cell of a puzzle has a move, so go round by turns until one has.
    const ways = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
    for (let tries = 0; tries < 500 && !(await hasPlayed(tab)); tries++) {
      await tab.press(ways[Math.floor(Math.sqrt(tries * 2)) % 4], "Space");
    }
    assert.ok(await hasPlayed(tab), game);
  }
});

/** Whether the run has a command in it, other than aiming. */
async function hasPlayed(tab) {
  return tab.page.evaluate(() =>
    window.recorded.some((line) => /^\d+ \w+ > (?!aim|left|right|wait)/.test(line)),
  );
}

test("the mouse and touch play every game", async (t) => {
  for (const options of [{}, PHONE]) {
    const tab = await t.open(project({}), options);
    for (const game of GAMES) {
      await tab.select("Game", game);
      if (game === "balloons") await tab.select("Level", "balloons/arcade");
      // Pairs of places a little apart, until one is a move.
      for (let tries = 0; tries < 400 && !(await hasPlayed(tab)); tries++) {
        const [pair, second] = [Math.floor(tries / 2), tries % 2];
        const [x, y] = [0.5 + (((pair * 7 + 5) % 11) - 5) * 0.035, 0.5 + (((pair * 5 + 6) % 13) - 6) * 0.05];
        const spot = await tab.spot(x, y + second * 0.085);
        await tab.page.locator(".board")[options.hasTouch ? "tap" : "click"]({ ...spot, force: true });
        await tab.idle();
      }
      assert.ok(await hasPlayed(tab), game);
    }
  }
});

test("on a phone, buttons and a long press play, and the game and the code are tabs", async (t) => {
  const tab = await t.open(project({ "drill.rhai": DRILL }), PHONE);
  await tab.lacks(".desk");
  await tab.click("Code");
  await tab.lacks(".board");
  assert.equal(await tab.code(), DRILL);
  await tab.click("Game");
  await tab.select("Game", "bubbles");
  await tab.button("fire").tap();
  await tab.sees(".transport .tick", "tick 1");
  await tab.select("Game", "mines");
  const touch = await tab.page.context().newCDPSession(tab.page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 195, y: 230 }] });
  await eventually(async () =>
    assert.match((await tab.page.evaluate(() => window.recorded)).join("\n"), /^1 \w+ > flag/m),
  );
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tab.idle();
  assert.equal(await tab.tick(), 1);
  await tab.button("flag").tap();
  await tab.page.touchscreen.tap(195, 330);
  await tab.idle();
  assert.match((await tab.page.evaluate(() => window.recorded)).join("\n"), /^2 \w+ > flag/m);
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("keys reach the game only when it has the focus, and Tab leaves it", async (t) => {
  const tab = await t.open(project({ "drill.rhai": DRILL }));
  await tab.sees(".chip", "Keys play the game");
  await tab.type("\n ");
  await tab.idle();
  await tab.sees(".chip", "Click to play");
  assert.equal(await tab.tick(), 0);
  await tab.keys("Enter", "Tab");
  assert.equal(await tab.tick(), 1);
  await tab.sees(".chip", "Click to play");
  await tab.keys("?");
  await tab.sees("dialog", "How to play");
});

test("wins, stars and mute are remembered", async (t) => {
  const tab = await t.open(onLevel(ONE_PIG));
  await tab.click(/^purple/);
  await tab.click("Mute");
  await tab.keys("Enter");
  await tab.sees(".banner", /You win!★★★/);
  await tab.reload();
  await tab.sees("[aria-label=Level] option:checked", "★★★");
  await tab.click("Unmute");
  await tab.select("Level", "birds/classic");
  await tab.command("blue; blue; blue");
  await tab.click("Next level");
  await tab.sees("[aria-label=Level] option:checked", /ration/i);
  await tab.click(/^Popwing/);
  await tab.sees(".record", /1 of \d+ won/);
});

test("a launch makes sound unless it is muted", async (t) => {
  const before = () => {
    window.notes = 0;
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (...args) {
      window.notes++;
      start.apply(this, args);
    };
  };
  const tab = await t.open(project({}), { before });
  const notes = () => tab.page.evaluate(() => window.notes);
  await eventually(async () => {
    await tab.keys("r", "Enter");
    assert.ok((await notes()) > 0);
  });
  await tab.click("Mute");
  const heard = await notes();
  await tab.keys("r", "Enter");
  assert.equal(await notes(), heard);
});

test("the slider rewinds, and undo and pause work", async (t) => {
  const tab = await t.open(project({}));
  const boards = [await tab.board()];
  for (const line of ["red 3", "blue"]) boards.push(await tab.command(line).then(() => tab.board()));
  assert.equal(new Set(boards).size, 3);
  for (const tick of [0, 1, 2]) {
    await tab.page.getByLabel("Rewind").fill(String(tick));
    await tab.idle();
    assert.equal(await tab.board(), boards[tick]);
  }
  await tab.click("Undo");
  assert.equal(await tab.board(), boards[1]);
  await tab.select("Game", "asteroids");
  await tab.click("Pause");
  const tick = await tab.tick();
  await tab.click("One tick forward");
  assert.equal(await tab.tick(), tick + 1);
  await tab.click("Play");
  await eventually(async () => assert.ok((await tab.tick()) > tick + 1));
});

test("a click on an entity shows why, and a line of that opens the script", async (t) => {
  const tab = await t.open(onLevel('game = "birds"\nrows = ["king king king"]\n', { "drill.rhai": DRILL }));
  await tab.command("drill 1; red 1");
  await tab.tab("Why");
  await tab.clickBoard(0.63, 0.65);
  await tab.sees(".history", "energy 5 -> 3");
  assert.equal(await tab.tick(), 2);
  await tab.click("drill.rhai:10", ".history");
  await tab.sees(".cm-activeLine", "target.energy -= damage");
  await tab.click(/red\.rhai:\d+/, ".history");
  await tab.sees(".cm-activeLine", "target.energy -= DAMAGE");
  await tab.select("Entity", { index: 1 });
  assert.doesNotMatch(await tab.text(".history"), /->/);
});

test("hints and solving give moves, and a long search leaves the game playable and can be cancelled", async (t) => {
  const tab = await t.open(project({}));
  await tab.click("Hint");
  await tab.click("Play it");
  assert.equal(await tab.tick(), 1);
  await tab.click("Solve");
  await tab.click("Play it");
  await tab.sees(".banner", "You win!");

  const tough = 'fn on_damage(amount) { amount }\nlet energy = 900;\nconst ROLE = "pig";';
  const long = await t.open(
    onLevel(
      `game = "birds"\nrows = ["${"tough ".repeat(12)}"]\n[settings.game]\nstock = { red = 99999, splash = 99999 }`,
      { "tough.rhai": tough },
    ),
    { clockRate: 0.2 },
  );
  await long.click("Solve");
  await long.sees(".search", /\d+ boards tried/);
  await long.keys("Enter");
  assert.equal(await long.tick(), 1);
  await long.click("Cancel");
  await long.lacks(".search");
});

test("the log shows prints, and the console runs Rhai", async (t) => {
  const tab = await t.open(project({ "drill.rhai": 'fn launch() { print("boring " + 42); }' }));
  await tab.command("drill");
  await tab.sees(".log-lines", "boring 42");
  await tab.command("energies()");
  await tab.sees(".log-lines", "[1, 1, 2, 3, 1]");
  await tab.press("ArrowUp");
  assert.equal(await tab.page.getByLabel("Console").inputValue(), "energies()");
  const print = async (count) => {
    await tab.command(`eval for i in 0..${count} { print("n" + i) }`);
    return (await tab.text(".log-lines")).split("\n").filter((line) => /^n\d+$/.test(line));
  };
  assert.equal((await print(500)).length, 500);
  assert.equal((await print(501))[0], "n1");
});
