// What the browser keeps for this folder, so that a reload loses nothing.

let prefix = "";

/** @param {string} folder */
export function keepFor(folder) {
  prefix = `astragal:${folder}:`;
}

/**
 * @param {string} key
 * @param {unknown} value nothing, to forget it
 * @param {"localStorage" | "sessionStorage"} where
 * @returns {boolean} whether the browser would keep it
 */
export function keep(key, value, where = "localStorage") {
  try {
    if (value === undefined) window[where].removeItem(prefix + key);
    else window[where].setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} where
 * @returns {any}
 */
export function recall(key, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(prefix + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * The rest of each key that begins in this way.
 * @param {string} start
 */
export function keptUnder(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix + start));
    return keys.map((key) => key.slice(prefix.length + start.length));
  } catch {
    return [];
  }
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
