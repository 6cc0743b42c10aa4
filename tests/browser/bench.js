// One browser for all the tests, and for each a workbench in a folder of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM = resolve(
  fileURLToPath(new URL("../..", import.meta.url)),
  process.env.CARGO_TARGET_DIR ?? "target",
  "debug/astragal",
);
/** Only a test that is going to fail waits this long. */
const PATIENCE_MILLISECONDS = 90_000;

const env = { ...process.env, ASTRAGAL_SOURCES: undefined };
const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
assert(executablePath, "there is no `chromium` on the PATH");
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** What a test can do with its page and its folder. */
function benchFor(page, folder) {
  const bench = {
    page,
    pathOf: (name) => join(folder, name),
    read: (name, encoding = "utf8") => readFileSync(join(folder, name), encoding),
    write: (name, text) => writeFileSync(join(folder, name), text),
    run: (...words) => JSON.parse(execFileSync(PROGRAM, [...words, "--json"], { cwd: folder, env })),
    text: () => page.locator("#text").inputValue(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** Waits until an element holds some words. */
    see: (selector, hasText) => page.locator(selector).filter({ hasText }).first().waitFor(),
    checked: () => page.locator('#audit[aria-busy="false"]').waitFor(),
    settled: () => page.locator('#table[aria-busy="false"]').waitFor(),
    tab: (name) => page.getByRole("tab", { name }).click(),
    async open(title) {
      await page
        .getByRole("link")
        .filter({ has: page.getByText(title, { exact: true }) })
        .click();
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
      for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
      await dialog.getByRole("button", { name: button, exact: true }).click();
      await dialog.waitFor({ state: "detached" });
    },
  };
  return bench;
}

/** A test that also fails if the page throws, breaks its security policy or asks for anything from elsewhere. */
export function inBrowser(title, files, body) {
  test(title, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "games-"));
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    const server = spawn(PROGRAM, ["serve", "--port", "0"], { cwd: folder, env, stdio: ["ignore", "pipe", "ignore"] });
    const listening = once(createInterface(server.stdout), "line");
    const context = await browser.newContext({ viewport: { width: 1360, height: 820 }, reducedMotion: "reduce" });
    t.after(async () => {
      await context.close();
      server.kill();
      rmSync(folder, { recursive: true });
    });
    const [address] = await listening;
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    // The page draws its seeds from here, so every run plays the same games.
    await context.addInitScript(() => (crypto.getRandomValues = (numbers) => numbers.fill(7)));
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    await page.goto(address);
    await body(benchFor(page, folder));
    assert.deepEqual(faults, []);
  });
}

export const DASH = readFileSync(new URL("../suite/workbench/dash.game", import.meta.url), "utf8");
