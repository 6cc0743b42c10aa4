// The list of games to choose from.

import { Problem, ask } from "../frame/api.js";
import { byId, link, make } from "../frame/dom.js";
import { keptUnder } from "../frame/store.js";
import { unsavedOf } from "../writing/unsaved.js";
import { cardFor, facesOf } from "./cards.js";
import { startNew } from "./starting.js";
import { remove, rename } from "./tidying.js";

/** @typedef {import("./cards.js").Card} Card */

/** Counts searches, so that a slow answer does not replace a later one. */
let searches = 0;

/** @param {Card} card */
function bundledCard(card) {
  const key = `bundled/${card.name}`;
  return cardFor(key, { ...card, isUnsaved: Boolean(unsavedOf(key)) });
}

/** @param {string[]} saved the names of the folder's files */
async function ownCards(saved) {
  const names = [...new Set([...saved, ...keptUnder("text:file/")])].sort();
  const games = names.map((name) => ({ key: `file/${name}`, text: unsavedOf(`file/${name}`)?.text }));
  const faces = await facesOf(games);
  return names.map((name, at) => {
    const { title = name, about = "", picture } = faces[at] ?? {};
    const isUnsaved = games[at].text !== undefined;
    const card = cardFor(games[at].key, { name, title, about, family: name, picture: picture ?? "", isUnsaved });
    const buttons = [
      link("Rename…", () => rename(name, title).then(showShelf), { ariaLabel: `Rename ${name}` }),
      link("Delete…", () => remove(name, saved.includes(name), showShelf), { ariaLabel: `Delete ${name}` }),
    ];
    card.append(make("div", { className: "row" }, ...buttons));
    return card;
  });
}

async function search() {
  const own = ++searches;
  const wanted = Object.fromEntries(new FormData(byId("shelf-search", HTMLFormElement)));
  /** @type {Card[] | Problem} */
  const found = await ask("library", wanted).catch((problem) => problem);
  if (own !== searches) return;
  if (found instanceof Problem) {
    byId("shelf-count").textContent = `${found.message}: ${found.hint}`;
    return;
  }
  byId("shelf-count").textContent = found.length === 1 ? "1 game" : `${found.length} games`;
  byId("bundled-games").replaceChildren(...found.map(bundledCard));
}

/**
 * @param {string} id
 * @param {(string | undefined)[]} values
 */
function offer(id, values) {
  const menu = byId(id, HTMLSelectElement);
  if (menu.options.length > 0) return;
  const each = [...new Set(values)].filter((it) => it).sort();
  menu.append(new Option("any", ""), ...each.map((it) => new Option(it)));
}

export async function showShelf() {
  /** @type {[{games: string[]}, Card[]]} */
  const [folder, bundled] = await Promise.all([ask("folder"), ask("library")]);
  const start = make(
    "button",
    { id: "start-new", onclick: () => startNew(bundled) },
    make("strong", {}, "+ Start a new game"),
    make("span", {}, "From a few answers, or from a similar game"),
  );
  byId("own-games").replaceChildren(make("li", {}, start), ...(await ownCards(folder.games)));
  offer(
    "shelf-family",
    bundled.map((card) => card.family),
  );
  offer(
    "shelf-region",
    bundled.flatMap((card) => card.region?.split(", ")),
  );
  byId("shelf-search").oninput = search;
  byId("shelf-search").onsubmit = (event) => event.preventDefault();
  await search();
}
