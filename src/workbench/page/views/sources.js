// Source texts: going between a passage and its rules, and citing what is selected.

import { explain } from "../frame/api.js";
import { notify } from "../frame/dialogs.js";
import { byId, hit, make, showView } from "../frame/dom.js";
import { showTab } from "../frame/tabs.js";
import * as editor from "../writing/editor.js";
import { askForEdit, carryOut } from "../writing/game.js";
import { addText, controlsFor } from "./texts.js";

/** @typedef {{name: string, reference: string, record: string | null, files: import("./texts.js").Files, marked: string | null}} Source */

/** A second click within this time begins a selection. */
const DOUBLE_CLICK_MILLISECONDS = 350;

const texts = byId("texts");
const citeButton = byId("cite", HTMLButtonElement);

/** What is selected, in bytes of its text. It outlives a click in the editor. @type {{source: string, start: number, end: number} | undefined} */
let passage;
let shown = "";

/** @param {Source} source */
function sectionFor({ name, reference, record, files, marked }) {
  const heading = make("h2", {}, reference, " ", make("code", {}, name));
  if (marked === null) {
    const add = make("button", { onclick: () => addText(name) }, "Add its text…");
    return make(
      "section",
      {},
      heading,
      make(
        "p",
        { className: "aside" },
        "Its text is not in your folder, so its citations cannot be verified.",
        record ? ` It is the record ${record}.` : "",
      ),
      add,
    );
  }
  // Being editable gives it a caret, to select with the keyboard. Every edit is refused.
  const words = make("div", {
    className: "words",
    contentEditable: "true",
    spellcheck: false,
    inputMode: "none",
    role: "textbox",
    ariaLabel: `The text of ${name}`,
    ariaReadOnly: "true",
    ariaMultiLine: "true",
  });
  words.dataset.source = name;
  showView(words, marked);
  return make("section", {}, heading, controlsFor(name, files), words);
}

/** @param {Source[]} sources */
export function showSources(sources) {
  if (shown === JSON.stringify(sources)) return;
  shown = JSON.stringify(sources);
  const none =
    "If the game comes from a book or an account, add its text here, and tie each rule to its passage. An invented game needs none.";
  texts.replaceChildren(...(sources.length ? sources.map(sectionFor) : [make("p", { className: "empty" }, none)]));
  select(undefined);
}

/** @param {Range | undefined} range */
function select(range) {
  const holder = range && [...texts.querySelectorAll(".words")].find((words) => range.intersectsNode(words));
  const runs = [...(holder?.querySelectorAll("[data-start]") ?? [])].filter((run) => range?.intersectsNode(run));
  passage = undefined;
  CSS.highlights?.delete("passage");
  if (range && holder && runs.length) {
    const [start, end] = [
      byteAt(runs[0], range.startContainer, range.startOffset),
      byteAt(runs[runs.length - 1], range.endContainer, range.endOffset),
    ];
    passage = { source: holder.getAttribute("data-source") ?? "", start, end };
    CSS.highlights?.set("passage", new Highlight(range.cloneRange()));
  }
  followCaret();
}

/**
 * The place in the text's file of a point in a run, or of the run's nearer end.
 * @param {Element} run
 * @param {Node} node
 * @param {number} offset
 */
function byteAt(run, node, offset) {
  const before = document.createRange();
  before.selectNodeContents(run);
  const side = before.comparePoint(node, offset);
  if (side < 0) before.collapse(true);
  if (side === 0) before.setEnd(node, offset);
  return Number(run.getAttribute("data-start")) + new TextEncoder().encode(before.toString()).length;
}

/** Marks what the rule at the caret cites, and says where a citation would go. */
function followCaret() {
  for (const old of texts.querySelectorAll(".current")) old.classList.remove("current");
  for (const cited of texts.querySelectorAll(`span[data-line="${editor.caretLine()}"]`)) cited.classList.add("current");
  citeButton.disabled = !passage;
  citeButton.textContent = `Cite on line ${editor.caretLine()}`;
  byId("cite-help").textContent = passage ? "or press Enter" : "Click on a rule, then select its passage.";
}

function followSelection() {
  const selection = getSelection();
  if (!selection?.rangeCount || !texts.contains(selection.anchorNode)) return;
  select(selection.isCollapsed ? undefined : selection.getRangeAt(0));
}

async function cite() {
  // Word of a change of selection can come after the key that follows it.
  followSelection();
  if (!passage) return;
  const answer = await askForEdit("cite", { ...passage, line: editor.caretLine() }).catch((error) =>
    notify(...explain(error)),
  );
  if (!answer) return;
  getSelection()?.removeAllRanges();
  select(undefined);
  carryOut(answer);
}

/**
 * Scrolls to some bytes of a source's text, and selects them.
 * @param {DOMStringMap} place its `source`, `from` and `to`
 */
export function showPassage({ source, from, to }) {
  showTab("source");
  const holder = [...texts.querySelectorAll(".words")].find((it) => it.getAttribute("data-source") === source);
  const runs = [...(holder?.querySelectorAll("[data-start]") ?? [])].filter((run) => run.firstChild);
  const startOf = (/** @type {Element} */ run) => Number(run.getAttribute("data-start"));
  const [first, last] = [
    runs.findLast((it) => startOf(it) <= Number(from)),
    runs.findLast((it) => startOf(it) < Number(to)),
  ];
  if (!first || !last) return;
  /** @type {(run: Element, byte: number) => [Node, number]} */
  const pointAt = (run, byte) => {
    const before = new TextEncoder().encode(run.textContent ?? "").slice(0, byte - startOf(run));
    return [run.firstChild ?? run, new TextDecoder().decode(before).length];
  };
  const range = document.createRange();
  range.setStart(...pointAt(first, Number(from)));
  range.setEnd(...pointAt(last, Number(to)));
  select(range);
  const pane = byId("source");
  pane.scrollTop += range.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
}

document.addEventListener("selectionchange", followSelection);
texts.addEventListener("beforeinput", (event) => {
  event.preventDefault();
  if (event.inputType === "insertParagraph" || event.inputType === "insertLineBreak") cite();
});
texts.addEventListener("click", (event) => {
  const line = Number(hit(event, "[data-line]")?.getAttribute("data-line"));
  if (!line) return;
  if (hit(event, "button")) editor.goToLine(line);
  // On a touch screen a tap begins a selection, and would also hide the text.
  else if (!matchMedia("(pointer: coarse)").matches)
    setTimeout(
      () => getSelection()?.type !== "Range" && texts.contains(document.activeElement) && editor.goToLine(line),
      DOUBLE_CLICK_MILLISECONDS,
    );
});
editor.editor.addEventListener("caret", followCaret);
citeButton.onclick = cite;
