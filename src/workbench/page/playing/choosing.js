// A person's choice: the one large button, the list of moves, and clicks on the board.

import { byId, make } from "../frame/dom.js";
import { markMoves, onPlaceClick } from "./field.js";
import { explainMove } from "./why.js";

/** @typedef {import("./field.js").Move} Move */

/** Two taps within this time are one. */
const DOUBLE_TAP_MILLISECONDS = 350;

const controls = byId("controls");
const mainButton = byId("act", HTMLButtonElement);

/** @type {{moves: Move[], side: number, play: (move: Move) => void}} */
let offer = { moves: [], side: 0, play: () => {} };
/** @type {string | null} */
let picked = null;
let lastTap = -Infinity;

/**
 * @param {typeof offer} fresh
 * @param {[words: string, act?: () => void]} main
 */
export function showChoices(fresh, [words, act]) {
  // The keyboard stays here from turn to turn, even while the computer plays.
  const hasFocus = controls.contains(document.activeElement);
  const isSame = JSON.stringify(fresh.moves) === JSON.stringify(offer.moves);
  offer = fresh;
  Object.assign(mainButton, { textContent: words, disabled: !act, onclick: act ?? null });
  if (!isSame) listMoves(offer.moves);
  const starts = new Set(offer.moves.map((move) => move.from));
  pick(starts.size === 1 ? offer.moves[0].from : isSame && starts.has(picked) ? picked : null);
  const first = controls.querySelector("button:enabled");
  if (hasFocus && !(isSame && byId("moves").contains(document.activeElement)))
    (first instanceof HTMLElement ? first : controls).focus({ preventScroll: true });
}

/** @param {Move[]} moves */
function listMoves(moves) {
  const buttons = moves.map((move) => {
    const point = () => markMoves([move], move.from, offer.side);
    const stop = () => pick(picked);
    const events = {
      onclick: () => offer.play(move),
      onpointerenter: point,
      onpointerleave: stop,
      onkeyup: point,
      onblur: stop,
    };
    return make("button", events, move.words);
  });
  byId("moves").replaceChildren(...buttons);
}

/** @param {string | null} place */
function pick(place) {
  picked = place;
  markMoves(offer.moves, picked, offer.side);
}

onPlaceClick((place) => {
  const { moves } = offer;
  const meant = moves.filter((move) => move.from === picked && move.to.includes(place));
  byId("why").replaceChildren();
  if (meant.length === 1) return offer.play(meant[0]);
  listMoves(meant.length ? meant : moves);
  if (meant.length) return byId("why").replaceChildren("There is more than one way to get there. Choose one above.");
  const [from, canMove] = [picked, moves.some((move) => move.from === place)];
  if (canMove) pick(place);
  // A click on another piece that can move is most likely a change of mind, unless a rule was in the way.
  if (!canMove || (from !== null && from !== place)) explainMove(from, place, canMove);
});

// What a double click or a held key would do second was never offered when it began.
controls.addEventListener(
  "click",
  (event) => {
    const isTap = event instanceof PointerEvent && event.pointerType === "touch" && event.target === mainButton;
    if (event.detail > 1 || (isTap && event.timeStamp - lastTap < DOUBLE_TAP_MILLISECONDS)) event.stopPropagation();
    else lastTap = isTap ? event.timeStamp : -Infinity;
  },
  { capture: true },
);
controls.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
