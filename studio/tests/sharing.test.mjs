import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { DRILL } from "./support/tab.mjs";
import { project, repo, test } from "./support/trial.mjs";

const MB = 1024 * 1024;
const handout = project({ "drill.rhai": DRILL, "levels/two.txt": "king\nhelmet\n" });
const linkTo = (json, options) => `#project=${deflateSync(json, options).toString("base64url")}`;

async function download(tab, what) {
  await tab.click("Download");
  return tab.download(what);
}

test("every saved replay verifies", async (t) => {
  const tab = await t.open();
  const names = readdirSync(repo("tests/saved")).filter((name) => name.endsWith(".replay"));
  assert.ok(names.length >= 7);
  for (const name of names) {
    await tab.choose(repo(`tests/saved/${name}`));
    await tab.sees(".notice.news", name);
    assert.equal(await tab.text(".notice.trouble"), "");
  }
  const text = readFileSync(repo("tests/saved/birds.replay"), "utf8");
  await tab.drop("forged.replay", text.replace(/^1 \w{8} >/m, "1 00000000 >"));
  await tab.sees(".notice.trouble", /forged\.replay.*tick 1/s);
});

test("a pack, a replay, a page and a file go to the command line and back unchanged", async (t) => {
  const tab = await t.open(handout);
  await tab.command("drill 3; blue");
  const replay = await download(tab, /^A replay/);
  const pack = await download(tab, /^A pack/);
  const page = await download(tab, /^A page/);
  assert.equal(String((await download(tab, /^drill\.rhai/)).bytes), DRILL);
  assert.equal(JSON.parse(t.popwing("replay", replay.path, "--json")).tick, 2);
  for (const { path } of [pack, page]) assert.match(t.popwing("test", path), /1 passed/);
  t.popwing("install", pack.path);

  await tab.choose(replay.path);
  assert.equal(String((await download(tab, /^A replay/)).bytes), String(replay.bytes));
  await tab.click("Leave the replay");
  await tab.choose(pack.path);
  assert.deepEqual((await download(tab, /^A pack/)).bytes, pack.bytes);

  t.popwing("pack", repo("packs/aviary"), "-o", "native.zip");
  await tab.choose(`${t.folder}/native.zip`);
  await tab.sees(".choices", "pelican");
  assert.deepEqual((await download(tab, /^A pack/)).bytes, readFileSync(`${t.folder}/native.zip`));
  t.popwing("run", "birds", "--do", "red 2", "--record", "native.replay");
  await tab.choose(`${t.folder}/native.replay`);
  assert.equal(
    String((await download(tab, /^A replay/)).bytes),
    readFileSync(`${t.folder}/native.replay`, "utf8"),
  );
});

test("from a file a page is offered, which opens on its game and can be shared on", async (t) => {
  const tab = await t.open(handout);
  await tab.select("Level", { label: "two" });
  const board = await tab.board();
  await tab.click("Share");
  await tab.sees("dialog", "Send a page");
  const page = await tab.download(/^Download a page/);
  const friend = await t.open(pathToFileURL(page.path).href, { locale: "en" });
  assert.equal(await friend.board(), board);
  assert.equal(await friend.code(), DRILL);
  assert.ok((await download(friend, /^A page/)).bytes.equals(page.bytes));
  await friend.choose(page.path);
  await friend.sees(".files", "two.txt");
});

test("a link carries the project, and replaces nothing", async (t) => {
  const tab = await t.open(await t.host());
  await tab.drop("drill.rhai", DRILL);
  await tab.click("Share");
  const link = await tab.page.getByLabel("Link", { exact: true }).inputValue();
  const friend = await t.open(link, { locale: "en" });
  assert.equal(await friend.code(), DRILL);
  await friend.sees(".choices", "drill");
  await tab.click("Close");
  await tab.type("// later");
  await tab.page.goto(link);
  await tab.sees(".project", "drill-2");
  assert.deepEqual((await tab.stored()).map(({ files }) => files[0].text).sort(), [
    DRILL,
    `${DRILL}// later`,
  ]);
});

