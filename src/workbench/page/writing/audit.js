// The findings, the board and the rule sheet, which follow the typing.

import { afterPause, ask, connection, explain, oneAtATime, Problem } from "../frame/api.js";
import { byId, count, hit, pause, showView } from "../frame/dom.js";
import { tabs } from "../frame/tabs.js";
import { onResize, room, showBoard } from "../views/board.js";
import { showReadings } from "../views/readings.js";
import { showPassage, showSources } from "../views/sources.js";
import * as editor from "./editor.js";
import { choices, choose, draft, game } from "../frame/draft.js";
import { underline } from "./paint.js";

const TYPING_MILLISECONDS = 180;
const RETRY_MILLISECONDS = 3000;

/** For each finding, the change that its hint spells out; and the text that they are for. */
let fixes = { text: "", edits: /** @type {(editor.Edit | null)[]} */ ([]) };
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

/** @param {{errors: number, warnings: number, hasWork: boolean, verified: number, unverified: number}} tally */
function showTally({ errors, warnings, hasWork, verified, unverified }) {
  const mistakes = errors ? count(errors, "mistake") : "✓ No mistakes";
  const mood = warnings ? "warning" : "good";
  const parts = [mistakes, warnings && count(warnings, "warning"), hasWork && "citing to do"];
  summarise(errors ? "error" : mood, parts.filter(Boolean).join(", "));
  const citations = [
    verified && `${count(verified, "citation")} verified`,
    unverified && `${count(unverified, "citation")} not verified`,
  ];
  byId("citations").textContent = citations.filter(Boolean).join(", ");
}

/** @param {any} answer */
function show(answer) {
  byId("title").textContent = byId("playing-title").textContent = answer.title;
  document.title = `${answer.title} · Astragal`;
  showTally(answer.tally);
  showView(byId("findings"), answer.findings);
  underline(answer.places);
  fixes = { text: editor.text(), edits: answer.fixes };
  showBoard(answer.views, answer.sketch);
  if (answer.views) showView(byId("rules"), answer.views.rules);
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
    const answer = await ask("inspect", { ...draft(), room: room() });
    if (asked !== JSON.stringify(draft())) return;
    byId("audit").ariaBusy = "false";
    show(answer);
  } catch (error) {
    summarise("error", ...(byId("lost").hidden ? explain(error) : ["Not checked"]));
    if (error instanceof Problem && error.isPassing) pause(RETRY_MILLISECONDS).then(inspect);
  }
});

game.addEventListener("open", () => {
  for (const id of ["rules", "findings", "verdicts"]) showView(byId(id), "");
  byId("title").textContent = draft().name;
  byId("citations").textContent = "";
  byId("audit").ariaBusy = "true";
  summarise("", "Checking…");
  showSources([]);
  inspect();
});
game.addEventListener("change", () => (byId("audit").ariaBusy = "true"));
game.addEventListener("change", afterPause(TYPING_MILLISECONDS, inspect));
onResize(afterPause(TYPING_MILLISECONDS, inspect));
connection.addEventListener("found", () => draft().name && inspect());
tabs.addEventListener("change", showStandings);

for (const id of ["findings", "rules", "checking"]) {
  byId(id).addEventListener("click", (event) => {
    // The views link to places in a report; here they lead to the line.
    if (hit(event, "a")) event.preventDefault();
    const [fix, passage] = [hit(event, "[data-fix]"), hit(event, "[data-source]")];
    const edit = fix && fixes.text === editor.text() && fixes.edits[Number(fix.getAttribute("data-fix"))];
    if (edit) editor.apply(edit);
    if (passage instanceof HTMLElement) showPassage(passage.dataset);
    if (fix || passage || hit(event, "[data-manual]")) return;
    const line = Number(hit(event, "[data-line]")?.getAttribute("data-line"));
    if (line && (hit(event, "button") || getSelection()?.type !== "Range")) editor.goToLine(line);
  });
}
