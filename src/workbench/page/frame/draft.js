// The game that is on show, and the readings that are chosen.

import { keep } from "./store.js";

/** @type {() => {key: string, name: string, text: string}} */
let current = () => ({ key: "", name: "", text: "" });

/** @type {{players: number | null, readings: Record<string, string>}} */
export const choices = { players: null, readings: {} };

/** Sends `open` for another game, `change` when its text or its choices change, and `rename` when its key does. */
export const game = new EventTarget();

/** @param {typeof current} source says which game it is, at any moment */
export function takeDraftFrom(source) {
  current = source;
}

/** What the browser keeps things of the game under. */
export function openKey() {
  return current().key;
}

/** All that the program needs to know about the game as it stands. */
export function draft() {
  const { name, text } = current();
  return { name, text, players: choices.players, readings: choices.readings };
}

export function stem() {
  return current().name.replace(/\.game$/, "");
}

/**
 * @param {string} key
 * @param {typeof choices} chosen
 */
export function keepChoices(key, chosen) {
  keep(`choices:${key}`, chosen, "sessionStorage");
  keep(`choices:${key}`, chosen);
}

/** @param {Partial<typeof choices>} fresh */
export function choose(fresh) {
  keepChoices(openKey(), Object.assign(choices, fresh));
  game.dispatchEvent(new Event("change"));
}
