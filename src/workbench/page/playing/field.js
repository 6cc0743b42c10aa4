// The board in play. The program says where each legal move begins and ends; this only shows them and matches clicks.

import { byId, hit, icon, showView } from "../frame/dom.js";

/** @typedef {{text: string, words: string, from: string | null, to: string[]}} Move */
/** @typedef {{from: string, to: string, piece: string}} Flight */

const PLACES = "[data-space], [data-zone]";
const FLIGHT_MILLISECONDS = 420;
/** How far from a small space a finger may fall, in pixels. */
const REACH = 26;

const field = byId("field");

/**
 * What the program calls a space or a tray.
 * @param {Element} element
 */
function nameOf(element) {
  const space = element.getAttribute("data-space");
  return space === null ? `${element.getAttribute("data-zone")} ${element.getAttribute("data-owner")}` : space;
}

/** The name of every space and tray. */
export function places() {
  return [...field.querySelectorAll(PLACES)].map(nameOf);
}

/** @param {number} side the places where it has pieces */
export function placesOf(side) {
  return [
    ...new Set([...field.querySelectorAll(`[data-side="${side}"]`)].map((it) => it.getAttribute("data-at") ?? "")),
  ];
}

/** What the picture may take, in pixels. Upright, it is given a share of the screen. */
export function room() {
  const isFitted = getComputedStyle(field).contain === "size";
  const isFilled = document.body.classList.contains("is-filled");
  return {
    width: field.offsetWidth - 2,
    height: isFitted ? field.offsetHeight - 2 : innerHeight - (isFilled ? 270 : 340),
  };
}

/** @param {() => void} redraw */
export function onResize(redraw) {
  let last = "";
  new ResizeObserver(() => {
    const now = JSON.stringify(room());
    if (field.offsetWidth > 0 && now !== last) redraw();
    last = now;
  }).observe(field);
}

/** @param {Element} element */
function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** @param {(place: string) => void} act */
export function onPlaceClick(act) {
  field.addEventListener("click", (event) => {
    const away = (/** @type {Element} */ it) =>
      Math.hypot(centreOf(it).x - event.clientX, centreOf(it).y - event.clientY);
    const [near] = [...field.querySelectorAll(".can-move, .can-land")]
      .filter((it) => away(it) < REACH)
      .sort((a, b) => away(a) - away(b));
    const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
    const under = hit(event, PLACES);
    const place = isTouch && !under?.matches(".can-move, .can-land, .picked") ? (near ?? under) : under;
    if (place) act(nameOf(place));
  });
}

/**
 * @param {string} board
 * @param {string[]} moved where the latest moves ended
 */
export function showField(board, moved) {
  showView(field, board);
  for (const element of field.querySelectorAll(PLACES))
    element.classList.toggle("just-moved", moved.includes(nameOf(element)));
}

/**
 * Marks the pieces that can move; and, once one is picked, where it can go.
 * @param {Move[]} moves
 * @param {string | null} picked
 * @param {number} side whose they are
 */
export function markMoves(moves, picked, side) {
  const starts = new Set(moves.map((move) => move.from));
  const ends = new Set(moves.filter((move) => move.from === picked).flatMap((move) => move.to));
  for (const element of field.querySelectorAll(PLACES)) {
    const name = nameOf(element);
    element.classList.toggle("can-move", starts.has(name) && name !== picked);
    element.classList.toggle("picked", name === picked);
    element.classList.toggle("can-land", ends.has(name));
  }
  for (const group of field.querySelectorAll("[data-at]"))
    group.classList.toggle(
      "movable",
      starts.has(group.getAttribute("data-at")) && group.matches(`[data-side="${side}"]`),
    );
}

/**
 * Carries each piece across the board as it stands.
 * @param {Flight[]} flights
 */
export async function fly(flights) {
  const find = (/** @type {string} */ name) =>
    [...field.querySelectorAll("[data-at]")].findLast((it) => it.getAttribute("data-at") === name) ??
    [...field.querySelectorAll(PLACES)].find((it) => nameOf(it) === name);
  const ghosts = [];
  for (const { from, to, piece } of flights) {
    const [start, end] = [find(from), find(to)];
    if (!start || !end) continue;
    const size = Math.min(Math.max(start.getBoundingClientRect().width * 1.3, 22), 64);
    const frames = [start, end].map(centreOf).map(({ x, y }) => ({ translate: `${x - size / 2}px ${y - size / 2}px` }));
    const ghost = icon(piece, "flight");
    ghost.style.width = ghost.style.height = `${size}px`;
    byId("table").append(ghost);
    ghosts.push(ghost);
    if (start instanceof SVGGElement && !start.querySelector("text")) start.style.opacity = "0.25";
    await ghost.animate(frames, { duration: FLIGHT_MILLISECONDS, easing: "ease-in-out", fill: "forwards" }).finished;
  }
  for (const ghost of ghosts) ghost.remove();
  for (const group of field.querySelectorAll("g[style]")) group.removeAttribute("style");
}
