// Playing every option of every reading many times, with progress and a way to stop.

import { ask, explain } from "./api.js";
import { byId, pause, showView } from "./dom.js";
import { draft, game } from "./game.js";

const POLL_MILLISECONDS = 250;

const button = byId("compare");
const progress = byId("progress", HTMLProgressElement);
const status = byId("comparing");

/** The run that the page is following. @type {{isCancelled: boolean} | undefined} */
let running;

/** @param {{isCancelled: boolean} | undefined} run */
function setRunning(run) {
  running = run;
  button.textContent = run ? "Cancel" : "Compare";
  progress.hidden = !run;
  progress.removeAttribute("value");
}

/**
 * @param {{isCancelled: boolean}} run
 * @returns {Promise<string>} what to say of how it ended
 */
async function follow(run) {
  const asked = draft();
  const { job } = await ask("compare", { draft: asked, games: Number(byId("games", HTMLSelectElement).value) || null });
  for (;;) {
    const now = await ask("comparison", { job, cancel: run.isCancelled });
    if (now.cancelled) return "Cancelled.";
    if (now.charts !== undefined) {
      showView(byId("comparison"), now.charts);
      return JSON.stringify(asked) === JSON.stringify(draft())
        ? ""
        : "The game has changed since this comparison began.";
    }
    if (now.total) Object.assign(progress, { max: now.total, value: now.done });
    await pause(POLL_MILLISECONDS);
  }
}

button.onclick = async () => {
  if (running) {
    running.isCancelled = true;
    return;
  }
  const run = { isCancelled: false };
  setRunning(run);
  status.replaceChildren("Playing…");
  status.replaceChildren(...(await follow(run).then((words) => [words], explain)));
  setRunning(undefined);
};

game.addEventListener("open", () => {
  if (running) running.isCancelled = true;
  status.replaceChildren();
  showView(byId("comparison"), "");
});
game.addEventListener("change", () => {
  if (!running && byId("comparison").hasChildNodes())
    status.replaceChildren("The game has changed since this comparison.");
});
