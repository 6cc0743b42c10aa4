// Nothing is lost.

import assert from "node:assert/strict";
import { DASH, inBrowser, ONLY_SERVED } from "./bench.js";

const FILES = { "dash.game": DASH };

inBrowser("text typed in two tabs is kept from both", FILES, async (first) => {
  await first.open("Dash");
  const { page, checked, replace, see, press, text } = await first.anotherTab();
  await checked();
  await first.replace("Dash", "First");
  await see("#other-text", "Another tab");
  await replace("Dash", "Second");
  await first.page.close();
  await page.reload();
  await see("#title", "Second");
  await press("Swap with mine");
  await see("#title", "First");
  await press("Swap with mine");
  assert.equal(await text(), DASH.replace("Dash", "Second"));
  await press("Forget it");
  await page.locator("#other-text").waitFor({ state: "hidden" });
});

inBrowser(
  "each game has its own history, and undoes by words",
  { ...FILES, "other.game": 'game "Other"\n' },
  async (bench) => {
    const { page, open, press, replace, text, see } = bench;
    await open("Dash");
    await replace('game "Dash"', "# one two three");
    await page.keyboard.press("Control+z");
    assert.match(await text(), /^# one two \n/);
    await page.keyboard.press("Control+Shift+z");
    await press("Discard changes");
    await see("#saved", "· Saved");
    await press("All games");
    await open("Other");
    await page.locator("#text").press("Control+z");
    assert.equal(await text(), 'game "Other"\n');
    await press("All games");
    await open("Dash");
    await press("Undo in the text");
    assert.match(await text(), /^# one two three\n/);
  },
);

inBrowser("a game that was never saved is asked about, and goes back to its start", {}, async (bench) => {
  const { page, answer, checked, replace, press, text, see } = bench;
  await page.getByRole("button", { name: "Start a new game" }).click();
  await answer({ "What is it called?": "Fresh", Spaces: "17" }, "Start");
  await checked();
  const starter = await text();
  await replace("Fresh", "Changed");
  await page.reload();
  await press("Discard changes");
  await answer({}, "Cancel");
  await see("#title", "Changed");
  await press("Discard changes");
  await answer({}, "Go back to the start");
  await see("#title", "Fresh");
  await page.reload();
  await checked();
  assert.equal(await text(), starter);
});

async function playTurns({ page, press, see }, turns) {
  for (let turn = 1; turn <= turns; turn += 1) {
    await press("Throw");
    await page.locator("#moves button").first().click();
    await see("#moment-text", `${2 * turn} of`);
  }
}

inBrowser("a game in play outlasts going back, a new game, a copy and its tab", FILES, async (bench) => {
  const { page, press, see, answer, sitDown, anotherTab } = bench;
  await sitDown("Dash", "human");
  await playTurns(bench, 2);
  await press("Step back");
  await see("#moment-text", "3 of 4");
  for (const [button, moment] of [
    ["Undo", "2 of 4"],
    ["Redo", "3 of 4"],
    ["Redo", "4 of 4"],
    ["New game", "0 of 0"],
    ["Redo", "4 of 4"],
  ]) {
    await press(button);
    await see("#moment-text", moment);
  }
  await press("Save a copy…");
  await answer({}, "Save");
  await see("#saved", "dash-copy.game");
  await page.reload();
  await see("#moment-text", "4 of 4");
  const later = await anotherTab();
  await page.close();
  await later.tab("Play");
  await later.see("#moment-text", "4 of 4");
});

const CHOICE = DASH.replace("pieces 2", "pieces 2 at 1, 4").replace("dice 1: 1 to 3", "dice 1: 1 to 3\nthrow any = 1");

inBrowser("a game that is played another way is kept beside the new way", { "dash.game": CHOICE }, async (bench) => {
  const { page, press, see, sitDown } = bench;
  await sitDown("Dash", "human");
  await playTurns(bench, 2);
  await page.locator("#moment").fill("1");
  await press("Play on from here");
  await press("4 to 5");
  await see("#moment-text", "2 of 2");
  await press("Earlier games…");
  await page.getByRole("button", { name: "4 steps" }).click();
  await see("#moment-text", "4 of 4");
  await see("#log", "Blue moves 1 to 2");
});

for (const [what, game] of [
  ["a move", DASH],
  ["another throw", DASH.replace("dice 1: 1 to 3", "dice 1: 1 to 3\nthrow any = 0")],
]) {
  inBrowser(
    `a double click on Throw does not make ${what}`,
    { "dash.game": game.replace("any = 0", "3 = 1\nthrow other = 0") },
    async (bench) => {
      const { page, see, sitDown, settled } = bench;
      await sitDown("Dash", "human");
      await page.locator("#act").hover();
      for (const clickCount of [1, 2]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await see("#moment-text", /[12] of/);
        await settled();
      }
      assert.equal(await page.locator("#moment-text").textContent(), "1 of 1");
    },
  );
}

inBrowser(
  "a page that lost its server keeps its work, and tries again",
  FILES,
  async (bench) => {
    const { page, press, see, sitDown, server, replace, read } = bench;
    await sitDown("Dash", "human");
    await playTurns(bench, 1);
    await server.stop();
    await press("Throw");
    await see("#lost", "cannot reach");
    await replace("Dash", "Mine");
    await press("Try again");
    await see("#notice", "has stopped");
    await server.start();
    // It also tries by itself, and may be first.
    await page.locator("#retry").dispatchEvent("click");
    await see("#title", "Mine");
    await press("Throw");
    await see("#moment-text", "3 of 3");
    await press("Save");
    await see("#saved", "· Saved");
    assert.equal(await read("dash.game"), DASH.replace("Dash", "Mine"));
  },
  ONLY_SERVED,
);
