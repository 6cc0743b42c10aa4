// What only the site does: loading, working offline, a new release, and what goes wrong in a browser.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CITED, DASH, inBrowser, isFirefox, ONLY_SITE } from "./bench.js";
import { SITE } from "./hosts.js";

const MOST_BYTES = 3e6;
const IN_CHROMIUM = { skip: ONLY_SITE.skip || (isFirefox && "only Chromium's driver can do this") };

const release = () => JSON.parse(readFileSync(join(SITE, "site.json"))).release;
const keptOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const fetched = (page) => page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));

function pdfOf(words) {
  const stream = `BT /F 12 Tf 72 700 Td (${words}) Tj ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>",
    `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
  ];
  let [body, table] = ["%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"];
  objects.forEach((object, at) => {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${body}${table}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF`;
}

inBrowser(
  "a board shows within 3 MB compressed, and the readers come only for a document",
  CITED,
  async ({ page, open, see, write, server, checked }) => {
    await open("Dash");
    await page.locator("#picture svg").waitFor();
    const paths = ["index.html", ...(await fetched(page)).map((url) => url.slice(server.address.length))];
    const files = paths.filter((it) => readdirSync(SITE, { recursive: true }).includes(it));
    const contents = files.map((it) => readFileSync(join(SITE, it)));
    const total = (all) => all.reduce((sum, it) => sum + it.length, 0);
    const bytes = total(contents.map((it) => gzipSync(it)));
    console.log(`${bytes} bytes before the first board, and ${total(contents)} from a host that compresses nothing`);
    assert(bytes <= MOST_BYTES, `${bytes} bytes`);
    assert.deepEqual(
      files.filter((it) => it.endsWith(".packed")),
      [`${release()}/core.packed`],
    );

    await keptOffline(page);
    await write("sources/notes.txt", pdfOf("Two children race along a line of eight stones."));
    await server.stop();
    await page.reload();
    await see("#findings", "could not be loaded");
    await server.start();
    await page.reload();
    await checked();
    await see("#citations", "1 citation verified");
    await server.stop();
    await page.reload();
    await see("#citations", "1 citation verified");
  },
  ONLY_SITE,
);

inBrowser(
  "after one visit it works offline",
  CITED,
  async (bench) => {
    const { page, press, see, server, replace, read } = bench;
    await keptOffline(page);
    await server.stop();
    await page.goto(`${server.address}index.html`);
    await bench.sitDown("Dash", "human");
    await press("Throw");
    await see("#moment-text", "1 of 1");
    await replace("Dash", "Mine");
    await press("Save");
    await see("#saved", "· Saved");
    assert.match(await read("dash.game"), /"Mine"/);
    assert.match(String((await bench.exported("playable")).bytes), /<iframe/);
  },
  ONLY_SITE,
);

inBrowser(
  "a new release is taken up at once, and files and unsaved text are still there",
  CITED,
  async ({ page, open, replace, see, text, server }) => {
    await keptOffline(page);
    await open("Dash");
    await replace("Dash", "Mine");
    const [next, name] = [mkdtempSync(join(tmpdir(), "next-")), "app-0123456789abcdef"];
    cpSync(SITE, next, { recursive: true });
    renameSync(join(next, release()), join(next, name));
    for (const path of ["index.html", "offline.js"].map((it) => join(next, it)))
      writeFileSync(path, readFileSync(path, "utf8").replaceAll(release(), name));
    server.publish(next);
    await page.reload();
    await see("#citations", "1 citation verified");
    assert((await fetched(page)).some((it) => it.endsWith(`${name}/core.packed`)));
    const isSwapped = (wanted) => caches.keys().then((all) => all.length === 1 && all[0].endsWith(wanted));
    while (!(await page.evaluate(isSwapped, name))) await page.waitForTimeout(100);
    await server.stop();
    rmSync(next, { recursive: true });
    await page.reload();
    await see("#citations", "1 citation verified");
    assert.equal(await text(), CITED["dash.game"].replace("Dash", "Mine"));
  },
  ONLY_SITE,
);

inBrowser(
  "a full store is told of, and nothing is lost",
  {},
  async (bench) => {
    const { page, open, replace, press, see, read, write, has, text } = bench;
    await keptOffline(page);
    const [driver, { origin }] = [await page.context().newCDPSession(page), new URL(page.url())];
    // Before anything is written, since Chromium then remembers how much room there was.
    const { usage } = await driver.send("Storage.getUsageAndQuota", { origin });
    await driver.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 100_000 });
    for (const name of ["dash.game", "old.game~"]) await write(name, DASH);
    await page.reload();
    await open("Dash");
    await replace("Dash", "Mine");
    await bench.tab("Source");
    await press("Add a text…");
    const long = Array.from({ length: 50_000 }, (_, at) => ((at * 2654435761) % 1e9).toString(36)).join(" ");
    await page.getByLabel("Paste the text").evaluate((box, value) => (box.value = value), long);
    await page.getByLabel("A short name").fill("notes");
    await press("Add");
    await see("#source-dialog .trouble", "no more room");
    assert.equal(await page.getByLabel("Paste the text").inputValue(), long);
    await bench.answer({}, "Cancel");
    await see("#unkept", "no more room");
    assert.deepEqual([await read("dash.game"), await has("sources")], [DASH, false]);
    assert.equal(await text(), DASH.replace("Dash", "Mine"));

    await driver.send("Storage.overrideQuotaForOrigin", { origin });
    await press("Save");
    await see("#saved", "· Saved");
    await page.locator("#unkept").waitFor({ state: "hidden" });
    await press("All games");
    await press("Download…");
    await press("Remove the backups for good");
    await see("#notice", "gone");
    assert.deepEqual([await has("old.game~"), await has("dash.game")], [false, true]);
  },
  IN_CHROMIUM,
);

function refuseStorage() {
  const get = () => {
    throw new DOMException("no", "SecurityError");
  };
  for (const name of ["indexedDB", "localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
}

inBrowser(
  "where storage is refused, the page says so, and the work can be downloaded",
  {},
  async (bench) => {
    const { open, replace, press, see, text, downloaded } = bench;
    await see("#unkept", "will not let Astragal keep files");
    await open("Ferry");
    await replace('"Ferry"', '"Mine"');
    await see("#saved", "no room to keep it");
    await press("Save");
    await bench.page.locator("#name-dialog .primary").click();
    await see("#name-dialog .trouble", "Nothing was saved");
    await bench.answer({}, "Cancel");
    await press("All games");
    await open("Ferry");
    assert.match(await text(), /"Mine"/);
    assert.match((await downloaded(() => press("Download everything"))).bytes.toString("latin1"), /^PK[^]*ferry\.game/);
  },
  { ...ONLY_SITE, script: refuseStorage },
);

/** The program panics at a route that it does not have. */
function sendWrongRoutes() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    post.call(this, window.panics ? { ...request, route: "none" } : request);
  };
}

inBrowser(
  "a panic in a worker loses no text",
  { "dash.game": DASH },
  async ({ page, open, replace, press, see, read, text }) => {
    await open("Dash");
    await page.evaluate(() => (window.panics = true));
    await replace("Dash", "Mine");
    await see("#summary", /met a bug.*unreachable/);
    await press("Save");
    await see("#notice", "Your text is safe");
    assert.deepEqual([await read("dash.game"), await text()], [DASH, DASH.replace("Dash", "Mine")]);
    await page.evaluate(() => (window.panics = false));
    await press("Save");
    await see("#saved", "· Saved");
    assert.equal(await read("dash.game"), DASH.replace("Dash", "Mine"));
  },
  { ...ONLY_SITE, script: sendWrongRoutes, provoked: /met a bug/ },
);

inBrowser("long work shows its progress, and typing is answered meanwhile", {}, async (bench) => {
  const { page, open, tab, press, see, replace } = bench;
  await open("Tugea");
  await tab("Measure");
  await page.locator("#simulating [name=players]").selectOption("search");
  await page.locator("#simulating [name=games]").selectOption("200000");
  await press("Simulate");
  await page.waitForFunction(() => document.querySelector("#simulating progress").value > 0);
  await replace('"Tugea"', '"Mine"');
  await see("#title", "Mine");
  await press("Cancel");
  await see("#simulating", "Cancelled");
});
