// Source texts, and the ways between them and the rules.

import assert from "node:assert/strict";
import { ACCOUNT, CITED, DASH, inBrowser } from "./bench.js";

inBrowser("a longer text is added beside the first, chosen between and removed", CITED, async (bench) => {
  const { page, open, tab, press, answer, see, has } = bench;
  await open("Dash");
  await tab("Source");
  await press("Add a text…");
  await answer({ "Paste the text": `${ACCOUNT} Then they go home.`, "A short name": "notes" }, "Add");
  await see(".words", "go home");
  await see("#summary", "No mistakes");
  await page.getByLabel("The file of notes").selectOption("notes.txt");
  await page.locator(".words").filter({ hasNotText: "go home" }).waitFor();
  await press("Remove…");
  await answer({}, "Remove");
  await see(".words", "go home");
  await see("#citations", "1 citation verified");
  assert.equal(await has("sources/notes.txt"), false);
  await press("Bring it back");
  await page.getByLabel("The file of notes").waitFor();
});

inBrowser("a text is replaced by a corrected one, even in the words that it is known by", CITED, async (bench) => {
  const { open, tab, press, answer, see, read, run } = bench;
  await open("Dash");
  await tab("Source");
  await press("Replace…");
  await answer({ "Paste the text": ACCOUNT.replace("children", "elders") }, "Use this text");
  await see(".words", "Two elders");
  await press("Save");
  await see("#saved", "· Saved");
  assert.deepEqual(
    [(await read("sources/notes.txt")).includes("elders"), await read("sources/notes.txt~")],
    [true, ACCOUNT],
  );
  assert.equal((await run("check", "dash.game")).citations.verified, 1);
});

const RECORD =
  "1 pieces of evidence found.\nId DLP.Evidence.9001\nType Ethnography\nContent Two children race along a line of eight stones.\nConfidence 100\n";

inBrowser("an evidence record is added to a new game", {}, async ({ page, answer, tab, press, see, text }) => {
  await page.getByRole("button", { name: "Start a new game" }).click();
  await answer({ "What is it called?": "Fresh" }, "Start");
  await tab("Source");
  await press("Add a text…");
  await answer({ "Paste the text": RECORD, "A short name": "notes" }, "Add");
  await see(".words", "eight stones");
  assert.match(await text(), /^source notes .*\n {2}record DLP.Evidence.9001$/m);
});

inBrowser("a fresh text is one line of work to do", { "dash.game": DASH }, async (bench) => {
  const { page, open, tab, press, answer, see } = bench;
  await open("Dash");
  await tab("Source");
  await press("Add a text…");
  await answer({ "Paste the text": ACCOUNT, "A short name": "notes" }, "Add");
  await see("#findings", /Account for \d+ more words of notes.*Say where each rule/);
  assert.equal(await page.locator("#findings li").count(), 1);
  assert.equal(await page.locator("#summary").textContent(), "✓ No mistakes, citing to do");
});

const WRONG = { ...CITED, "dash.game": CITED["dash.game"].replace("line of 8", "line of 9") };

inBrowser("a finding quotes its passage and leads to it, and a passage to its rule", WRONG, async (bench) => {
  const { page, open, see, select, caretLine } = bench;
  await open("Dash");
  await see("#findings .a-quote", "race along a line of eight stones");
  await page.locator("#findings .a-quote").first().click();
  await see(".words", "eight");
  assert.match(await page.evaluate(() => String([...CSS.highlights.get("passage")][0])), /eight/);
  for (const target of [".words span[data-line]", ".words button"]) {
    await select("pieces");
    await page.locator(target).click();
    await see("#painted .current", "board line of 9");
    assert.match(await caretLine(), /^board/);
  }
});

inBrowser("citing twice, or on the title, changes nothing", CITED, async ({ page, open, tab, select, see, text }) => {
  await open("Dash");
  await tab("Source");
  for (const [words, said] of [
    ["board", "cites this passage already"],
    ["Dash", "no rule on line 1"],
  ]) {
    await select(words);
    await page.evaluate(() => {
      document.querySelector(".words").focus();
      getSelection().selectAllChildren(document.querySelector(".words .a-cited"));
    });
    await page.locator("#cite:enabled").click();
    await see("#notice", said);
    assert.equal(await text(), CITED["dash.game"]);
  }
});
