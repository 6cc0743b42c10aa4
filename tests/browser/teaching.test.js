// The workbench teaches the language.

import assert from "node:assert/strict";
import { DASH, inBrowser } from "./bench.js";

const FILES = { "dash.game": DASH };

inBrowser("words that fit are offered as one types, the game's own among them", FILES, async (bench) => {
  const { page, open, replace, see, text } = bench;
  const offered = () => page.locator("#completions b").allTextContents();
  await open("Dash");
  await replace("pieces 2", "pieces 2\nspaces gates = 3, 6\nsafe g");
  await see("#completions", "A set of spaces");
  assert.deepEqual(await offered(), ["gates"]);
  await page.keyboard.press("Enter");
  await page.keyboard.type("\nmust ");
  await see("#completions", /^capture.*finish/);
  assert.deepEqual(await offered(), ["capture", "enter", "finish"]);
  await page.locator("#completions li").first().click();
  await see("#painted", "must capture");
  assert.equal(await text(), DASH.replace("pieces 2", "pieces 2\nspaces gates = 3, 6\nsafe gates\nmust capture"));
});

inBrowser("a word's meaning and a rule's English come with the caret and with the pointer", FILES, async (bench) => {
  const { page, open, select, see, press } = bench;
  await open("Dash");
  await select("bid landing");
  await page.keyboard.press("ArrowLeft");
  await see("#meaning", "Takes away the moves");
  await see("#meaning .english", "is not allowed if it lands");
  const { x, y } = await page.locator("#painted span", { hasText: "victim" }).boundingBox();
  await page.mouse.move(x + 20, y + 8);
  await see("#tip", "The piece that is being captured");
  await press("More");
  await see("#manual :focus", "Limits on moving");
});

inBrowser("a recipe is found and inserted, and the manual is read", FILES, async (bench) => {
  const { page, open, press, see, text } = bench;
  await open("Dash");
  await press("Find a rule…");
  await page.keyboard.type("two to four people play");
  await see("#phrase-count", "nearest");
  await press("Insert: How many play");
  await see("#notice", "in place of players 2");
  assert.equal(await text(), DASH.replace("players 2", "players 2 to 4 default 3"));
  await page.getByRole("radio", { name: "Manual" }).check();
  await page.getByLabel("Page of the manual").selectOption("glossary");
  await page.locator("#manual").getByRole("link", { name: "choice that is not a move" }).click();
  await see("#manual :focus", "Actions");
});

inBrowser(
  "a hint is carried out by a click",
  { "dash.game": DASH.replace("by landing:", "by landng:") },
  async (bench) => {
    await bench.open("Dash");
    await bench.page.locator("#findings [data-fix]").click();
    await bench.see("#summary", "No mistakes");
    assert.equal(await bench.text(), DASH);
  },
);

inBrowser(
  "a board is drawn from its own line, and outlasts a slip",
  { "a.game": 'game "Bare"\nboard grid of 3 by 4\n' },
  async (bench) => {
    const { page, open, replace, see, press, text } = bench;
    const click = (space) => page.locator(`#picture [data-space="${space}"]`).click();
    await open("Bare");
    await see("#picture", "d");
    await replace("grid", "grod");
    await see("#findings", "grod");
    await replace("grod of 3 by 4", "grid of 3 by 5");
    await page.locator('#picture [data-space="e3"]').waitFor();

    await press("Draw a track");
    for (const corner of ["a1", "e1", "e2", "a2"]) await click(corner);
    await see("#pointed", "track main = a1 to e1 to e2 to a2, off");
    assert.equal(await page.locator("#picture .passed").count(), 10);
    await press("Write it");
    await see("#picture", "finish");
    await press("Mark some spaces");
    await page.locator("#pointing").getByLabel("Name").fill("wells");
    for (const space of ["b1", "c2", "d1", "b1"]) await click(space);
    await press("Write it");
    await see("#picture", "wells");
    assert.match(await text(), /by 5\ntrack main = a1 to e1 to e2 to a2, off\nspaces wells = c2, d1\n$/);

    await replace("track main", "trakc main");
    await see("#findings", "trakc");
    await see("#picture", "finish");
  },
);
