// A game in play. The page keeps what has happened, and the program replays it by the rules as they stand.

import { afterPause, ask, connection, explain, oneAtATime } from "../frame/api.js";
import { bringBack, notify } from "../frame/dialogs.js";
import { byId, isShown, pause, sentence } from "../frame/dom.js";
import { keep, recall } from "../frame/store.js";
import { choose, draft, game } from "../frame/draft.js";
import { showChoices } from "./choosing.js";
import { fly, onResize, room, showField } from "./field.js";
import { branch, earlier, keepLine, line, newMatch, takeUp, update } from "./kept.js";
import { showSeats, tell } from "./telling.js";
import { offerQuestions } from "./why.js";

/** @typedef {import("./kept.js").Match} Match */
/** @typedef {{do: string, text?: string}} Deed */

/** What the computer waits before each throw or move. @type {Record<string, number>} */
const PACE_MILLISECONDS = { slow: 1800, steady: 800, fast: 0 };
const RESIZE_MILLISECONDS = 120;

const table = byId("table");
const slider = byId("moment", HTMLInputElement);
const pace = byId("pace", HTMLSelectElement);
const animate = byId("animate", HTMLInputElement);

/** Sends `show` when the table shows something new, and `unkept` when the browser will not keep it. */
export const playing = new EventTarget();

/** What is to be done when the program is next asked. @type {Deed | null} */
let wanted = null;
/** Whether the program is doing one now. */
let isActing = false;
/** The moment that an answer to "why" is about. */
let explained = "";
/** How an earlier moment came to be shown. The computer does not play on from one unasked. @type {"slid" | "undone" | null} */
let looking = null;

/**
 * Sets aside whatever the program is still working out.
 * @param {Partial<Match>} fresh
 * @param {Deed | null} deed
 */
function change(fresh, deed = null) {
  update({ match: { ...line.match, ...fresh } });
  wanted = deed;
  refresh();
}

/** @param {Deed} deed */
function act(deed) {
  if (wanted || isActing) return;
  looking = null;
  if (deed.do !== "computer") update({ before: undefined });
  change({}, deed);
}

export function refresh() {
  if (!isShown("play")) return;
  table.ariaBusy = "true";
  advance();
}

const advance = oneAtATime(async () => {
  const [asked, deed] = [line.match, wanted];
  [wanted, isActing] = [null, Boolean(deed)];
  // Only a board that is laid out can be measured.
  table.hidden = false;
  const view = await ask("play", { draft: draft(), match: asked, act: deed, room: room() }).catch((error) => {
    byId("no-play").replaceChildren("The game cannot be played yet. ", ...explain(error));
    byId("no-play").hidden = error.isPassing;
    table.hidden = !error.isPassing;
  });
  const isAnimated = animate.checked && pace.value !== "fast" && Boolean(deed && !/undo|redo|resume/.test(deed.do));
  if (view && isAnimated && asked === line.match) await fly(view.flights);
  isActing = false;
  if (asked !== line.match) return;
  table.ariaBusy = "false";
  if (!view) return;
  byId("no-play").hidden = true;
  if (view.isCut) {
    branch(view.match);
    notify("The game that you played before is kept under Earlier games.");
  }
  update({ match: view.match, length: view.length, state: view.headline });
  if (!keepLine()) playing.dispatchEvent(new Event("unkept"));
  show(view, isAnimated);
  if (view.waits !== "computer" || isHeld() || pace.value === "step") return;
  pause(PACE_MILLISECONDS[pace.value]).then(
    () => line.match === view.match && isShown("play") && act({ do: "computer" }),
  );
});

function isHeld() {
  return looking !== null && line.match.moment !== null;
}

/**
 * @param {any} view
 * @param {boolean} isAnimated
 */
function show(view, isAnimated) {
  const side = view.seats[view.seat]?.side ?? 0;
  const isSlid = isHeld() && looking === "slid";
  showField(view.board, view.moved);
  tell(view, isAnimated);
  showSeats(view, change);
  offerQuestions(side);
  const moment = JSON.stringify([view.match.record, view.shown, view.remark]);
  if (moment !== explained) byId("why").replaceChildren(...sentence(view.remark ?? "").filter(Boolean));
  explained = moment;
  const moves = isSlid ? [] : view.moves;
  showChoices({ moves, side, play: ({ text }) => act({ do: "move", text }) }, mainChoice(view.waits, isSlid));
  Object.assign(slider, { max: view.length, value: view.shown });
  byId("moment-text").textContent = `${view.shown} of ${view.length}`;
  const can = {
    undo: view.shown > 0 || line.before,
    redo: view.shown < view.length || line.before,
    back: view.shown > 0,
    forward: view.shown < view.length,
  };
  for (const [id, isAble] of Object.entries(can)) byId(id, HTMLButtonElement).disabled = !isAble;
  playing.dispatchEvent(new Event("show"));
}

/**
 * @param {string} waits for whom or what
 * @param {boolean} isSlid
 * @returns {[string, (() => void)?]}
 */
function mainChoice(waits, isSlid) {
  if (waits === "resuming") return ["Play on from here", () => act({ do: "resume" })];
  if (isSlid || (waits === "computer" && isHeld())) return ["Play on from here", playOn];
  if (waits === "computer" && pace.value === "step") return ["Next", () => act({ do: "computer" })];
  if (waits === "nothing") return ["Play again", restart];
  return ["Throw", waits === "throw" ? () => act({ do: "throw" }) : undefined];
}

function playOn() {
  looking = null;
  change({});
}

/** @param {Match} match to put on the table, keeping the one that is there */
export function begin(match) {
  branch(match);
  playOn();
}

function restart() {
  const isLeft = line.length > 0;
  begin(newMatch(line.match));
  if (isLeft) notify("A new game has begun. The last is kept.", bringBack(resumeBefore));
}

/** @param {import("./kept.js").Line} other */
export function resume(other) {
  takeUp(other);
  choose(other.choices);
  change({ moment: null });
}

function resumeBefore() {
  const other = earlier().find((it) => it.id === line.before) ?? earlier()[0];
  if (other) resume(other);
}

/** @param {"undo" | "redo"} way */
function retrace(way) {
  const isAtEnd = way === "undo" ? (line.match.moment ?? line.length) === 0 : line.match.moment === null;
  if (isAtEnd) return line.before ? resumeBefore() : undefined;
  looking = "undone";
  return change({}, { do: way });
}

/** @param {number} moment */
function stepTo(moment) {
  looking = "slid";
  change({ moment: moment >= line.length ? null : Math.max(moment, 0) });
}

slider.oninput = () => stepTo(slider.valueAsNumber);
byId("back").onclick = () => stepTo((line.match.moment ?? line.length) - 1);
byId("forward").onclick = () => stepTo((line.match.moment ?? line.length) + 1);
byId("restart").onclick = restart;
byId("undo").onclick = () => retrace("undo");
byId("redo").onclick = () => retrace("redo");
byId("pacing").onchange = () => {
  keep("pacing", { pace: pace.value, animate: animate.checked });
  refresh();
};
onResize(afterPause(RESIZE_MILLISECONDS, refresh));
connection.addEventListener("found", refresh);
game.addEventListener("change", refresh);
game.addEventListener("open", () => {
  const pacing = recall("pacing") ?? { pace: "steady", animate: !matchMedia("(prefers-reduced-motion)").matches };
  [pace.value, animate.checked, looking, wanted] = [pacing.pace, pacing.animate, "undone", null];
  showField("", []);
});
