// What the browser keeps for this folder, so that a reload loses nothing.

/** @typedef {"localStorage" | "sessionStorage"} Where */

let prefix = "";
let isPassing = false;

/** @param {string | null} folder none, for a page that is to leave nothing behind */
export function keepFor(folder) {
  [prefix, isPassing] = [`astragal:${folder}:`, folder === null];
}

/** @param {Where} where */
function storage(where) {
  if (isPassing) throw new Error("this page keeps nothing");
  return window[where];
}

/** What the browser would not keep is held here, for as long as the page is open. @type {Record<Where, Map<string, string>>} */
const held = { localStorage: new Map(), sessionStorage: new Map() };

/**
 * @param {string} key
 * @param {unknown} value nothing, to forget it
 * @param {Where} where
 * @returns {boolean} whether the browser would keep it
 */
export function keep(key, value, where = "localStorage") {
  held[where].delete(key);
  try {
    if (value === undefined) storage(where).removeItem(prefix + key);
    else storage(where).setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    if (value !== undefined) held[where].set(key, JSON.stringify(value));
    return value === undefined;
  }
}

/** Whether some unsaved text would go with the page: that of one game, or of any. */
export function holdsText(game = "") {
  return [...held.localStorage.keys()].some((key) => key.startsWith(`text:${game}`) || key.startsWith(`aside:${game}`));
}

/**
 * @param {string} key
 * @param {Where} where
 * @returns {any}
 */
export function recall(key, where = "localStorage") {
  try {
    return JSON.parse(held[where].get(key) ?? storage(where).getItem(prefix + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function storedKeys() {
  try {
    return Object.keys(storage("localStorage")).flatMap((key) =>
      key.startsWith(prefix) ? [key.slice(prefix.length)] : [],
    );
  } catch {
    return [];
  }
}

/**
 * The rest of each key that begins in this way.
 * @param {string} start
 */
export function keptUnder(start) {
  const keys = [...new Set([...storedKeys(), ...held.localStorage.keys()])];
  return keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

/** For the end of a key that no other tab will choose. */
export function freshId() {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

/**
 * Every key under which something is kept of a game.
 * @param {string} game
 */
export function keysOf(game) {
  const several = ["aside", "play"].flatMap((kind) =>
    keptUnder(`${kind}:${game}:`).map((id) => `${kind}:${game}:${id}`),
  );
  return [`text:${game}`, `choices:${game}`, ...several];
}
