// Games going in and out: as files, as an archive, and in links.

import assert from "node:assert/strict";
import { ACCOUNT, CITED, DASH, inBrowser } from "./bench.js";

const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

async function add({ page, press, answer }, ...files) {
  await press("Add files…");
  await page.locator("#import-files").setInputFiles(files);
  await page.waitForFunction(
    () => document.querySelector("#imported li") && !document.querySelector("#import-files").value,
  );
  const said = await page.locator("#imported").textContent();
  await answer({}, "Close");
  return said;
}

inBrowser("an archive holds every file and the unsaved text, and brings them back", CITED, async (bench) => {
  const { open, replace, press, see, answer, downloaded, read, write, checked } = bench;
  await open("Dash");
  await replace('"Dash"', '"Mine"');
  await press("All games");
  await press("Download…");
  const one = await downloaded(() => press("sources/notes.txt"));
  assert.deepEqual([one.name, String(one.bytes)], ["notes.txt", ACCOUNT]);
  const archive = await downloaded(() => answer({}, "Download all as an archive"));

  await write("dash.game", DASH);
  const said = await add(bench, file(archive.name, archive.bytes));
  assert.match(said, /dash.game It is added as dash-2.game/);
  assert.deepEqual(
    [await read("dash.game"), await read("dash-2.game"), await read("dash-unsaved.game")],
    [DASH, CITED["dash.game"], CITED["dash.game"].replace('"Dash"', '"Mine"')],
  );
  await bench.page.locator("#own-games a", { hasText: "dash-2.game" }).click();
  await checked();
  await see("#citations", "1 citation verified");
});

inBrowser("files are added as they are, and one that cannot be read is named", {}, async (bench) => {
  const saved = Buffer.from(`\ufeff${DASH.replaceAll("\n", "\r\n")}`, "utf16le");
  const said = await add(bench, file("<b>.zip", "PK\x03\x04 cut short"), file("Dash.GAME.txt", saved));
  assert.match(said, /<b>.zip Cannot read.*Dash.game Added/);
  assert.deepEqual(await bench.read("Dash.game", null), saved);
  await bench.open("Dash");
  assert.equal(String((await bench.exported("game")).bytes), DASH);
});

async function linkOf({ page, press, answer }) {
  await press("Export…");
  await page.locator("#export-dialog [name=what]").selectOption("link");
  const link = await (await page.waitForFunction(() => document.querySelector("[name=link]").value)).jsonValue();
  await answer({}, "Cancel");
  return link;
}

inBrowser("a link opens a bundled game with its readings", {}, async (bench) => {
  await bench.open("Tugea");
  await bench.tab("Readings");
  await bench.page.locator('[name="reading:finish"][value=exact]').check();
  const link = await linkOf(bench);
  assert.match(link, /#\?reading=finish%3Dexact&game=tugea$/);
  await bench.press("Back to the defaults");
  await (await bench.anotherTab(link)).see("#chosen-text", "finish = exact");
  const odd = await bench.anotherTab(link.replace("finish%3Dexact", "__proto__&reading=x%3D<b>&players=99"));
  await odd.see("#link-dialog[open]", /reading=__proto__.*reading=x=<b>.*players=99/);
  await odd.answer({}, "Close");
  await odd.see("#summary", "No mistakes");
  await odd.page.locator("#chosen").waitFor({ state: "hidden" });
});

const MARKUP = '<img src=x onerror="window.ran=1">';
const MARKED = { ...CITED, "dash.game": CITED["dash.game"].replace('"Dash"', `"Dash ${MARKUP.replaceAll('"', "'")}"`) };

inBrowser("a link carries a game as text, without its source, and replaces nothing", MARKED, async (bench) => {
  const { page, read, write, see } = bench;
  await page.locator("#own-games a").click();
  await bench.checked();
  const link = await linkOf(bench);
  await write("dash.game", DASH);
  await write("sources/notes.txt", "Another text.");
  for (let visit = 0; visit < 2; visit += 1) {
    const other = await bench.anotherTab(link);
    await other.see("#saved", "dash-2.game · Not saved yet");
    await other.see("#title", "<img src=x");
    await other.see("#citations", "1 citation not verified");
    assert.equal(await other.text(), MARKED["dash.game"]);
    assert.equal(await other.page.evaluate(() => window.ran), undefined);
  }
  assert.equal(await read("dash.game"), DASH);
  await page.goto(link.slice(0, -9));
  await see("#notice", "cut short or damaged");
});
