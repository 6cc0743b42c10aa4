// The page to send: a report in which the game is played.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { CITED, inBrowser, isFirefox, ONLY_SERVED, ONLY_SITE } from "./bench.js";
import { playToTheEnd } from "./clicking.js";
import { env, PROGRAM, SITE } from "./hosts.js";

/** Opens a file from the disk, with no network, and gives the frame of its game. */
async function fromDisk({ page, server, pathOf }, name, ending = "") {
  await server.stop();
  if (!isFirefox) await page.context().setOffline(true);
  await page.goto(pathToFileURL(pathOf(name)) + ending);
  return gameIn(page);
}

async function gameIn(holder) {
  const frame = await (await holder.waitForSelector("#game-only")).contentFrame();
  await frame.locator('#table[aria-busy="false"]').waitFor();
  await frame.locator("#pace").selectOption("fast");
  return frame;
}

function report({ pathOf }, ...words) {
  const call = ["report", ...words, "--playable", "--site", SITE, "--games", "20", "-o", "sent.html"];
  execFileSync(PROGRAM, call, { cwd: pathOf("."), env });
}

inBrowser(
  "a saved page of Tugea is played to its end from a disk, with no network",
  {},
  async (bench) => {
    await bench.open("Tugea");
    const { name, bytes } = await bench.exported("playable");
    writeFileSync(bench.pathOf(name), bytes);
    const frame = await fromDisk(bench, name, "#game-only");
    assert.equal(await bench.page.locator("#rules h2").textContent(), "The rules");
    assert.deepEqual(
      await frame
        .locator(".option small")
        .filter({ hasText: /^(?!default$)./ })
        .allTextContents(),
      ["unplayable"],
    );
    assert.match(await frame.locator("fieldset[name=finish] p").textContent(), /finish/);
    assert.match(await playToTheEnd(bench.page, frame), /^(You win|Gold wins)$/);
  },
  ONLY_SITE,
);

const BUILT_ON = {
  ...CITED,
  "mine.game": `game "Mine </script><b>"
based on "dash.game"
source notes "Notes" containing "Two children race" supporting
# It often rains.
reading first "Where do pieces start?" {
  off default { }
  on { replace pieces 2 at 3, 4 [notes "two pebbles"] }
}
`,
};

inBrowser(
  "the command saves such a page, which plays under any reading and can leave out the source's words",
  BUILT_ON,
  async (bench) => {
    report(bench, "mine.game", "--no-source-text", "--reading", "first=on");
    const frame = await fromDisk(bench, "sent.html");
    assert.equal(await frame.locator("#playing-title").textContent(), "Mine </script><b>");
    await frame.locator('#field [data-at="3"]').first().waitFor();
    const given = await frame.evaluate(() => atob(document.getElementById("game").textContent));
    assert.match(given, /line of 8/);
    assert.doesNotMatch(given, /rains|pebbles|stones|children/);
    await frame.locator("#act").click();
    await frame.locator("#log", { hasText: "You throw" }).waitFor();
    await frame.locator("#offer-summary").click();
    await frame.getByRole("radio", { name: /^off/ }).check();
    await frame.locator("#moment-text", { hasText: "0 of 0" }).waitFor();
    assert.equal(await frame.locator('#field [data-at="3"]').count(), 0);
    await frame.evaluate(axe.source);
    const { violations } = await frame.evaluate(() => window.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }));
    assert.deepEqual(
      violations.map((it) => it.id),
      [],
    );
    assert.equal(await frame.evaluate(() => localStorage.length + sessionStorage.length), 0);
  },
  ONLY_SITE,
);

inBrowser(
  "it plays in a museum's frame that allows nothing but scripts",
  {},
  async (bench) => {
    report(bench, "ur");
    const frame = '<iframe src="sent.html#game-only" sandbox="allow-scripts" width="900" height="640"></iframe>';
    writeFileSync(bench.pathOf("museum.html"), `<!doctype html><h1>Room 4</h1>${frame}`);
    await bench.page.goto(String(pathToFileURL(bench.pathOf("museum.html"))));
    const game = await gameIn(await (await bench.page.waitForSelector("iframe")).contentFrame());
    await game.locator("#act").click();
    await game.locator("#log", { hasText: "You throw" }).waitFor();
  },
  ONLY_SITE,
);

inBrowser(
  "a server that has no WebAssembly build says how to get one",
  CITED,
  async ({ page, open, press, see }) => {
    await open("Dash");
    await press("Export…");
    await page.locator("#export-dialog [name=what]").selectOption("playable");
    await press("Download");
    await see("#export-dialog .trouble", "astragal site DIR");
  },
  ONLY_SERVED,
);
