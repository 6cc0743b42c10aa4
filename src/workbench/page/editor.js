// The editor: a plain text box, laid over a copy of its text that the program has coloured.

import { ask, oneAtATime } from "./api.js";
import { byId, make } from "./dom.js";

/** @typedef {[start: number, end: number, kind: string]} Stretch */
/** @typedef {{start: number, end: number, text: string}} Edit */

const box = byId("text", HTMLTextAreaElement);
const painted = byId("painted");

/** @type {Stretch[]} */
let tokens = [];
/** @type {Stretch[]} */
let findings = [];
/** The text that the stretches refer to. */
let known = "";
/** What each painted line shows, so that only those that change are painted again. @type {string[]} */
let looks = [];

/** Sends `change` when the text changes, and `caret` when the caret moves. */
export const editor = new EventTarget();

export function text() {
  return box.value;
}

/** The line of the caret, from 1. */
export function caretLine() {
  return box.value.slice(0, box.selectionStart).split("\n").length;
}

/** @param {string} fresh */
export function load(fresh) {
  box.value = fresh;
  box.setSelectionRange(0, 0);
  [tokens, findings, known] = [[], [], box.value];
  byId("editor").scrollTop = 0;
  paint();
  colour();
}

/**
 * Changes the text as typing would, so that it can be undone.
 * @param {Edit} edit
 */
export function apply({ start, end, text: fresh }) {
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  if (!document.execCommand("insertText", false, fresh)) {
    box.setRangeText(fresh, start, end, "end");
    changed();
  }
  showCaret();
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
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  showCaret();
}

/** @param {Stretch[]} places */
export function underline(places) {
  findings = places;
  paint();
}

function showCaret() {
  markCaret()?.scrollIntoView({ block: "nearest" });
}

function markCaret() {
  const line = painted.children[caretLine() - 1];
  painted.querySelector(".current")?.classList.remove("current");
  line?.classList.add("current");
  editor.dispatchEvent(new Event("caret"));
  return line;
}

/** Until the program answers, the colours that are known move along with the text. */
function shift() {
  const now = box.value;
  let same = 0;
  while (same < known.length && known[same] === now[same]) same += 1;
  const growth = now.length - known.length;
  const move = (/** @type {number} */ at) => (at < same ? at : Math.max(same, at + growth));
  /** @type {(stretch: Stretch) => Stretch} */
  const moved = ([start, end, kind]) => [move(start), move(end), kind];
  [tokens, findings, known] = [tokens.map(moved), findings.map(moved), now];
}

/** The text of each line in runs, each with its classes. */
function runsByLine() {
  const classes = new Array(known.length).fill("");
  for (const [start, end, kind] of tokens) classes.fill(`is-${kind}`, start, end);
  for (const [start, end, kind] of findings) {
    for (let at = start; at < Math.min(end, known.length); at += 1) {
      if (!classes[at].includes(" has-")) classes[at] += ` has-${kind}`;
    }
  }
  let offset = 0;
  return known.split("\n").map((line) => {
    /** @type {[string, string][]} */
    const runs = [];
    for (let from = 0, to = 1; to <= line.length; to += 1) {
      if (to < line.length && classes[offset + to] === classes[offset + from]) continue;
      runs.push([line.slice(from, to), classes[offset + from]]);
      from = to;
    }
    offset += line.length + 1;
    return runs;
  });
}

function paint() {
  const lines = runsByLine();
  const fresh = lines.map((runs) => JSON.stringify(runs));
  while (painted.children.length > lines.length) painted.lastElementChild?.remove();
  lines.forEach((runs, index) => {
    if (fresh[index] === looks[index]) return;
    const line = make("div", {}, ...runs.map(([words, className]) => make("span", { className }, words)));
    if (index < looks.length) painted.children[index].replaceWith(line);
    else painted.append(line);
  });
  looks = fresh;
  markCaret();
}

const colour = oneAtATime(async () => {
  const asked = box.value;
  // If the program cannot be reached, the findings say so.
  const answer = await ask("highlight", { text: asked }).catch(() => undefined);
  if (!answer || asked !== box.value) return;
  tokens = answer;
  paint();
});

function changed() {
  shift();
  paint();
  colour();
  editor.dispatchEvent(new Event("change"));
}

box.addEventListener("input", changed);
// The box is as tall as its text, but a browser may scroll it in the moment before it grows.
box.addEventListener("scroll", () => {
  box.scrollTop = 0;
  showCaret();
});
document.addEventListener("selectionchange", () => {
  if (document.activeElement === box) markCaret();
});
