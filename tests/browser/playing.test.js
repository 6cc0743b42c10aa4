import assert from "node:assert/strict";
import { DASH, inBrowser } from "./bench.js";
import { playToTheEnd } from "./clicking.js";

for (const [title, opponent] of [
  ["Tugea", "search"],
  ["Awangdu", "random"],
]) {
  inBrowser(`${title} is played to the end by clicking`, {}, async (bench) => {
    const { page, see, press, answer, run } = bench;
    await bench.sitDown(title, opponent);
    assert.match(await playToTheEnd(page), /^(You win|Gold wins)$/);
    assert.equal(await page.locator("#fall svg").count(), 1);
    await press("Save record…");
    await answer({ "Name of the file": "whole" }, "Save");
    await see("#notice", "whole.record");
    assert.equal((await run("replay", "whole.record")).ok, true);
  });
}

const CROWDED = DASH.replace("pieces 2", "pieces 2 at 1, 2").replace("dice 1: 1 to 3", "dice 1: 1 to 3\nthrow any = 1");

inBrowser(
  "an illegal move is explained by its rule, and a legal one is undone",
  { "dash.game": CROWDED },
  async (bench) => {
    const { page, press, see, settled } = bench;
    const click = (space) => page.locator(`#field [data-space="${space}"]`).click();
    await bench.sitDown("Dash", "human");
    await press("Throw");
    await see("#moves", "2 to 3");
    await click(6);
    await see("#why", "No value fits");
    await click(1);
    await see("#why", "forbid landing on own piece");
    await click(2);
    await click(3);
    await see("#turn", "Gold's turn");
    await press("Undo");
    await see("#task", "To play: 1");
    await settled();
    assert.equal(await page.locator("#log li").count(), 1);
  },
);

inBrowser(
  "play from the keyboard is saved, stepped through and made an example",
  { "dash.game": DASH },
  async (bench) => {
    const { page, press, answer, see, settled, text, run } = bench;
    await bench.sitDown("Dash", "human");
    await page.locator("#act").focus();
    for (let deeds = 1; deeds <= 4; deeds += 1) {
      await page.keyboard.press("Enter");
      await see("#moment-text", `${deeds} of ${deeds}`);
    }
    const log = await page.locator("#log li").allTextContents();
    await press("Save record…");
    await answer({}, "Save");
    await press("New game");
    await see("#moment-text", "0 of 0");

    await press("Open record…");
    await answer({}, "Open");
    await see("#moment-text", "4 of 4");
    await page.locator("#moment:focus").waitFor();
    await page.keyboard.press("Home");
    await see("#moment-text", "0 of 4");
    for (let deeds = 1; deeds <= 4; deeds += 1) {
      await page.keyboard.press("ArrowRight");
      await see("#moment-text", `${deeds} of 4`);
      assert.deepEqual(await page.locator("#log li").allTextContents(), log.slice(0, deeds));
    }

    await settled();
    await press("Make an example…");
    await answer({ "What does it show?": "both enter", "How many": "2" }, "Add to the game");
    await see("#painted", "both enter");
    assert.match(await text(), /example "both enter" \{\n.*given[^]*P1 throws[^]*P2 throws[^]*expect P1 at/);
    await press("Save");
    await see("#saved", "· Saved");
    assert.equal((await run("check", "dash.game")).ok, true);
  },
);

const HITTING = DASH.replace("pieces 2", "pieces 2 at 1, 2").replace("dice 1: 1 to 3", "dice 1: 1 to 3\nthrow any = 1");

inBrowser("play is told in plain words, with names and colours", { "dash.game": HITTING }, async (bench) => {
  const { page, press, see, sitDown } = bench;
  await sitDown("Dash", "search");
  await page.locator("#pace").selectOption("step");
  await page.getByLabel("Name of player 2").fill("<Ada>");
  await page.keyboard.press("Tab");
  await see("#turn", "Your turn");
  await see("#field", "<Ada>");
  await press("Throw");
  await page.locator('#field .movable[data-at="2"]').waitFor();
  assert.equal(await page.locator("#field .movable").count(), 1);
  await press("2 to 3");
  await see("#turn", "<Ada>'s turn");
  await press("Next");
  await see("#log", "<Ada> throws");
  await press("Next");
  await see("#log .is-new", "<Ada> moves 2 to 3. Your piece on 3 is hit, and goes to the reserve.");
  await see("#turn", "Your turn");
});

inBrowser("a move is animated only if that is wanted", { "dash.game": DASH }, async ({ page, press, see, sitDown }) => {
  await sitDown("Dash", "human");
  await page.locator("#pace").selectOption("steady");
  await page.evaluate(() => {
    window.flights = 0;
    new MutationObserver(() => (window.flights ||= document.querySelectorAll(".flight").length)).observe(
      document.querySelector("#table"),
      { childList: true },
    );
  });
  for (const [turn, isAnimated] of [false, true].entries()) {
    await page.getByLabel("Animate").setChecked(isAnimated);
    await press("Throw");
    await page.locator("#moves button").click();
    await see("#moment-text", `${2 * turn + 2} of`);
    assert.equal(await page.evaluate(() => window.flights), turn);
  }
});

inBrowser("the board fills the window, and shows the mover's track", {}, async ({ page, press, see, sitDown }) => {
  await sitDown("Backgammon", "human");
  const width = async () => (await page.locator("#field svg").boundingBox()).width;
  const before = await width();
  await press("Fill the window");
  await page.waitForFunction((least) => document.querySelector("#field svg").clientWidth > least, before);
  assert.equal(await page.locator("#text").isVisible(), false);
  const seen = new Set();
  while (seen.size < 2) {
    await page.locator('#table[aria-busy="false"]').waitFor();
    const [mover] = (await page.locator("#turn").textContent()).split("'");
    assert.deepEqual((await page.locator("#field").textContent()).match(/track of [A-Z][a-z]+/g), [
      `track of ${mover}`,
    ]);
    seen.add(mover);
    await page.locator("#controls button:enabled").first().click();
  }
  await page.keyboard.press("Escape");
  await see("#tabs", "Board");
});

inBrowser("why a move is illegal is asked from the keyboard", { "dash.game": CROWDED }, async (bench) => {
  const { page, press, see, sitDown } = bench;
  await sitDown("Dash", "human");
  await press("Throw");
  await see("#moves", "2 to 3");
  await page.locator("#why-not summary").press("Enter");
  await see("#why", "Not allowed: 1 to 2");
  for (const key of ["Tab", "2", "Tab", "6", "Tab", "Enter"]) await page.keyboard.press(key);
  await see("#why", "No value fits: 6 is 4 on from 2, and Blue has 1");
});

inBrowser("an example is shown first, and is of the person's move", { "dash.game": DASH }, async (bench) => {
  const { page, press, see, sitDown, answer, text } = bench;
  await sitDown("Dash", "search");
  await press("Throw");
  await page.locator("#moves button").click();
  await see("#moment-text", "4 of 4");
  await press("Make an example…");
  await page.getByLabel("What does it show?").fill("entering");
  await see("#example-preview", '"entering"');
  const [shown] = (await page.locator("#example-preview").textContent()).split("\n\n");
  assert.match(shown, /P1 throws \d, moves reserve/);
  assert.doesNotMatch(shown, /P2 throws/);
  await answer({}, "Add to the game");
  await see("#painted", "entering");
  assert.equal(await text(), `${DASH}\n${shown}\n`);
});
