// One browser for all the tests, and for each a workbench in a folder of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { env, hostFor, PROGRAM, SITE } from "./hosts.js";

/** Only a test that is going to fail waits this long. */
const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 90_000);

export const isFirefox = process.env.BROWSER_PROGRAM === "firefox-esr";
const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, process.env.BROWSER_PROGRAM ?? "chromium"))
  .find(existsSync);
assert(executablePath, "the browser is not on the PATH");
// This channel drives a Firefox that is not Playwright's own.
const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath }));
after(() => browser.close());

/** Firefox does not tell its driver of downloads, so the file is caught as the page offers it. */
async function offered(page, act) {
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    let latest;
    window.offered = undefined;
    URL.createObjectURL = (blob) => create((latest = blob));
    HTMLAnchorElement.prototype.click = async function () {
      window.offered = { name: this.download, bytes: (await latest.bytes()).toBase64() };
    };
  });
  await act();
  const { name, bytes } = await (await page.waitForFunction(() => window.offered)).jsonValue();
  return { name, bytes: Buffer.from(bytes, "base64") };
}

/** What a test can do with its page and its folder. */
function benchFor(page, folder, host) {
  const inFolder = async (look) => look(await host.fetchFiles(page));
  const bench = {
    page,
    server: host.server,
    has: (name) => inFolder(() => existsSync(join(folder, name))),
    /** The same folder in another tab. */
    async anotherTab(address = page.url()) {
      const other = await page.context().newPage();
      await other.goto(address);
      return benchFor(other, folder, host);
    },
    /** The name and the bytes of what a deed downloads. */
    async downloaded(act) {
      if (isFirefox) return offered(page, act);
      const [download] = await Promise.all([page.waitForEvent("download"), act()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
    /** Opens Export, chooses what to take away, and lets `adjust` set the rest. */
    async exported(what, adjust = () => {}) {
      await bench.press("Export…");
      await page.locator("#export-dialog [name=what]").selectOption(what);
      await adjust();
      return bench.downloaded(() => bench.answer({}, "Download"));
    },
    caretLine: () =>
      page
        .locator("#text")
        .evaluate(
          (box) =>
            box.value.slice(0, box.selectionStart).split("\n").at(-1) +
            box.value.slice(box.selectionStart).split("\n")[0],
        ),
    /** Sits down to play against a person, or against the computer with no waiting. */
    async sitDown(title, opponent) {
      await bench.open(title);
      await bench.tab("Play");
      await bench.settled();
      await page.locator("#pace").selectOption("fast");
      await page.getByLabel("Who is player 2").selectOption(opponent);
      await bench.settled();
    },
    pathOf: (name) => join(folder, name),
    read: (name, encoding = "utf8") => inFolder(() => readFileSync(join(folder, name), encoding)),
    write: (name, text) => host.put(page, { [name]: text }),
    run: (...words) => inFolder(() => JSON.parse(execFileSync(PROGRAM, [...words, "--json"], { cwd: folder, env }))),
    text: () => page.locator("#text").inputValue(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** Waits until an element holds some words. */
    see: (selector, hasText) => page.locator(selector).filter({ hasText }).first().waitFor(),
    checked: () => page.locator('#audit[aria-busy="false"]').waitFor({ state: "attached" }),
    settled: () => page.locator('#table[aria-busy="false"]').waitFor(),
    tab: (name) => page.getByRole("tab", { name, exact: true }).click(),
    async open(title) {
      await page
        .getByRole("link")
        .filter({ has: page.getByText(title, { exact: true }) })
        .first()
        .click();
      await page.locator("#bench").waitFor();
      await bench.checked();
    },
    /** Selects some words in the editor. */
    select: (words) =>
      page.locator("#text").evaluate((box, wanted) => {
        box.focus();
        box.setSelectionRange(box.value.indexOf(wanted), box.value.indexOf(wanted) + wanted.length);
      }, words),
    async replace(words, fresh) {
      await bench.select(words);
      await page.keyboard.type(fresh);
    },
    /** Fills in the open dialog, presses one of its buttons, and waits for it to close. */
    async answer(fields, button) {
      const dialog = page.locator("dialog[open]");
      for (const [label, value] of Object.entries(fields)) {
        // In Firefox, filling adds to a number that is there.
        await dialog.getByLabel(label).evaluate((field) => (field.value = ""));
        await dialog.getByLabel(label).fill(value);
      }
      await dialog.getByRole("button", { name: button, exact: true }).click();
      await dialog.waitFor({ state: "detached" });
    },
  };
  return bench;
}

/**
 * A test that also fails if the page throws, breaks its security policy or asks for anything from elsewhere.
 * `device` is how its browser differs from a desktop's; its `script` runs before the page's own, and
 * `provoked` matches an error that the test causes.
 */
export function inBrowser(title, files, body, { script, skip, provoked, ...device } = {}) {
  test(title, { skip }, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "games-"));
    const host = hostFor(folder);
    await host.server.start();
    const { origin } = new URL(host.server.address);
    const context = await browser.newContext({
      viewport: { width: 1360, height: 820 },
      reducedMotion: "reduce",
      ...device,
    });
    t.after(async () => {
      await context.close();
      await host.close();
      rmSync(folder, { recursive: true });
    });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    // The page draws its seeds from here, so every run plays the same games.
    await context.addInitScript(() => (crypto.getRandomValues = (numbers) => numbers.fill(7)));
    const page = await context.newPage();
    await host.put(page, files);
    if (script) await context.addInitScript(script);
    const faults = [];
    page.on("pageerror", (error) => provoked?.test(error.message) || faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    const isOwn = (url) => url.replace(/^blob:/, "").startsWith(`${origin}/`) || /^(file|data|blob:null)/.test(url);
    context.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    await page.goto(host.server.address);
    await body(benchFor(page, folder, host));
    assert.deepEqual(faults, []);
  });
}

export const ONLY_SITE = { skip: !SITE && "it is of the site" };
export const ONLY_SERVED = { skip: SITE && "it is of `serve`" };

export const DASH = readFileSync(new URL("../suite/workbench/dash.game", import.meta.url), "utf8");
export const ACCOUNT =
  "Two children race along a line of eight stones. Each has two pebbles. Nobody cheats. It often rains.";
/** With a text, and one citation of it. */
export const CITED = {
  "dash.game": DASH.replace("players 2", 'source notes "Notes" containing "Two children race"\nplayers 2').replace(
    "line of 8",
    'line of 8 [notes "line of eight stones"]',
  ),
  "sources/notes.txt": ACCOUNT,
};
