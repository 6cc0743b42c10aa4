// The game that is open: its file, its unsaved text, and the readings chosen.

import { ask, CHANGED_ON_DISK, Problem } from "./api.js";
import { converse, notify } from "./dialogs.js";
import { byId } from "./dom.js";
import * as editor from "./editor.js";
import { keep, recall } from "./store.js";

/**
 * @typedef {object} Opened
 * @property {string} key `file/NAME` or `bundled/NAME`
 * @property {string} name the name of its file
 * @property {string | null} version of the file that the text began from; none if it is not in the folder
 * @property {string} clean the text as it was opened or saved; empty for a new game
 */

/** @type {Opened} */
let opened = { key: "", name: "", version: null, clean: "" };
let isKept = true;

/** @type {{players: number | null, readings: Record<string, string>}} */
export const choices = { players: null, readings: {} };

/** Sends `open` for another game, and `change` when its text or its choices change. */
export const game = new EventTarget();

export function openKey() {
  return opened.key;
}

/** All that the program needs to know about the game as it stands. */
export function draft() {
  return { name: opened.name, text: editor.text(), players: choices.players, readings: choices.readings };
}

/** @param {Partial<typeof choices>} fresh */
export function choose(fresh) {
  Object.assign(choices, fresh);
  keep(`choices:${opened.key}`, choices, "sessionStorage");
  game.dispatchEvent(new Event("change"));
}

/**
 * @param {string} key
 * @returns {Promise<{name: string, text: string, version: string | null}>}
 */
function read(key) {
  const [shelf, name] = key.split(/\/(.*)/);
  return ask("open", shelf === "bundled" ? { bundled: name } : { kind: "game", name });
}

/**
 * Unsaved text comes back: this tab's own, or else the last that any tab left.
 * @param {string} key
 */
export async function open(key) {
  let unsaved = recall(`text:${key}`, "sessionStorage") ?? recall(`text:${key}`);
  const file = await read(key).catch((error) => {
    if (!unsaved) throw error;
    return { name: key.slice(key.indexOf("/") + 1), text: "", version: null };
  });
  if (unsaved?.version && file.version && unsaved.version !== file.version)
    unsaved = await ask("restore", { name: file.name, ...unsaved });
  const isRestored = unsaved && unsaved.text !== file.text;
  opened = { key, name: file.name, version: isRestored ? unsaved.version : file.version, clean: file.text };
  editor.load(isRestored ? unsaved.text : file.text);
  Object.assign(choices, recall(`choices:${key}`, "sessionStorage") ?? { players: null, readings: {} });
  showSaved();
  game.dispatchEvent(new Event("open"));
}

export function isUnsaved() {
  return editor.text() !== opened.clean;
}

/** @param {{text: string, version: string | null}} [unsaved] */
function keepText(unsaved) {
  const key = `text:${opened.key}`;
  // What another tab left is not this one's to forget.
  const mayWrite = unsaved || recall(key)?.text === (recall(key, "sessionStorage") ?? recall(key))?.text;
  isKept = !mayWrite || keep(key, unsaved);
  keep(key, unsaved, "sessionStorage");
}

function remember() {
  keepText(isUnsaved() ? { text: editor.text(), version: opened.version } : undefined);
  showSaved();
}

function showSaved() {
  const clean = opened.key.startsWith("bundled/") ? "From the library" : "Saved";
  const saved = byId("saved");
  saved.textContent = `${opened.name} · ${isUnsaved() || !opened.clean ? "Not saved yet" : clean}`;
  saved.classList.toggle("unsaved", isUnsaved());
  byId("discard").hidden = !isUnsaved();
}

/**
 * @param {string} name
 * @param {string | null} version
 */
async function write(name, version) {
  const [text, from] = [editor.text(), opened];
  const saved = await ask("save", { kind: "game", name, text, version });
  if (opened !== from) return;
  keepText();
  opened = { key: `file/${name}`, name, version: saved.version, clean: text };
  remember();
  if (opened.key === from.key) return;
  history.replaceState(null, "", `#${encodeURIComponent(opened.key)}`);
  choose({});
}

/**
 * @param {string} name
 * @param {string} ending
 */
export function withEnding(name, ending) {
  return name.endsWith(ending) ? name : name + ending;
}

export function stem() {
  return opened.name.replace(/\.game$/, "");
}

export async function saveAs() {
  const file = opened.version ? `${stem()}-copy.game` : opened.name;
  await converse("name-dialog", { file }, (field) => write(withEnding(field("file"), ".game"), null));
}

export async function save() {
  if (opened.key.startsWith("bundled/")) return saveAs();
  try {
    await write(opened.name, opened.version);
  } catch (error) {
    if (!(error instanceof Problem && error.status === CHANGED_ON_DISK)) throw error;
    await settleConflict();
  }
}

async function settleConflict() {
  const choice = await converse("conflict-dialog", { file: `${stem()}-mine.game` }, async (field, button) => {
    if (button !== "theirs") await write(withEnding(field("file"), ".game"), null);
    return button;
  });
  if (choice === "theirs") await discard();
}

/** Goes back to the file as it now is, in a way that can be undone. */
export async function discard() {
  const from = opened;
  const { text, version } = await read(from.key).catch((error) => {
    // A game that was never saved has nothing to go back to.
    if (from.clean !== "") throw error;
    return { text: "", version: null };
  });
  if (opened !== from) return;
  opened = { ...opened, version, clean: text };
  editor.apply({ start: 0, end: editor.text().length, text });
  notify("Your changes are discarded. Undo (Ctrl+Z) brings them back.");
}

/**
 * Asks the program for a change to the text, and checks that the text has not moved on meanwhile.
 * @param {string} route
 * @param {object} question
 * @returns {Promise<{edit: import("./editor.js").Edit | null, said: string}>}
 */
export async function askForEdit(route, question) {
  const asked = draft();
  const answer = await ask(route, { draft: asked, ...question });
  if (asked.text !== editor.text()) throw new Problem("the game changed meanwhile", "try again");
  return answer;
}

editor.editor.addEventListener("change", () => {
  remember();
  game.dispatchEvent(new Event("change"));
});
window.addEventListener("beforeunload", (event) => {
  if (!isKept) event.preventDefault();
});
