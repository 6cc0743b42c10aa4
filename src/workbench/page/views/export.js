// Taking away the game, a link to it, a picture, the rule sheet, the report or the references.

import { ask, explain, oneAtATime, Problem, runJob } from "../frame/api.js";
import { converse, notify } from "../frame/dialogs.js";
import { byId, download, fieldsOf, formIn, make, showView } from "../frame/dom.js";
import { line } from "../playing/kept.js";
import { linkToGame } from "../shelf/links.js";
import { draft, stem } from "../frame/draft.js";

/** About 300 dots to the inch, across a page. */
const PNG_PIXELS = 2400;
/** @type {Record<string, string>} */
const ENDINGS = {
  rules: "-rules.txt",
  markdown: "-rules.md",
  references: "-references.txt",
  bibtex: ".bib",
  csl: "-references.json",
};

const form = formIn("export-dialog");
const isPicture = () => ["png", "svg"].includes(fieldsOf(form).what);
const isReport = () => ["report", "playable"].includes(fieldsOf(form).what);

/** @returns {Promise<string>} */
async function drawing() {
  const { monochrome, tracks, caption, position } = fieldsOf(form);
  const how = {
    monochrome: Boolean(monochrome),
    tracks: Boolean(tracks),
    caption,
    match: position ? line.match : null,
  };
  return (await ask("export", { draft: draft(), what: "board", ...how })).text;
}

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function rasterised(svg) {
  const image = make("img", { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  await image.decode();
  const scale = PNG_PIXELS / Math.max(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((it) => Math.round(it * scale));
  const canvas = new OffscreenCanvas(width, height);
  const paper = canvas.getContext("2d");
  if (!paper) throw new Problem("this browser cannot make a PNG", "save an SVG drawing instead");
  paper.fillStyle = "#fff";
  paper.fillRect(0, 0, width, height);
  paper.drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @param {AbortSignal} signal */
async function takeAway(signal) {
  const { what, quotes } = fieldsOf(form);
  if (what === "svg") return download(`${stem()}.svg`, await drawing(), "image/svg+xml");
  if (what === "png") return download(`${stem()}.png`, await rasterised(await drawing()), "image/png");
  if (what === "game") return download(draft().name, draft().text, "application/octet-stream");
  if (what === "link") return copyLink();
  if (!isReport()) return download(stem() + ENDINGS[what], (await ask("export", { draft: draft(), what })).text);
  const status = byId("exporting");
  status.textContent = "Checking and playing the game…";
  const task = { task: "report", draft: draft(), quotes: Boolean(quotes), playable: what === "playable" };
  const report = await runJob(task, signal, (done, total) => {
    status.textContent = `Playing the game… ${Math.floor((100 * done) / total)}%`;
  }).finally(() => status.replaceChildren());
  if (report) download(`${stem()}-${what}.html`, report.page, "text/html");
}

async function copyLink() {
  form.link.value ||= await linkToGame();
  form.link.select();
  try {
    await navigator.clipboard.writeText(form.link.value);
  } catch {
    throw new Problem("this browser does not let the page copy", "the link is selected: copy it yourself");
  }
  notify("The link is copied.");
}

form.oninput = oneAtATime(async () => {
  const isLink = fieldsOf(form).what === "link";
  byId("export-board").hidden = !isPicture();
  byId("export-report").hidden = !isReport();
  byId("export-link").hidden = !isLink;
  byId("export-yes").textContent = isLink ? "Copy" : "Download";
  const trouble = form.querySelector(".trouble");
  const say = (/** @type {unknown} */ error) => trouble?.replaceChildren(...explain(error));
  trouble?.replaceChildren();
  if (isLink) form.link.value = (await linkToGame().catch(say)) ?? "";
  if (isPicture()) showView(byId("export-preview"), (await drawing().catch(say)) ?? "");
});

byId("export").onclick = byId("save-picture").onclick = async () => {
  const closing = new AbortController();
  await converse("export-dialog", {}, () => takeAway(closing.signal));
  closing.abort();
};
