// Every view, on three screens, by day and by night.

import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { CITED, inBrowser } from "./bench.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const DEVICES = {
  desktop: {},
  "desktop by night": { colorScheme: "dark" },
  tablet: { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true },
  phone: PHONE,
  "phone by night": { ...PHONE, colorScheme: "dark" },
};

/** What is wider than its place, and the labels of boards that are under 10 px. */
function misfits() {
  const panes = document.querySelectorAll(
    "html, #shelf, [role=tabpanel], dialog[open], .result, .result .a-scroll, #field, #findings",
  );
  const wide = [...panes]
    .filter((it) => it.scrollWidth > it.clientWidth + 1)
    .map((it) => `${it.id || it.className || it.tagName} is too wide`);
  const labels = [...document.querySelectorAll(".picture text, #fall text")].filter((it) => it.checkVisibility());
  const small = labels.filter((it) => it.getAttribute("font-size") * it.getScreenCTM().a < 10);
  return [...wide, ...small.map((it) => `${it.textContent} is too small`)];
}

/** Gives a function that looks a view over, and the list of what it has found. With SCREENSHOTS, it keeps a picture there. */
function inspector(page, device) {
  const faults = [];
  async function look(view) {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    const barriers = violations.map((it) => `${it.id} at ${it.nodes.slice(0, 3).map((node) => node.target)}`);
    faults.push(...[...barriers, ...(await page.evaluate(misfits))].map((it) => `${view}: ${it}`));
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${device}-${view}.png`) });
  }
  return { look, faults };
}

const FILES = { ...CITED, "dash.game": CITED["dash.game"].replace("pieces 2", 'pieces 3 [notes "two pebbles"]') };

for (const [device, settings] of Object.entries(DEVICES)) {
  inBrowser(
    `every view fits a ${device}, and has no barrier that axe can find`,
    FILES,
    async (bench) => {
      const { page, open, tab, press, see, answer, checked, settled, replace } = bench;
      const { look, faults } = inspector(page, device);
      async function dialog(button, view, shows) {
        if (button === "Export…" && (await page.locator("#show-more").isVisible()))
          await page.locator("#show-more").click();
        await page.getByRole("button", { name: button }).click();
        await page.locator(shows).first().waitFor();
        await look(view);
        await answer({}, "Cancel");
      }
      await page.locator("#own-games a").waitFor();
      await look("shelf");
      await dialog("Start a new game", "new", "#new-preview svg");
      await open("Dash");
      if (settings.hasTouch) await tab("Write");
      await replace("own piece", "own p");
      await checked();
      await see("#completions", "pieces");
      await look("writing");
      await page.keyboard.press("Tab");
      await checked();
      await tab("Source");
      await look("source");
      await tab("Review");
      await page.locator("#question svg").first().waitFor();
      await look("review");
      await tab("Measure");
      await press("Simulate");
      await see("#simulating .result", "P1 wins");
      await look("measure");
      await tab("Related");
      await see("#suggestions", /does not say|No gap/);
      await look("related");
      await tab("Learn");
      await page.locator("#phrase").fill("a six gives another throw");
      await see("#phrase-count", "nearest");
      await look("phrases");
      await page.getByRole("radio", { name: "Manual" }).check();
      await page.getByLabel("Page of the manual").selectOption("reference");
      await see("#manual", "Every form");
      await look("manual");

      await press("All games");
      await open("Tugea");
      await tab("Board");
      await page.locator("#picture svg").waitFor();
      await page.waitForFunction(
        () =>
          document.querySelector("#picture svg").clientWidth ===
          document.querySelector("#picture svg").viewBox.baseVal.width,
      );
      await look("board");
      await dialog("Export…", "export", "#export-preview svg");
      await tab("Rules");
      await look("rules");
      await tab("Readings");
      await page.locator("#comparing [name=games]").selectOption("200");
      await press("Compare");
      await page.locator("#comparing .a-chart").first().scrollIntoViewIfNeeded();
      await look("readings");
      await tab("Play");
      await settled();
      await page.locator("#pace").selectOption("fast");
      await press("Throw");
      await see("#log", "You throw");
      await settled();
      await page.locator("#play").evaluate((it) => it.scrollTo(0, 0));
      await look("play");
      assert.deepEqual(faults, []);
      const isDark = await page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 60);
      assert.equal(isDark, settings.colorScheme === "dark");
    },
    settings,
  );
}

inBrowser(
  "a large board is played by touch on a phone, with no label under 10 px",
  {},
  async (bench) => {
    const { page, sitDown, see, settled } = bench;
    await sitDown("Pachisi", "human");
    while (!(await page.locator("#field .can-move, #field .picked").count())) {
      await page.locator("#controls button:enabled").first().click();
      await settled();
    }
    assert.deepEqual(await page.evaluate(misfits), []);
    if (!(await page.locator("#field .picked").count())) await page.locator("#field .can-move").first().tap();
    await page.locator("#field .can-land").first().tap();
    await see("#log", /moves|brings/);
  },
  PHONE,
);
