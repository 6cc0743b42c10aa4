// The game that is open: its file, and its unsaved text.

import { ask, CHANGED_ON_DISK, Problem } from "../frame/api.js";
import { bringBack, confirmed, converse, notify } from "../frame/dialogs.js";
import { byId, make, sentence } from "../frame/dom.js";
import { choices, choose, draft, game, stem, takeDraftFrom } from "../frame/draft.js";
import { holdsText, keep, recall } from "../frame/store.js";
import * as editor from "./editor.js";
import { adopt, keepText, otherText, setAside, unsavedOf } from "./unsaved.js";

/**
 * @typedef {object} Opened
 * @property {string} key `file/NAME` or `bundled/NAME`
 * @property {string} name the name of its file
 * @property {string | null} version of the file that the text began from; none if it is not in the folder
 * @property {string} clean the text as it was opened or saved; empty for a new game
 * @property {string} [starter] what a new game began as
 */

/** @type {Opened} */
let opened = { key: "", name: "", version: null, clean: "" };
let isKept = true;

takeDraftFrom(() => ({ key: opened.key, name: opened.name, text: editor.text() }));

/**
 * @param {string} key
 * @returns {Promise<{name: string, text: string, version: string | null}>}
 */
function read(key) {
  const [shelf, name = key] = key.split(/\/(.*)/);
  return ask("open", shelf === "bundled" ? { bundled: name } : { kind: "game", name });
}

/**
 * Unsaved text comes back.
 * @param {string} key
 */
export async function open(key) {
  const kept = unsavedOf(key);
  const file = await read(key).catch((error) => {
    if (!kept || error.isPassing) throw error;
    return { name: key.slice(key.indexOf("/") + 1), text: "", version: null };
  });
  const isOld = kept?.version && file.version && kept.version !== file.version;
  const unsaved = isOld ? await ask("restore", { name: file.name, ...kept }) : kept;
  const isRestored = unsaved && unsaved.text !== file.text;
  const version = isRestored ? unsaved.version : file.version;
  opened = { key, name: file.name, version, clean: file.text, starter: kept?.starter };
  adopt(kept);
  isKept = !holdsText(key);
  editor.load(key, isRestored ? unsaved.text : file.text);
  const chosen = recall(`choices:${key}`, "sessionStorage") ?? recall(`choices:${key}`);
  Object.assign(choices, chosen ?? { players: null, readings: {} });
  showSaved();
  game.dispatchEvent(new Event("open"));
}

export function isUnsaved() {
  return editor.text() !== opened.clean;
}

/** A new game is only in the browser, so it is kept even when it is empty. */
function unsavedNow() {
  const { version, starter } = opened;
  return isUnsaved() || starter ? { text: editor.text(), version, starter } : undefined;
}

function remember() {
  isKept = keepText(opened.key, unsavedNow());
  showSaved();
}

function fromOtherTab() {
  return otherText(opened.key, [editor.text(), opened.clean]);
}

function swapWithOther() {
  const [other, mine] = [fromOtherTab(), unsavedNow()];
  if (!other) return;
  opened.version = other[1].version;
  keep(other[0], undefined);
  replaceText(other[1].text);
  if (mine) setAside(opened.key, mine);
  showSaved();
}

function forgetOther() {
  const other = fromOtherTab();
  if (!other) return;
  const key = opened.key;
  keep(other[0], undefined);
  remember();
  notify(
    "The other text is forgotten.",
    bringBack(() => setAside(key, other[1]) && showSaved()),
  );
}

/** @param {string} text */
function replaceText(text) {
  editor.apply({ start: 0, end: editor.text().length, text });
}

function showSaved() {
  const clean = opened.key.startsWith("bundled/") ? "From the library" : "Saved";
  const saved = byId("saved");
  saved.replaceChildren(make("span", {}, `${opened.name} · `), isUnsaved() || !opened.clean ? "Not saved yet" : clean);
  saved.classList.toggle("unsaved", isUnsaved());
  if (!isKept) saved.append(", and this browser has no room to keep it");
  byId("discard").hidden = !isUnsaved() || editor.text() === opened.starter;
  byId("other-text").hidden = !fromOtherTab();
}

/**
 * @param {string} name
 * @param {string | null} version
 */
async function write(name, version) {
  const [text, from] = [editor.text(), opened];
  const saved = await ask("save", { kind: "game", name, text, version });
  if (opened !== from) return;
  keepText(from.key);
  opened = { key: `file/${name}`, name, version: saved.version, clean: text };
  remember();
  if (opened.key === from.key) return;
  history.replaceState(null, "", `#${encodeURIComponent(opened.key)}`);
  editor.moveHistory(from.key, opened.key);
  game.dispatchEvent(new Event("rename"));
  choose({});
}

/**
 * @param {string} name
 * @param {string} ending
 */
export function withEnding(name, ending) {
  return name.endsWith(ending) ? name : name + ending;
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
  if (choice === "theirs") await goBackToFile();
}

/** Goes back to the file as it now is, in a way that can be undone. */
async function goBackToFile() {
  const from = opened;
  const { text, version } = await read(from.key);
  if (opened !== from) return;
  opened = { ...opened, version, clean: text, starter: undefined };
  replaceText(text);
  notify("Your changes are discarded. Undo (Ctrl+Z) brings them back.");
}

export async function discard() {
  if (opened.clean !== "") return goBackToFile();
  const question = "Discard your changes?";
  const text = "This game has never been saved. It will go back to the rules that it started with.";
  const starter = await confirmed({ question, text, yes: "Go back to the start" }, async () => {
    return opened.starter ?? (await ask("new", { title: byId("title").textContent, taken: [] })).text;
  });
  if (!starter) return;
  opened.starter = starter;
  replaceText(starter);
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

/**
 * Makes a change that the program has worked out, and says so.
 * @param {{edit: import("./editor.js").Edit | null, said: string}} answer
 */
export function carryOut({ edit, said }) {
  if (edit) editor.apply(edit);
  if (said) notify(...sentence(said));
}

byId("take-other").onclick = swapWithOther;
byId("forget-other").onclick = forgetOther;
byId("tidy").onclick = async () => carryOut(await askForEdit("tidy", draft()));
window.addEventListener("storage", () => opened.key && showSaved());
editor.editor.addEventListener("change", () => {
  remember();
  game.dispatchEvent(new Event("change"));
});
window.addEventListener("beforeunload", (event) => {
  if (!isKept || holdsText()) event.preventDefault();
});
