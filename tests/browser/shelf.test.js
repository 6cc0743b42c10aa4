import assert from "node:assert/strict";
import { DASH, inBrowser } from "./bench.js";

inBrowser("a new game works at once", {}, async ({ page, answer, see, press, run }) => {
  await page.getByRole("button", { name: "Start a new game" }).click();
  await answer({ "What is it called?": "Hare and Hill" }, "Start");
  await see("#title", "Hare and Hill");
  await press("Save");
  await see("#saved", "· Saved");
  assert.equal((await run("check", "hare-and-hill.game")).ok, true);
});

inBrowser("the shelf is searched and filtered as `list` is", {}, async ({ page, see, run }) => {
  const shows = async (...words) => {
    const titles = (await run("list", ...words)).games.map((it) => it.title);
    await see("#shelf-count", new RegExp(`^${titles.length} games?$`));
    assert.deepEqual(await page.locator("#bundled-games strong").allTextContents(), titles);
  };
  await shows();
  await page.getByLabel("Family").selectOption("tables");
  await page.getByLabel("Region").selectOption("Europe");
  await page.getByLabel("Years").fill("1200-1300");
  await shows("--family", "tables", "--region", "Europe", "--period", "1200-1300");
  await page.getByLabel("Years").fill("soon");
  await see("#shelf-count", "year");
  await page.reload();
  await page.getByLabel("Search").fill("senet");
  await shows("senet");
  await see("#bundled-games", "Reconstruction");
});

inBrowser("a new game is made from the answers to a form", {}, async ({ page, answer, see, text, checked }) => {
  await page.getByRole("button", { name: "Start a new game" }).click();
  await page.locator("#new-form [name=ending]").selectOption("survivor");
  await see("#new-dialog .trouble", "ever lose their last piece");
  await page.locator("#new-form [name=capture]").selectOption("remove");
  await page.locator("#new-form [name=board]").selectOption("ring");
  await page.locator("#new-form [name=dice]").selectOption("sticks");
  await answer({ "What is it called?": "Chase", Spaces: "30", "Pieces each": "4" }, "Start");
  await checked();
  await see("#summary", "No mistakes");
  assert.match(await text(), /board ring of 30[^]*pieces 4[^]*4 sticks[^]*victim to captured[^]*no enemy pieces/);
});

inBrowser("a new game is made from a similar one", {}, async ({ page, answer, see, text }) => {
  await page.getByRole("button", { name: "Start a new game" }).click();
  await page.getByLabel("From a similar game").check();
  await page.getByLabel("Begin with a copy of").selectOption("tugea");
  await answer({ "What is it called?": "Mine" }, "Start");
  await see("#title", "Mine");
  assert.match(await text(), /^board ring of 40/m);
});

inBrowser("the shelf shows titles and boards, and renames and deletes", { "a.game": DASH }, async (bench) => {
  const { page, press, answer, see, read, has, open, replace, text } = bench;
  await page.locator("#own-games .thumbnail svg").waitFor();
  await page.locator("#bundled-games .thumbnail svg").first().waitFor();
  await open("Dash");
  await replace("pieces 2", "pieces 3");
  await press("All games");
  await press("Rename a.game");
  await answer({ Title: "Sprint", "Name of the file": "sprint" }, "Rename");
  await see("#own-games", "sprint.game");
  assert.deepEqual([await has("a.game"), await read("sprint.game")], [false, DASH.replace("Dash", "Sprint")]);

  await press("Delete sprint.game");
  await answer({}, "Delete");
  await page.locator("#own-games a").waitFor({ state: "detached" });
  assert.deepEqual([await has("sprint.game"), await has("sprint.game~")], [false, true]);
  await press("Bring it back");
  await open("Sprint");
  await press("Save");
  await see("#saved", "· Saved");
  assert.equal(await read("sprint.game"), DASH.replace("Dash", "Sprint").replace("pieces 2", "pieces 3"));
  assert.equal(await text(), await read("sprint.game"));
});
