import assert from "node:assert/strict";
import { realpathSync } from "node:fs";
import { DASH, inBrowser } from "./bench.js";
import { SITE } from "./hosts.js";

const FILES = { "dash.game": DASH };
const ACCOUNT = "Zoë’s notes — 🎲.\nTwo children race along a line of eight stones. Nobody cheats.";

inBrowser("the board follows the typing, and the game is saved", FILES, async ({ page, open, replace, see, read }) => {
  await open("Dash");
  await replace("line of 8", "line of 11");
  await page.locator('#picture [data-space="11"]').waitFor();
  await see("#painted .is-number", "11");
  await see("#saved", "Not saved yet");
  await page.keyboard.press("Control+s");
  await see("#saved", "· Saved");
  assert.equal(await read("dash.game"), DASH.replace("line of 8", "line of 11"));
});

inBrowser(
  "a mistake is shown, found from the keyboard and mended",
  { "dash.game": DASH.replace("own piece\n", "own peice\n") },
  async ({ page, open, see, text }) => {
    await open("Dash");
    await see("#summary", "1 mistake");
    await see("#findings", "did you mean");
    await see("#painted .has-error", "peice");
    await page.keyboard.press("F8");
    await page.keyboard.type("piece");
    await see("#summary", "No mistakes");
    assert.equal(await text(), DASH);
    assert.equal(await page.locator("#painted .has-error").count(), 0);
  },
);

async function citeEightStones({ page, select, see }) {
  await select("board");
  await page.evaluate(() => {
    document.querySelector(".words").focus();
    window.find("line of eight stones");
  });
  await page.locator("#cite:enabled").click();
  await see("#citations", "1 citation verified");
}

inBrowser(
  "a web page is taken in with its pages",
  FILES,
  async ({ page, open, tab, press, answer, select, see, text }) => {
    await open("Dash");
    await tab("Source");
    await press("Add a text…");
    const html = '<p><span class="pagenum">[Pg 7]</span>They race on a line of <i>eight</i> stones.';
    await page
      .locator("#source-file")
      .setInputFiles({ name: "book.html", mimeType: "text/html", buffer: Buffer.from(html) });
    await page.waitForFunction(() => document.querySelector("dialog[open] textarea").value);
    await answer({}, "Add");
    await see(".words", "eight stones");
    await citeEightStones({ page, select, see });
    assert.match(await text(), /^board line of 8 \[book p\. 7 "line of eight stones"\]$/m);
  },
);

inBrowser("a passage is selected and cited", FILES, async ({ page, open, tab, press, answer, select, see, text }) => {
  await open("Dash");
  await tab("Source");
  await press("Add a text…");
  await page
    .locator("#source-file")
    .setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from(`\uFEFF${ACCOUNT}`, "utf16le") });
  await page.waitForFunction(() => document.querySelector("dialog[open] textarea").value);
  await answer({}, "Add");
  await see(".words", "Nobody cheats");

  await citeEightStones({ page, select, see });
  assert.match(await text(), /^board line of 8 \[notes "line of eight stones"\]$/m);

  await select("players");
  await page.locator(".words").focus();
  for (const key of [
    "Control+End",
    "Control+Shift+ArrowLeft",
    "Control+Shift+ArrowLeft",
    "Control+Shift+ArrowLeft",
    "x",
  ])
    await page.keyboard.press(key);
  await page.locator("#cite:enabled").waitFor();
  await page.keyboard.press("Enter");
  await see("#citations", "2 citations verified");
  assert.match(await text(), /^players 2 \[notes "Nobody cheats"\]$/m);
  await page.keyboard.press("Control+z");
  await see("#citations", "1 citation verified");
});

inBrowser(
  "unsaved text survives a reload, and never overwrites a changed file",
  FILES,
  async ({ page, open, replace, checked, text, write, read, press, answer, see }) => {
    await open("Dash");
    await replace("Dash", "Mine");
    await write("dash.game", `${DASH}# theirs\n`);
    await page.reload();
    await checked();
    assert.equal(await text(), DASH.replace("Dash", "Mine"));
    await press("Save");
    await answer({}, "Keep both");
    await see("#saved", "dash-mine.game · Saved");
    assert.equal(await read("dash.game"), `${DASH}# theirs\n`);
    assert.equal(await read("dash-mine.game"), DASH.replace("Dash", "Mine"));
  },
);

inBrowser(
  "unsaved text that release 1.0 kept is opened and saved",
  { ...FILES, "nardy.game": Buffer.from('game "Íàðäû"\nbased on ferry\n', "latin1") },
  async ({ page, open, text, read, press, see, pathOf }) => {
    // The second file is in Windows-1251, which that release misread.
    const kept = {
      dash: { text: `${DASH}# mine\n`, version: "9b1e6f78c42b48b7" },
      nardy: { text: 'game "Íàðäû"\nbased on ferry\n# mine\n', version: "d8b60a025eb05564" },
    };
    const path = SITE ? "browser" : realpathSync(pathOf("."));
    for (const [name, unsaved] of Object.entries(kept)) {
      const entry = [`astragal:${path}:text:file/${name}.game`, JSON.stringify(unsaved)];
      await page.evaluate(([key, value]) => localStorage.setItem(key, value), entry);
      await open(`${name}.game`);
      assert.equal(await text(), unsaved.text.replace("Íàðäû", "Нарды"));
      await press("Save");
      await see("#saved", `${name}.game · Saved`);
      await press("All games");
    }
    assert.equal(await read("dash.game"), kept.dash.text);
    assert.equal(await read("nardy.game", "latin1"), kept.nardy.text);
  },
);

inBrowser(
  "changes give way to the file on disk, and can be had back",
  FILES,
  async ({ page, open, replace, write, read, press, answer, see }) => {
    await open("Dash");
    await replace("Dash", "Mine");
    await write("dash.game", DASH.replace("Dash", "Theirs"));
    await press("Save");
    await answer({}, "Load the file from disk");
    await see("#title", "Theirs");
    await page.keyboard.press("Control+z");
    await see("#title", "Mine");
    await press("Discard changes");
    await see("#saved", "· Saved");
    await see("#title", "Theirs");
    assert.equal(await read("dash.game"), DASH.replace("Dash", "Theirs"));
  },
);

inBrowser(
  "markup in a game or a source stays text",
  { "dash.game": DASH.replace(/Dash|Must/g, "<i id=stray>") },
  async ({ page, open, tab, press, answer, see }) => {
    await open("dash.game");
    await tab("Source");
    await press("Add a text…");
    await answer(
      {
        "Paste the text": "Some <i id=stray>words</i> here.",
        "A short name": "notes",
        "Where it comes from": "<i id=stray>",
      },
      "Add",
    );
    await see(".words", "<i id=stray>words");
    await tab("Play");
    await see("#turn", "Your turn");
    await see("#title", "<i id=stray>");
    assert.equal(await page.locator("#stray").count(), 0);
  },
);
