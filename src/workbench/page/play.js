// A game in play. The page keeps what has happened, and the program replays it by the rules as they stand.

import { ask, explain, oneAtATime } from "./api.js";
import { markLastMove, markMoves, onPlaceClick } from "./board.js";
import { byId, make, pause, sentence, showView } from "./dom.js";
import { goToLine } from "./editor.js";
import { draft, game, openKey } from "./game.js";
import { keep, recall } from "./store.js";
import { tabs } from "./tabs.js";

/** @typedef {import("./board.js").Move} Move */
/** @typedef {{seed: number, record: string, agents: string[], moment: number | null}} Match */

const AGENTS = { human: "A person", search: "The computer", random: "Random moves" };
const COMPUTER_MILLISECONDS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 550;

const table = byId("table");
const slider = byId("moment", HTMLInputElement);

/** `moment` is how much of it is shown, while someone steps through. @type {Match} */
export let match = newMatch(["human", "search"]);
/** @type {Move[]} */
let moves = [];
/** @type {string | null} */
let picked = null;
/** What is to be done when the program is next asked. @type {object | null} */
let wanted = null;

/** @param {string[]} agents */
function newMatch(agents) {
  return { seed: crypto.getRandomValues(new Uint32Array(1))[0], record: "", agents, moment: null };
}

/**
 * Sets aside whatever the program is still working out.
 * @param {Partial<Match>} fresh
 * @param {object | null} deed
 */
export function change(fresh, deed = null) {
  match = { ...match, ...fresh };
  wanted = deed;
  refresh();
}

/** @param {object} deed */
function act(deed) {
  if (table.ariaBusy !== "true") change({}, deed);
}

function refresh() {
  if (!byId("play").offsetParent) return;
  table.ariaBusy = "true";
  advance();
}

const advance = oneAtATime(async () => {
  const [asked, deed] = [match, wanted];
  wanted = null;
  const view = await ask("play", { draft: draft(), match, act: deed }).catch((error) => {
    byId("no-play").replaceChildren("The game cannot be played yet. ", ...explain(error));
  });
  if (asked !== match) return;
  byId("no-play").hidden = Boolean(view);
  table.hidden = !view;
  table.ariaBusy = "false";
  if (!view) return;
  match = view.match;
  keep(`match:${openKey()}`, match, "sessionStorage");
  show(view);
  if (view.waits !== "computer") return;
  const shown = match;
  pause(COMPUTER_MILLISECONDS).then(() => match === shown && act({ do: "computer" }));
});

/** @param {any} view */
function show(view) {
  [moves, picked] = [view.moves, null];
  showView(byId("field"), view.board);
  markLastMove(view.moved ?? []);
  showView(byId("fall"), view.fall?.picture ?? "");
  byId("fall-text").textContent = view.fall?.caption ?? "The dice have not been thrown yet.";
  byId("turn").textContent = view.turn;
  byId("why").replaceChildren(...sentence(view.remark ?? ""));
  showChoices(view.waits, moves);
  const starts = new Set(moves.map((move) => move.from));
  pick(starts.size === 1 ? moves[0].from : null);
  showSeats();
  showLog(view.log);
  Object.assign(slider, { max: view.length, value: view.shown });
  byId("moment-text").textContent = `${view.shown} of ${view.length}`;
  for (const id of ["undo", "make-example", "save-record"]) byId(id, HTMLButtonElement).disabled = view.length === 0;
}

/**
 * @param {string} waits for whom or what
 * @param {Move[]} offered
 */
function showChoices(waits, offered) {
  const holder = byId("moves");
  const buttons = offered.map((move) => {
    const point = () => markMoves([move], move.from);
    const stop = () => markMoves(moves, picked);
    return make(
      "button",
      {
        onclick: () => act({ do: "move", text: move.text }),
        onpointerenter: point,
        onpointerleave: stop,
        onkeyup: point,
        onblur: stop,
      },
      move.text,
    );
  });
  const main = (/** @type {string} */ words, /** @type {() => void} */ onclick) =>
    buttons.push(make("button", { className: "primary", onclick }, words));
  if (waits === "throw") main("Throw", () => act({ do: "throw" }));
  if (waits === "looking") main("Play on from here", () => act({ do: "resume" }));
  // The keyboard stays here from turn to turn, even while the computer plays.
  const hasFocus = holder.contains(document.activeElement);
  holder.replaceChildren(...buttons);
  holder.tabIndex = -1;
  if (hasFocus) (buttons[0] ?? holder).focus({ preventScroll: true });
}

function showSeats() {
  const holder = byId("seats");
  if (holder.children.length !== match.agents.length) {
    holder.replaceChildren(
      ...match.agents.map((_, seat) => {
        const select = make(
          "select",
          {},
          ...Object.entries(AGENTS).map(([value, words]) => make("option", { value }, words)),
        );
        select.onchange = () =>
          change({ agents: match.agents.map((agent, other) => (other === seat ? select.value : agent)) });
        return make("label", {}, `P${seat + 1}`, select);
      }),
    );
  }
  holder.querySelectorAll("select").forEach((select, seat) => (select.value = match.agents[seat]));
}

/** @param {string[]} lines */
function showLog(lines) {
  const log = byId("log");
  log.replaceChildren(...lines.map((line) => make("li", {}, line)));
  log.scrollTop = log.scrollHeight;
}

/** @param {string | null} place */
function pick(place) {
  picked = place;
  markMoves(moves, picked);
}

/** @param {{text: string, rules: {text: string, line: number | null}[]}} reason */
function reasonFor({ text, rules }) {
  const quoted = rules.map(({ text: words, line }) => {
    const link = line ? [make("button", { className: "link", onclick: () => goToLine(line) }, `line ${line}`)] : [];
    return make("p", {}, make("code", {}, words), " ", ...link);
  });
  return [make("p", {}, ...sentence(text)), ...quoted];
}

onPlaceClick(async (place) => {
  if (table.ariaBusy === "true") return;
  const meant = moves.filter((move) => move.from === picked && move.to.includes(place));
  byId("why").replaceChildren();
  if (meant.length === 1) return act({ do: "move", text: meant[0].text });
  if (moves.length) showChoices("move", meant.length ? meant : moves);
  if (meant.length) return byId("why").replaceChildren("There is more than one way to get there. Choose one above.");
  const [asked, from] = [match, picked];
  const canMove = moves.some((move) => move.from === place);
  if (canMove) pick(place);
  if (canMove && (from === null || from === place)) return;
  const answer = await ask("why", { draft: draft(), match, from, place });
  // A click on another piece that can move is most likely a change of mind, unless a rule was in the way.
  if (asked === match && (answer.byRule || !canMove)) byId("why").replaceChildren(...answer.reasons.flatMap(reasonFor));
});

/** @param {number} moment */
function stepTo(moment) {
  change({ moment: moment >= Number(slider.max) ? null : Math.max(moment, 0) });
}

slider.oninput = () => stepTo(slider.valueAsNumber);
byId("back").onclick = () => stepTo((match.moment ?? Number(slider.max)) - 1);
byId("forward").onclick = () => stepTo((match.moment ?? Number(slider.max)) + 1);
byId("restart").onclick = () => change(newMatch(match.agents));
byId("undo").onclick = () => change({}, { do: "undo" });
tabs.addEventListener("change", refresh);
game.addEventListener("change", refresh);
game.addEventListener("open", () => {
  match = recall(`match:${openKey()}`, "sessionStorage") ?? newMatch(["human", "search"]);
  table.hidden = true;
});
