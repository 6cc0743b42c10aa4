// The findings, the board and the rule sheet, which follow the typing.

import { ask, explain, oneAtATime, Problem } from "./api.js";
import { byId, count, hit, pause, showView } from "./dom.js";
import * as editor from "./editor.js";
import { choices, choose, draft, game } from "./game.js";
import { showReadings } from "./readings.js";
import { showSources } from "./sources.js";
import { tabs } from "./tabs.js";

const TYPING_MILLISECONDS = 180;
const RETRY_MILLISECONDS = 2000;
const VIEWS = ["picture", "falls", "rules"];

let timer = 0;
/** The draft whose rule sheet may have rules that are reviewed, and does not show them yet. */
let unreviewed = "";

/** Which rules are reviewed takes too long to follow typing, so it is asked only while they are in view. */
const showStandings = oneAtATime(async () => {
  const asked = JSON.stringify(draft());
  if (asked !== unreviewed || byId("rules").hidden) return;
  const answer = await ask("standings", draft()).catch(() => undefined);
  if (!answer || asked !== JSON.stringify(draft())) return;
  showView(byId("rules"), answer.rules);
  unreviewed = "";
});

/**
 * @param {string} mood
 * @param {(Node | string)[]} words
 */
function summarise(mood, ...words) {
  byId("summary").className = mood;
  byId("summary").replaceChildren(...words);
}

/** @param {{errors: number, warnings: number, verified: number, unverified: number}} tally */
function showTally({ errors, warnings, verified, unverified }) {
  const mistakes = errors ? count(errors, "mistake") : "✓ No mistakes";
  const mood = warnings ? "warning" : "good";
  summarise(errors ? "error" : mood, warnings ? `${mistakes}, ${count(warnings, "warning")}` : mistakes);
  const citations = [
    verified && `${count(verified, "citation")} verified`,
    unverified && `${count(unverified, "citation")} not verified`,
  ];
  byId("citations").textContent = citations.filter(Boolean).join(", ");
}

/** @param {any} answer */
function show(answer) {
  byId("title").textContent = answer.title;
  document.title = `${answer.title} · Astragal`;
  showTally(answer.tally);
  showView(byId("findings"), answer.findings);
  editor.underline(answer.places);
  byId("stale").hidden = Boolean(answer.views) || !byId("picture").hasChildNodes();
  if (answer.views) for (const id of VIEWS) showView(byId(id), answer.views[id]);
  unreviewed = answer.views && answer.tally.verified ? JSON.stringify(draft()) : "";
  showStandings();
  showSources(answer.sources);
  showReadings(answer);
  // Choices that the game no longer offers are let go.
  if (answer.views && JSON.stringify(answer.choices) !== JSON.stringify(choices)) choose(answer.choices);
}

const inspect = oneAtATime(async () => {
  const asked = JSON.stringify(draft());
  try {
    const answer = await ask("inspect", draft());
    if (asked !== JSON.stringify(draft())) return;
    byId("audit").ariaBusy = "false";
    show(answer);
  } catch (error) {
    summarise("error", ...explain(error));
    if (error instanceof Problem && error.isPassing) pause(RETRY_MILLISECONDS).then(inspect);
  }
});

game.addEventListener("open", () => {
  for (const id of [...VIEWS, "findings", "verdicts"]) showView(byId(id), "");
  byId("title").textContent = byId("citations").textContent = "";
  byId("audit").ariaBusy = "true";
  summarise("", "Checking…");
  showSources([]);
  inspect();
});
game.addEventListener("change", () => {
  byId("audit").ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(inspect, TYPING_MILLISECONDS);
});

tabs.addEventListener("change", showStandings);

for (const id of ["findings", "rules"]) {
  byId(id).addEventListener("click", (event) => {
    // The views link to places in a report; here they lead to the line.
    if (hit(event, "a")) event.preventDefault();
    const line = Number(hit(event, "[data-line]")?.getAttribute("data-line"));
    if (line && getSelection()?.type !== "Range") editor.goToLine(line);
  });
}
