// The editor: a plain text box, laid over a copy of its text that the program has coloured.

import { connection } from "../frame/api.js";
import { byId } from "../frame/dom.js";
import { showEditor } from "../frame/tabs.js";
import { History } from "./history.js";
import { findings, markLine, repaint } from "./paint.js";

/** @typedef {{start: number, end: number, text: string}} Edit */

export const box = byId("text", HTMLTextAreaElement);

/** By the key of each game that has been open. @type {Map<string, History>} */
const histories = new Map();
let history = new History("");

/** Sends `change` when the text changes, and `caret` when the caret moves. */
export const editor = new EventTarget();

export function text() {
  return box.value;
}

/** The line of the caret, from 1. */
export function caretLine() {
  return box.value.slice(0, box.selectionStart).split("\n").length;
}

/**
 * @param {string} key
 * @param {string} fresh
 */
export function load(key, fresh) {
  box.value = fresh;
  box.setSelectionRange(0, 0);
  const earlier = histories.get(key);
  history = earlier?.text === box.value ? earlier : new History(box.value);
  histories.set(key, history);
  byId("editor").scrollTop = 0;
  repaint(box.value, true);
  showState();
}

/**
 * The history goes with a game that is saved under another name.
 * @param {string} from
 * @param {string} to
 */
export function moveHistory(from, to) {
  histories.delete(from);
  histories.set(to, history);
}

/**
 * Changes the text in one step that can be undone.
 * @param {Edit} edit
 */
export function apply(edit) {
  write(edit);
  history.note(box.value, box.selectionEnd, "");
  changed();
}

export const undo = () => revert(history.undo());
export const redo = () => revert(history.redo());

/** @param {Edit | undefined} edit */
function revert(edit) {
  if (!edit) return;
  write(edit);
  changed();
}

/** @param {Edit} edit */
function write({ start, end, text: fresh }) {
  // On a touch screen, the focus would bring up the keyboard.
  if (!matchMedia("(pointer: coarse)").matches) box.focus({ preventScroll: true });
  box.setRangeText(fresh, start, end, "end");
}

export function focus() {
  showEditor();
  box.focus({ preventScroll: true });
}

/** @param {number} line */
export function goToLine(line) {
  const before = box.value.split("\n", line - 1);
  goTo(before.reduce((length, it) => length + it.length + 1, 0));
}

/** Selects the next place that has a finding, going round at the end. */
export function goToNextFinding() {
  const next = findings.find(([start]) => start > box.selectionStart) ?? findings[0];
  if (next) goTo(next[0], next[1]);
}

/** @param {number} start */
function goTo(start, end = start) {
  focus();
  box.setSelectionRange(start, end);
  showCaret();
}

function showCaret() {
  showState()?.scrollIntoView({ block: "nearest" });
}

function showState() {
  byId("undo-text", HTMLButtonElement).disabled = history.done.length === 0;
  byId("redo-text", HTMLButtonElement).disabled = history.undone.length === 0;
  editor.dispatchEvent(new Event("caret"));
  return markLine(caretLine());
}

function changed() {
  repaint(box.value);
  showCaret();
  editor.dispatchEvent(new Event("change"));
}

box.addEventListener("beforeinput", (event) => {
  const act = { historyUndo: undo, historyRedo: redo }[event.inputType];
  if (!act) return;
  event.preventDefault();
  // The browser also sends this when another field has nothing left to undo.
  if (document.activeElement === box) act();
});
box.addEventListener("input", (event) => {
  history.note(box.value, box.selectionEnd, event instanceof InputEvent ? event.inputType : "");
  changed();
});
// The box is as tall as its text, but a browser may scroll it in the moment before it grows.
box.addEventListener("scroll", () => (box.scrollTop = 0));
document.addEventListener("selectionchange", () => {
  if (document.activeElement === box) showState();
});
connection.addEventListener("found", () => repaint(box.value));
byId("undo-text").onclick = undo;
byId("redo-text").onclick = redo;
