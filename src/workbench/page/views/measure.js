// Comparing, simulating, solving and checking in full: each a form with progress and a way to stop.

import { explain, runJob } from "../frame/api.js";
import { byId, download, fieldsOf, link, make, showView } from "../frame/dom.js";
import { line } from "../playing/kept.js";
import { draft, game, stem } from "../frame/draft.js";

/**
 * @param {string} id of its form
 * @param {string} task
 * @param {(fields: Record<string, string>) => object} details
 */
function offerJob(id, task, details) {
  const form = byId(id, HTMLFormElement);
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  const verb = button.textContent;
  const progress = make("progress", { hidden: true, ariaLabel: "Work done" });
  const status = make("span", { role: "status" });
  const result = make("div", { className: "result", tabIndex: 0, role: "group", ariaLabel: `Result of ${verb}` });
  form.append(progress, status, result);
  /** @type {AbortController | undefined} */
  let running;
  /** The game that the result is of. */
  let measured = "";

  const warnIfOld = () => {
    if (!running && result.hasChildNodes() && measured !== JSON.stringify(draft()))
      status.replaceChildren("The game or its readings have changed since this was worked out.");
  };

  /** @param {AbortSignal} signal */
  async function run(signal) {
    const [asked, fields] = [draft(), fieldsOf(form)];
    const question = { task, draft: asked, games: Number(fields.games) || null, ...details(fields) };
    const found = await runJob(question, signal, (value, max) => Object.assign(progress, { max, value }));
    if (!found) return ["Cancelled."];
    measured = JSON.stringify(asked);
    showView(result, found.view);
    return found.csv
      ? [link("Save as a spreadsheet", () => download(`${stem()}-${task}.csv`, found.csv, "text/csv"))]
      : [];
  }

  form.onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (running) return running.abort();
    running = new AbortController();
    [button.textContent, progress.hidden] = ["Cancel", false];
    progress.removeAttribute("value");
    status.replaceChildren("Working…");
    showView(result, "");
    status.replaceChildren(...(await run(running.signal).catch(explain)));
    [running, button.textContent, progress.hidden] = [undefined, verb, true];
    warnIfOld();
  };
  // The buttons of a result are not the form's.
  result.onclick = (event) => event.preventDefault();
  game.addEventListener("change", warnIfOld);
  game.addEventListener("open", () => {
    running?.abort();
    status.replaceChildren();
    showView(result, "");
  });
}

offerJob("comparing", "compare", ({ players }) => ({ skilled: players === "search" }));
offerJob("simulating", "simulate", ({ players }) => ({ players }));
offerJob("solving", "solve", ({ play, from }) => ({
  best: play === "best",
  match: from === "play" ? line.match : null,
}));
offerJob("checking", "check", () => ({}));
