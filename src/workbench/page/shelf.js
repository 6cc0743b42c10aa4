// The list of games to choose from.

import { ask } from "./api.js";
import { converse } from "./dialogs.js";
import { byId, make } from "./dom.js";
import { keep, keptUnder, recall } from "./store.js";

/** @typedef {{name: string, title: string, about: string}} Card */

/**
 * @param {string} shelf
 * @param {Card} card
 */
function cardFor(shelf, { name, title, about }) {
  const key = `${shelf}/${name}`;
  const link = make("a", { href: `#${encodeURIComponent(key)}` }, make("strong", {}, title), make("span", {}, about));
  if (recall(`text:${key}`)) link.append(make("em", {}, "Not saved yet"));
  return make("li", {}, link);
}

async function startNew() {
  const name = await converse("new-dialog", {}, async (field) => {
    const started = await ask("new", { title: field("title"), taken: keptUnder("text:file/") });
    if (!keep(`text:file/${started.name}`, { text: started.text, version: null })) {
      await ask("save", { kind: "game", ...started });
    }
    return started.name;
  });
  if (name) location.hash = encodeURIComponent(`file/${name}`);
}

export async function showShelf() {
  /** @type {[{games: string[]}, Card[]]} */
  const [folder, bundled] = await Promise.all([ask("folder"), ask("library")]);
  const names = [...new Set([...folder.games, ...keptUnder("text:file/")])].sort();
  const start = make(
    "button",
    { onclick: startNew },
    make("strong", {}, "+ Start a new game"),
    make("span", {}, "Begin from one that already works"),
  );
  const own = names.map((name) => cardFor("file", { name, title: name.replace(/\.game$/, ""), about: name }));
  byId("own-games").replaceChildren(make("li", {}, start), ...own);
  byId("bundled-games").replaceChildren(...bundled.map((card) => cardFor("bundled", card)));
}
