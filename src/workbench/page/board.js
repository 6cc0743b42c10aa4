// Pointing at the board. The program says where each legal move begins and ends; this only matches clicks to them.

import { byId, hit } from "./dom.js";

/** @typedef {{text: string, from: string | null, to: string[]}} Move */

const PLACES = "[data-space], [data-zone]";
const field = byId("field");

/**
 * What the program calls a space or a tray.
 * @param {Element} element
 */
function nameOf(element) {
  const space = element.getAttribute("data-space");
  return space === null ? `${element.getAttribute("data-zone")} ${element.getAttribute("data-owner")}` : space;
}

/** @param {(place: string) => void} act */
export function onPlaceClick(act) {
  field.addEventListener("click", (event) => {
    const place = hit(event, PLACES);
    if (place) act(nameOf(place));
  });
}

/** @param {string[]} places where the last move began and ended */
export function markLastMove(places) {
  for (const element of field.querySelectorAll(PLACES))
    element.classList.toggle("just-moved", places.includes(nameOf(element)));
}

/**
 * Marks the pieces that can move; or, once one is picked, where it can go.
 * @param {Move[]} moves
 * @param {string | null} picked
 */
export function markMoves(moves, picked) {
  const starts = new Set(moves.map((move) => move.from));
  const ends = new Set(moves.filter((move) => move.from === picked).flatMap((move) => move.to));
  for (const element of field.querySelectorAll(PLACES)) {
    const name = nameOf(element);
    element.classList.toggle("can-move", starts.has(name) && name !== picked);
    element.classList.toggle("picked", name === picked);
    element.classList.toggle("can-land", ends.has(name));
  }
}
