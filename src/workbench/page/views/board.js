// The board and its dice, which outlast a slip in the typing.

import { byId, showView } from "../frame/dom.js";
import { game } from "../frame/draft.js";

/** @typedef {{board: string, tracks: string | null, track: string | null, picture: string | null}} Sketch */

const picture = byId("picture");

/** What the picture is of. @type {Sketch | null} */
export let pictured = null;
/** Whether it is of a whole game, and not only of its board. */
let isWhole = false;
/** The width that it was drawn for. */
let drawnFor = 0;

/** What the picture may take, in pixels. */
export function room() {
  const width = picture.clientWidth || Math.min(innerWidth - 40, 640);
  drawnFor = width;
  return { width, height: Math.max(420, innerHeight - 180) };
}

/** @param {() => void} redraw */
export function onResize(redraw) {
  new ResizeObserver(() => picture.clientWidth && picture.clientWidth !== drawnFor && redraw()).observe(picture);
}

/**
 * @param {{picture: string, falls: string} | null} views none while the game has a mistake
 * @param {Sketch | null} sketch
 */
export function showBoard(views, sketch) {
  const isNews = sketch && (sketch.board !== pictured?.board || (sketch.tracks && sketch.tracks !== pictured.tracks));
  if (views || isNews) {
    [pictured, isWhole] = [sketch, Boolean(views)];
    showView(picture, views?.picture ?? sketch?.picture ?? "");
    picture.dispatchEvent(new Event("drawn"));
  }
  if (views) showView(byId("falls"), views.falls);
  const isOld = isWhole || byId("rules").hasChildNodes() || !sketch;
  byId("stale").hidden = Boolean(views) || !pictured;
  byId("stale").textContent = isOld
    ? "The game has a mistake. Some of this is as it was before."
    : "The game is not whole yet. This is as much as can be drawn.";
  for (const id of ["point-track", "point-set"]) byId(id, HTMLButtonElement).disabled = !sketch;
}

game.addEventListener("open", () => {
  pictured = null;
  showView(picture, "");
  showView(byId("falls"), "");
  byId("stale").hidden = true;
});
