// Renaming and deleting a game of the folder, with all that the browser keeps of it.

import { ask, Problem } from "../frame/api.js";
import { bringBack, confirmed, converse, notify } from "../frame/dialogs.js";
import { keep, keysOf, recall } from "../frame/store.js";
import { withEnding } from "../writing/game.js";

/** @typedef {{key: string, where: "localStorage" | "sessionStorage", value: any}} Entry */

/**
 * @param {string} name
 * @returns {Entry[]}
 */
function keptOf(name) {
  const stores = /** @type {const} */ (["localStorage", "sessionStorage"]);
  const entries = keysOf(`file/${name}`).flatMap((key) =>
    stores.map((where) => ({ key, where, value: recall(key, where) })),
  );
  return entries.filter((it) => it.value !== undefined);
}

/** @param {Entry[]} entries */
function putBack(entries) {
  return entries.every(({ key, where, value }) => keep(key, value, where));
}

/** @param {Entry[]} entries */
function forget(entries) {
  for (const { key, where } of entries) keep(key, undefined, where);
}

/**
 * @param {string} name
 * @param {string} title
 */
export function rename(name, title) {
  return converse("rename-dialog", { title, file: name }, async (field) => {
    const [to, kept] = [withEnding(field("file"), ".game"), keptOf(name)];
    if (to !== name && recall(`text:file/${to}`))
      throw new Problem(`there is already a game called \`${to}\``, "choose another name");
    const texts = kept.map((it) => it.value).filter((it) => it.text !== undefined);
    const { versions, unsaved } = await ask("rename", {
      name,
      to,
      title: field("title"),
      unsaved: texts.map((it) => it.text),
    });
    texts.forEach((it, at) => {
      it.text = unsaved[at];
      if (versions && it.version === versions[0]) it.version = versions[1];
    });
    const isMoved = putBack(kept.map((it) => ({ ...it, key: it.key.replace(`file/${name}`, () => `file/${to}`) })));
    if (isMoved && to !== name) forget(kept);
  });
}

/**
 * @param {string} name
 * @param {boolean} isSaved whether it is a file
 * @param {() => unknown} refresh
 */
export async function remove(name, isSaved, refresh) {
  const text = isSaved
    ? `Its file is kept in your folder as a backup, but any unsaved changes go.`
    : "It has never been saved.";
  const removed = await confirmed({ question: `Delete ${name}?`, text, yes: "Delete" }, async () =>
    isSaved ? ask("remove", { kind: "game", name }) : {},
  );
  if (!removed) return;
  const kept = keptOf(name);
  forget(kept);
  const undo = async () => {
    if (isSaved) await ask("unremove", { kind: "game", name, kept: removed.kept });
    putBack(kept);
    refresh();
  };
  notify(`${name} is deleted.`, bringBack(undo));
  refresh();
}
