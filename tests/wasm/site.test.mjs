// Holds the site in SITE to the native program, answer by answer. Run it with a small stack.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { after, test } from "node:test";
import { inWebAssembly, native } from "./programs.mjs";

const { SITE, ASTRAGAL_SOURCES, ASTRAGAL_CORPUS, ASTRAGAL_FORMATS, PROGRAM = "target/debug/astragal" } = process.env;
const NO_TEXTS = { skip: !ASTRAGAL_SOURCES && "it needs the texts" };

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((it) =>
    it.isFile() ? [join(it.parentPath, it.name)] : [],
  );

/** Gives a function that asks both, and fails if they differ. */
async function both(texts = []) {
  const folder = mkdtempSync(join(tmpdir(), "games-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, "sources"));
  texts.forEach((path, at) => copyFileSync(path, join(folder, "sources", `${at}-${basename(path)}`)));
  const [here, there] = [inWebAssembly(SITE, folder), await native(resolve(PROGRAM), folder)];
  return async (what, route, question) => {
    const expected = there(route, question);
    // Lets the request leave first, so that the two work at once.
    await new Promise((go) => setTimeout(go, 3));
    const found = here(route, question);
    // That is a hash of sines and cosines to their last bit, which the page compares only with its own.
    const json = (reply) => JSON.stringify(reply).replace(/"sketch":{"board":"\w+"/, "");
    const lines = (reply) => [what, route, ...json(reply).split(/(?<=>|,)/)];
    assert.deepEqual(lines(found), lines(await expected));
    return found;
  };
}

async function everyGame(same, body) {
  const { answer: cards } = await same("the library", "library", {});
  assert.equal(cards.length, filesIn("games").filter((it) => /^(?!.*earlier).*\.game$/.test(it)).length);
  for (const { name } of cards) await body(name, (await same(name, "open", { bundled: name })).answer);
}

test("every bundled game has the same seeded games", async () => {
  const same = await both();
  await everyGame(same, async (name, draft) => {
    const counted = await same(name, "begin", { task: "simulate", players: "random", games: 20, draft });
    assert.match(counted.answer.csv, /\n/);
    let match = { seed: 2 ** 32 - 1, record: "", agents: Array(16).fill("random"), names: [], moment: null };
    for (let step = 0; step < 3; step += 1)
      ({ match } = (await same(name, "play", { draft, match, act: { do: "computer" } })).answer);
  });
});

const audited = (same) =>
  everyGame(same, async (name, draft) =>
    assert.equal((await same(name, "begin", { task: "check", draft })).status, 200),
  );

test("every bundled game has the same audit", async () => audited(await both()));

test("and the same with its sources' texts", NO_TEXTS, async () => {
  const same = await both([ASTRAGAL_SOURCES, ASTRAGAL_CORPUS].flatMap(filesIn).filter((it) => it.endsWith(".txt")));
  await audited(same);
  const { answer } = await same("tugea", "inspect", (await same("tugea", "open", { bundled: "tugea" })).answer);
  assert(answer.tally.verified > 0);
});

test("the report, the review, the kin and a solution are the same", async () => {
  const same = await both();
  const draft = (await same("ferry", "open", { bundled: "ferry" })).answer;
  const small = { name: "dash.game", text: readFileSync("tests/suite/workbench/dash.game", "utf8") };
  for (const [route, question] of [
    ["begin", { task: "report", quotes: true, games: 200, draft }],
    ["begin", { task: "simulate", players: "mixed", games: 10, draft }],
    ["begin", { task: "solve", best: true, draft: small }],
    ["similar", draft],
    ["suggestions", small],
  ])
    assert.equal((await same(question.task ?? "", route, question)).status, 200, route);
  for (const name of ["ferry", "tugea", "awangdu", "ur"]) {
    const { answer } = await same(name, "open", { bundled: name });
    const asked = await same(name, "questions", { draft: answer, reader: "another" });
    assert(asked.answer.questions.length > 0, name);
  }
});

test("documents are read alike", NO_TEXTS, async () => {
  const same = await both();
  for (const path of filesIn(ASTRAGAL_FORMATS))
    assert.equal(
      (await same(path, "extract", Buffer.concat([Buffer.from(`${basename(path)}\n`), readFileSync(path)]))).status,
      200,
    );
});

const many = (count, line) => Array.from({ length: count }, (_, at) => line.replaceAll("N", at + 1)).join("");
const USUAL = [
  "board line of 20",
  "track main = 1 to 20, off",
  "pieces 3",
  "dice 1: 1 to 6",
  "win when all own pieces finished",
];

/** With the usual lines, less those that it has its own of. */
function whole(lines) {
  const isNeeded = (line) => !new RegExp(`^${line.split(" ")[0]} `, "m").test(lines);
  return [lines, ...USUAL.filter(isNeeded), ""].join("\n");
}

const LARGE = "board line of 3990\ntrack main = 1 to 3990, off\nplayers 4\n";
/** Each is at a limit or past one, or multiplies several. Those marked true must load. */
const EXTREMES = [
  [true, `forbid ${many(22, "(")}value = 1${many(22, ")")}`],
  [
    true,
    `define d = value = 1\n${Array.from("abcdefg", (_, at) => `define d${many(at + 1, "x")} = ((not d${many(at, "x")}))\n`).join("")}forbid dxxxxxxx`,
  ],
  [true, `forbid move when from is 1${many(600, " or to is 2")}`],
  [true, `${many(4, "with 2 players {\n")}safe 1\n${many(4, "}\n")}`],
  [true, `safe 1${many(2500, ", 2")}`],
  [true, many(1990, "forbid value = 6 and from is 3\n")],
  [true, `${LARGE}pieces 250\ndice 1: 1 to 120\n${many(600, "safe N\n")}`],
  [true, `${LARGE}${many(990, "jump N to 3000\n")}`],
  [true, "dice 40: 0 to 3"],
  [false, `${LARGE}dice 1: 1 to 120\n${many(1900, "allow move to N when value = 1\n")}`],
  [
    false,
    `${LARGE}dice 1: 1 to 120\n${many(1500, "action aN using value when value = 1 or value = 2 or value = 3: add 1 to hand\n")}`,
  ],
  [false, "dice 40: 1 to 120"],
  [false, "board grid of 65536 by 65536"],
  [false, "board cross of 4000 by 4000"],
  [false, "pieces 999999999\nplayers 4294967298"],
  [false, "track main = 1 to 4294967297, off"],
  [false, `forbid ${many(3900, "(")}move${many(3900, ")")}`],
  [false, `forbid ${many(7900, "(")}`],
  [false, `forbid ${many(1900, "not ")}move`],
  [false, `forbid value = 0${many(1900, " + 1")}`],
  [false, `forbid value = ${many(3900, "- ")}1`],
  [false, `forbid move when ${many(700, "afterwards ")}value = 1`],
  [false, `${many(50_000, "with 2 players {\n")}`],
  [false, `${many(2000, "define dN = dN0\n")}forbid d1`],
  [false, "#".repeat(2 ** 20)],
  [false, "on landing: move piece back by 1\ntrack main = 1 to 20, repeat"],
];

test("games at and past the limits get the same answers", async () => {
  const same = await both();
  for (const [loads, lines] of EXTREMES) {
    const [draft, what] = [{ name: "it.game", text: whole(lines) }, lines.slice(0, 100)];
    await same(what, "highlight", draft);
    const { answer } = await same(what, "inspect", draft);
    assert(!loads || answer.views, `${what}: ${answer.findings}`);
    await same(what, "tidy", draft);
    await same(what, "begin", { task: "simulate", players: "random", games: 1, draft });
  }
});

test("so do the mistakes whose messages are pinned", async () => {
  const same = await both();
  for (const file of ["beginner", "rules", "syntax"])
    for (const lines of readFileSync(`tests/suite/mistakes/${file}.txt`, "utf8").trimEnd().split("\n\n"))
      await same(lines, "inspect", { name: "it.game", text: whole(lines) });
});

test("and documents that are nested deeply", async () => {
  const same = await both();
  const nested = (depth, tag) => `${many(depth, `<${tag}>`)}Words.${many(depth, `</${tag}>`)}`;
  const pdf = `%PDF-1.4\n1 0 obj\n${many(100_000, "[")}\nendobj\nxref\n0 2\n0000000000 65535 f \n0000000009 00000 n \n`;
  for (const document of [
    `a.xml\n<TEI><text>${nested(990, "div")}</text></TEI>`,
    `a.xml\n<TEI><text>${nested(100_000, "div")}</text></TEI>`,
    `a.html\n<html>${nested(100_000, "div")}`,
    `a.pdf\n${pdf}trailer\n<< /Size 2 /Root 1 0 R >>\nstartxref\n${pdf.indexOf("xref")}\n%%EOF`,
  ])
    await same(document.slice(0, 40), "extract", Buffer.from(document));
});
