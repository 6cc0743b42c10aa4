import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inBrowser } from "./bench.js";

const sample = (name) => readFileSync(new URL(`../suite/review/${name}`, import.meta.url), "utf8");
const MISREAD = {
  "dash.game": sample("dash.game").replace("send victim", "send piece"),
  "sources/note.txt": sample("dash.txt"),
};
const TRUE_ANSWER = /^P2's man on \d goes off the board, to start again/;

inBrowser("an answer corrects a doubted rule, and is saved", MISREAD, async (bench) => {
  const { page, open, tab, press, see, read } = bench;
  await open("Dash");
  await tab("Rules");
  await see("#rules", "Doubted");
  await tab("Review");
  await page.locator("#question svg").first().waitFor();
  const answer = page.getByLabel(TRUE_ANSWER);
  for (let skips = 0; skips < 20 && !(await answer.count()); skips += 1) await press("Skip");
  await see("#question mark", "A man that is hit starts again");
  await answer.check();
  await press("Answer");
  await see("#answered", "send victim to start");
  assert.match(await read("dash.game"), /send victim to start[^]*example "P2's man/);
});

inBrowser("a second reader's page keeps its answers, and they come back by name", MISREAD, async (bench) => {
  const { page, open, tab, press, see, read, write, pathOf } = bench;
  const downloaded = async (from, act) => (await Promise.all([from.waitForEvent("download"), act()]))[0].path();
  await open("Dash");
  await tab("Review");
  await write("sent.html", readFileSync(await downloaded(page, () => press("Page for a second reader"))));

  const sent = await page.context().newPage();
  await sent.goto(`file://${pathOf("sent.html")}`);
  await sent.getByLabel(TRUE_ANSWER).check();
  await sent.getByLabel("The text does not say.").first().check();
  await sent.getByLabel("Your name").fill("a <reader>");
  await sent.reload();
  assert.match(await sent.getByRole("status").textContent(), /^2 of \d+ answered/);
  const answers = await downloaded(sent, () => sent.getByRole("button", { name: "Save my answers" }).click());

  await press("Take in their answers…");
  await page.getByLabel("The file that they sent back").setInputFiles(answers);
  await press("Take in");
  await see("#answered", "2 answers from a <reader>: 0 with the file, 1 against it, 1 left open");
  await see("#findings", "the answer of a <reader>");
  assert.match(await read("dash.game"), /send piece to start[^]*by "a <reader>"/);
});
