// Links to a game with its readings. All of one is after the `#`, which a browser sends to no host.

import { ask } from "../frame/api.js";
import { choices, draft, keepChoices } from "../frame/draft.js";
import { keep } from "../frame/store.js";
import { everyUnsaved, offerText } from "../writing/unsaved.js";

const MARK = "#?";

export async function linkToGame() {
  const parts = new URLSearchParams(await ask("link", draft()));
  if (choices.players) parts.set("players", String(choices.players));
  for (const pair of Object.entries(choices.readings)) parts.append("reading", pair.join("="));
  if (document.getElementById("bench")?.dataset.tab === "play") parts.set("view", "play");
  return location.href.split("#")[0] + MARK + parts;
}

export function isLink() {
  return location.hash.startsWith(MARK);
}

/**
 * Nothing is saved: a game that a link carries is unsaved text, under a name that no other has.
 * @param {URLSearchParams} parts
 */
async function gameIn(parts) {
  if (!parts.has("text")) return `bundled/${parts.get("game")}`;
  const own = everyUnsaved().filter(([game]) => game.startsWith("file/"));
  const unsaved = Object.fromEntries(own.reverse().map(([game, text]) => [game.slice("file/".length), text]));
  const { name, text, isNew } = await ask("arrive", {
    name: parts.get("name") ?? "",
    packed: parts.get("text"),
    unsaved,
  });
  if (isNew) offerText(`file/${name}`, text);
  return `file/${name}`;
}

/** Takes in what the address carries, and gives the key of its game. */
export async function arrive() {
  const parts = new URLSearchParams(location.hash.slice(MARK.length));
  const key = await gameIn(parts);
  const readings = Object.fromEntries(parts.getAll("reading").map((it) => [...it.split(/=(.*)/), ""]));
  const players = /^\d{1,2}$/.test(parts.get("players") ?? "") ? Number(parts.get("players")) : null;
  keepChoices(key, { players, readings });
  if (parts.get("view") === "play") keep("tab", "play", "sessionStorage");
  return key;
}
