// Unsaved text, kept in the browser. A tab never writes over another's: it sets that aside.

import { freshId, keep, keptUnder, recall } from "../frame/store.js";

/**
 * @typedef {object} Unsaved
 * @property {string} text
 * @property {string | null} version of the file that it began from
 * @property {string} [starter] what a game that was never saved began as
 */

/** The unsaved text of the open game, as this tab last read or kept it. @type {string | undefined} */
let own;

/**
 * This tab's own, or else the last that any tab left.
 * @param {string} game
 * @returns {Unsaved | undefined}
 */
export function unsavedOf(game) {
  return recall(`text:${game}`, "sessionStorage") ?? recall(`text:${game}`);
}

/**
 * Begins a game that is in no file yet.
 * @param {string} game
 * @param {string} text
 */
export function offerText(game, text) {
  keep(`text:${game}`, { text, version: null, starter: text });
}

/** @returns {[game: string, text: string][]} all that any tab has left */
export function everyUnsaved() {
  const latest = keptUnder("text:").map((game) => [game, `text:${game}`]);
  const others = keptUnder("aside:").map((rest) => [rest.slice(0, rest.lastIndexOf(":")), `aside:${rest}`]);
  return [...latest, ...others].map(([game, key]) => [game, recall(key)?.text ?? ""]);
}

/** @param {Unsaved | undefined} unsaved that of a game that has just been opened */
export function adopt(unsaved) {
  own = unsaved?.text;
}

/**
 * @param {string} game
 * @param {Unsaved} [unsaved] nothing, if it is all saved
 * @returns {boolean} whether the browser would keep it
 */
export function keepText(game, unsaved) {
  const [key, last] = [`text:${game}`, recall(`text:${game}`)];
  const isOthers = last && last.text !== own && last.text !== unsaved?.text;
  const isKept = isOthers ? !unsaved || (setAside(game, last) && keep(key, unsaved)) : keep(key, unsaved);
  // What another tab set aside of this one's is now out of date.
  for (const [aside, { text }] of isKept ? asides(game) : []) if (text === own) keep(aside, undefined);
  keep(key, unsaved, "sessionStorage");
  adopt(unsaved);
  return isKept;
}

/**
 * @param {string} game
 * @param {Unsaved} unsaved
 */
export function setAside(game, unsaved) {
  return keep(`aside:${game}:${freshId()}`, unsaved);
}

/**
 * @param {string} game
 * @returns {[key: string, Unsaved][]}
 */
function asides(game) {
  const keys = keptUnder(`aside:${game}:`).sort();
  return keys.map((id) => [`aside:${game}:${id}`, recall(`aside:${game}:${id}`) ?? { text: "", version: null }]);
}

/**
 * The oldest text that another tab has left, with its key.
 * @param {string} game
 * @param {string[]} known texts that would be no news
 * @returns {[key: string, Unsaved] | undefined}
 */
export function otherText(game, known) {
  /** @type {[string, Unsaved][]} */
  const all = [...asides(game), [`text:${game}`, recall(`text:${game}`)]];
  return all.find(([, it]) => it && it.text !== own && !known.includes(it.text));
}
