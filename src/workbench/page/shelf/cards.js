// A game's card, with a small board that is drawn once it comes into view.

import { ask } from "../frame/api.js";
import { make, showView } from "../frame/dom.js";

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {string} [family]
 * @property {string} [region]
 * @property {{text: string} | null} [period]
 * @property {string | null} [reconstruction]
 */
/** @typedef {{key: string, text?: string}} Shelved */
/** @typedef {{title: string, about: string, picture: string | null} | null} Face */

const AT_ONCE = 24;

/** Those of the library, which do not change. @type {Map<string, string>} */
const pictures = new Map();

/**
 * @param {Shelved[]} games
 * @returns {Promise<Face[]>}
 */
export async function facesOf(games) {
  const faces = [];
  for (let at = 0; at < games.length; at += AT_ONCE)
    faces.push(...(await ask("cards", { games: games.slice(at, at + AT_ONCE) })));
  return faces;
}

const watcher = new IntersectionObserver(
  async (entries) => {
    const seen = entries.filter((it) => it.isIntersecting).map((it) => it.target);
    const games = seen.map((it) => ({ key: it.getAttribute("data-key") ?? "" }));
    for (const holder of seen) watcher.unobserve(holder);
    (await facesOf(games).catch(() => [])).forEach((face, at) => {
      pictures.set(games[at].key, face?.picture ?? "");
      showView(seen[at], face?.picture ?? "");
    });
  },
  { rootMargin: "400px" },
);

/** @param {{key: string, picture?: string}} game a bundled one, unless it has its picture */
export function thumbnail({ key, picture = pictures.get(key) }) {
  const holder = make("div", { className: "thumbnail", ariaHidden: "true" });
  holder.dataset.key = key;
  if (picture === undefined) watcher.observe(holder);
  else showView(holder, picture);
  return holder;
}

/**
 * @param {string} key
 * @param {Card & {picture?: string, isUnsaved: boolean}} card
 */
export function cardFor(key, { title, about, family, region, period, reconstruction, picture, isUnsaved }) {
  const href = `#${encodeURIComponent(key)}`;
  const link = make("a", { href }, thumbnail({ key, picture }), make("strong", {}, title), make("span", {}, about));
  if (reconstruction) link.append(make("em", { title: reconstruction }, "Reconstruction"));
  if (isUnsaved) link.append(make("em", {}, "Not saved yet"));
  if (family) link.append(make("small", {}, [family, region, period?.text].filter(Boolean).join(" · ")));
  return make("li", {}, link);
}