test("links work at their limits, and bad ones name the cause", async (t) => {
  const address = await t.host();
  const tab = await t.open(address);
  const follow = async (hash, selector, text) => {
    await tab.page.evaluate((hash) => {
      location.hash = hash;
    }, hash);
    await tab.sees(selector, text);
    await tab.idle();
    await tab.dismiss();
  };
  const padded = (name, size) => JSON.stringify({ ...handout, name }).padEnd(size);
  await follow(linkTo(padded("largest", 4 * MB)), ".project", "largest");
  await follow(linkTo(padded("larger", 4 * MB + 1)), ".notice", "limit of 4 MB");
  const sized = (length) => {
    for (let size = 74_900; ; size++) {
      const hash = linkTo(padded("longest", size), { level: 0 });
      if (hash.length >= length) return hash;
    }
  };
  assert.equal(sized(100_000).length, 100_000);
  await follow(sized(100_000), ".project", "longest");
  await follow(sized(100_001), ".notice", "100,000 characters");
  await follow(linkTo(JSON.stringify(handout)).slice(0, -9), ".notice", "damaged or cut off");
  await follow(linkTo(JSON.stringify({ ...handout, version: 2 })), ".notice", "format 2");
  await tab.drop("noise.rhai", `// ${randomBytes(90_000).toString("base64")}\nfn launch() { }`);
  await tab.click("Share");
  await tab.sees("dialog", /cannot be a link.*Send a page/);
});

test("dropped files are read in any encoding, and bad ones name the cause", async (t) => {
  const tab = await t.open(project({ "drill.rhai": DRILL }));
  await tab.drop("wide.rhai", Buffer.from("\ufeff// café\r\nfn launch() { }\r\n", "utf16le"));
  assert.equal(await tab.code(), "// café\nfn launch() { }\n");
  await tab.drop("old.txt", Buffer.from("# caf\xe9\rKING\r", "latin1"));
  await tab.sees("#board-text", /5/);
  const zip = readFileSync(repo("tests/saved/aviary.zip"));
  const bad = [
    ["cut.zip", zip.subarray(0, 900), /zip/],
    ["essay.rhai", "%PDF-1.7\n", /PDF/],
    ["next.replay", "popwing replay 9\n", /format 9/],
    ["other.html", "<p>Hello</p>", /project|studio/],
    ["huge.zip", 80 * MB + 1, /limit of 80 MB/],
    ["largest.zip", 80 * MB, /^(?!.*limit of 80 MB).*zip/s],
  ];
  for (const [name, content, cause] of bad) {
    await tab.drop(name, content);
    await tab.sees(".notice.trouble", `${name} cannot be opened`);
    assert.match((await tab.text(".notice.trouble")).split("cannot be opened")[1], cause);
    await tab.dismiss();
  }
  await tab.keys("Enter");
  assert.equal(await tab.tick(), 1);
  const damaged = await t.open(t.pageWith('{"version":1,"files":[{"pa'));
  await damaged.sees(".notice", "The project in this page cannot be opened");
  await damaged.sees(".gallery", "Birds");
});

test("a stranger's text stays text, and the network is closed", async (t) => {
  const bad = "</script><img src=x onerror=console.error(1)><!--<script>";
  const files = {
    "drill.rhai": `//! ${bad}\nfn launch() { print("${bad}"); throw "${bad}"; }\nfn test_it() { expect("${bad}", 1); }`,
    "levels/a.toml": `game = "birds"\ntitle = "${bad}"\nabout = "${bad}"\nrows = ["king"]`,
    "native/linux-x86_64/libx.so": "not run",
  };
  const task = `${bad}\n\n![p](http://127.0.0.1/p.png) [l](javascript:alert(1))`;
  const first = await t.open(project(files, { name: "<img src=x>", task, level: "levels/a.toml" }));
  await first.sees(".notice", "native plugins, which need the command line");
  const tab = await t.open(pathToFileURL((await download(first, /^A page/)).path).href, { locale: "en" });
  await tab.sees(".tests", bad);
  await tab.command("drill");
  for (const place of [".failure", ".guide", "[aria-label=Level]"]) await tab.sees(place, "<img src=x");
  assert.equal(await tab.page.locator("img, .guide a[href^=java]").count(), 1);
  t.verify();
  const address = await t.host();
  assert.equal(
    await tab.page.evaluate(
      (address) =>
        fetch(address, { mode: "no-cors" }).then(
          () => "sent",
          () => "refused",
        ),
      address,
    ),
    "refused",
  );
  await tab.page.close();
  t.faults = t.faults.filter((fault) => !fault.includes(address));
});
