// The workbench does what the commands do.

import assert from "node:assert/strict";
import { CITED, DASH, inBrowser } from "./bench.js";

const FILES = { "dash.game": DASH };

inBrowser("the board, the rules, the report and the references are taken away", CITED, async (bench) => {
  const { page, open, exported } = bench;
  await open("Dash");
  const drawing = await exported("svg", async () => {
    await page.getByLabel("Monochrome").check();
    await page.getByLabel("Caption").fill("Fig. 1: <Dash>");
  });
  assert.match(String(drawing.bytes), />Fig. 1: &lt;Dash&gt;</);
  assert.doesNotMatch(String(drawing.bytes), /="#(?!(..)\1\1")[0-9a-f]{6}"/);
  const picture = await exported("png");
  assert.deepEqual(
    [picture.name, picture.bytes.toString("latin1", 1, 4), picture.bytes.readUInt32BE(16)],
    ["dash.png", "PNG", 2400],
  );
  assert.match(String((await exported("markdown")).bytes), /^# Dash\n[^]*8 spaces/);
  assert.match(String((await exported("bibtex")).bytes), /^@[^]*Notes/);
  assert.match(String((await exported("report")).bytes), /<h1>Dash[^]*It often rains/);
  const bare = await exported("report", () => page.getByLabel("With the text").uncheck());
  assert.doesNotMatch(String(bare.bytes), /It often rains/);
});

inBrowser(
  "a simulation and a solution are those of the commands",
  FILES,
  async ({ page, open, tab, press, see, run }) => {
    await open("Dash");
    await tab("Measure");
    await page.locator("#simulating [name=games]").selectOption("200");
    await press("Simulate");
    await see(
      "#simulating tr",
      new RegExp(`^P1 wins${(await run("simulate", "dash.game", "--games", "200")).wins[0]}\\d\\d\\.\\d`),
    );
    await see("#simulating", "changes of lead");
    assert.equal(await page.locator("#simulating .a-usage svg").count(), 3);
    await page.locator("#solving [name=play]").selectOption("best");
    await press("Solve");
    await see(
      "#solving",
      (await run("solve", "dash.game", "--play", "best")).win_probability[0].toFixed(9).slice(0, 7),
    );
    await press("Check");
    await see("#checking .result", "errors");
  },
);

const LONG = `${DASH.replaceAll(" 8", " size")}variant size "How long?" from 8 to 9 default 8\n`.replace(
  "1 to size, off",
  "1 to right1, off",
);

inBrowser("a comparison honours what is chosen, and can be cancelled", { "dash.game": LONG }, async (bench) => {
  const { page, open, tab, press, see, run, downloaded } = bench;
  await open("Dash");
  await tab("Readings");
  await page.getByRole("radio", { name: "exact" }).check();
  await see("#chosen", "finish = exact");
  await see("#verdicts", "consistent");
  await page.locator("#comparing [name=games]").selectOption("200");
  await press("Compare");
  const rows = String((await downloaded(() => press("Save as a spreadsheet"))).bytes).split("\n");
  const { mean } = (
    await run("simulate", "dash.game", "--games", "200", "--reading", "finish=exact", "--reading", "size=9")
  ).throws;
  assert.match(
    rows.find((it) => /^size,[^,]*,9,/.test(it)),
    new RegExp(`,${mean},`),
  );
  await see("#comparing .result", "Lead changes");
  await page.locator("#comparing [name=players]").selectOption("search");
  await press("Compare");
  await see("#comparing .result", /Games of search play for each row: 200/);
  await page.locator("#comparing [name=players]").selectOption("random");

  await press("All games");
  await open("Awangdu");
  await page.locator("#comparing [name=games]").selectOption("200000");
  await press("Compare");
  await page.locator("#comparing progress[value]").waitFor();
  await press("Cancel");
  await see("#comparing", "Cancelled");
  assert.equal(await page.locator("#comparing .result").innerHTML(), "");
});

const SILENT = DASH.replace("capture by landing: send victim to start\n", "");

inBrowser("similar games are listed, and a suggestion is written", { "dash.game": SILENT }, async (bench) => {
  const { page, open, tab, see, run, text } = bench;
  await open("Dash");
  await tab("Related");
  await see("#similar h3", (await run("similar", "dash.game")).games[0].title);
  await page.getByText("How they differ").first().click();
  await see("#similar table", "This game");
  await page.getByRole("button", { name: "Write it as a reading" }).first().click();
  await see("#painted", "borrowed");
  assert.equal((await text()).match(/^reading /gm).length, 2);
});
