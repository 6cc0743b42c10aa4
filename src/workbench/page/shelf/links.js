// Links to a game with its readings. All of one is after the `#`, which a browser sends to no host.

import { ask } from "../frame/api.js";
import { converse } from "../frame/dialogs.js";
import { byId, make } from "../frame/dom.js";
import { choices, draft, keepChoices } from "../frame/draft.js";
import { keep } from "../frame/store.js";
import { everyUnsaved, offerText } from "../writing/unsaved.js";

/** The game comes last, so that a link which is cut short cannot open it under other choices. */
export async function linkToGame() {
  const parts = new URLSearchParams();
  if (choices.players) parts.set("players", String(choices.players));
  for (const pair of Object.entries(choices.readings)) parts.append("reading", pair.join("="));
  if (byId("bench").dataset.tab === "play") parts.set("view", "play");
  for (const [key, value] of Object.entries(await ask("link", draft()))) parts.set(key, value);
  return `${location.href.split("#")[0]}#?${parts}`;
}

/** In the page's own addresses, these signs are escaped. */
export function isLink() {
  return /[?=]/.test(location.hash);
}

/** Takes in what the address carries, and gives the key of its game. One that it carries becomes unsaved text. */
export async function arrive() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const own = everyUnsaved().filter(([game]) => game.startsWith("file/"));
  const unsaved = Object.fromEntries(own.reverse().map(([game, text]) => [game.slice("file/".length), text]));
  const { key, text, isNew, choices: chosen, unmet } = await ask("arrive", { parts: [...parts], unsaved });
  if (isNew) offerText(key, text);
  keepChoices(key, chosen);
  if (parts.get("view") === "play") keep("tab", "play", "sessionStorage");
  byId("unmet").replaceChildren(...unmet.map((/** @type {string} */ it) => make("li", {}, make("code", {}, it))));
  if (unmet.length > 0) converse("link-dialog");
  return key;
}
