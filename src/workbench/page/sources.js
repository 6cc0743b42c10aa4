// Source texts: adding one, and citing what is selected in it.

import { ask, explain } from "./api.js";
import { converse, notify } from "./dialogs.js";
import { byId, hit, make, sentence, showView } from "./dom.js";
import * as editor from "./editor.js";
import { askForEdit, choose } from "./game.js";

/** @typedef {{name: string, reference: string, record: string | null, marked: string | null}} Source */

const texts = byId("texts");
const citeButton = byId("cite", HTMLButtonElement);

/** What is selected, in bytes of its text. It outlives a click in the editor. @type {{source: string, start: number, end: number} | undefined} */
let passage;
let shown = "";

/** @param {Source} source */
function sectionFor({ name, reference, record, marked }) {
  const heading = make("h2", {}, reference, " ", make("code", {}, name));
  if (marked === null) {
    const add = make("button", { onclick: () => addSource(name) }, "Add its text…");
    return make(
      "section",
      {},
      heading,
      make(
        "p",
        { className: "missing" },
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
    role: "textbox",
    ariaLabel: `The text of ${name}`,
    ariaReadOnly: "true",
    ariaMultiLine: "true",
  });
  words.dataset.source = name;
  showView(words, marked);
  return make("section", {}, heading, words);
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
  for (const cited of texts.querySelectorAll(`[data-line="${editor.caretLine()}"]`)) cited.classList.add("current");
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
  const { edit, said } = await askForEdit("cite", { ...passage, line: editor.caretLine() });
  select(undefined);
  if (edit) editor.apply(edit);
  notify(...sentence(said));
}

async function addSource(short = "") {
  const added = await converse("source-dialog", { short }, (field) =>
    askForEdit("source", { name: field("short"), reference: field("reference"), text: field("text") }),
  );
  if (!added) return;
  if (added.edit) editor.apply(added.edit);
  else choose({});
  notify(...sentence(added.said));
}

const picker = byId("source-file", HTMLInputElement);
picker.onchange = async () => {
  const [file, form] = [picker.files?.[0], picker.form];
  if (!file || !form) return;
  try {
    form.text.value = (await ask("extract", new Blob([file.name, "\n", file]))).text;
    form.short.value ||= file.name.replace(/\.[^.]*$/, "");
    form.querySelector(".trouble")?.replaceChildren();
  } catch (error) {
    form.querySelector(".trouble")?.replaceChildren(...explain(error));
  }
};

document.addEventListener("selectionchange", followSelection);
texts.addEventListener("beforeinput", (event) => {
  event.preventDefault();
  if (event.inputType === "insertParagraph" || event.inputType === "insertLineBreak") cite();
});
texts.addEventListener("click", (event) => {
  if (hit(event, "a")) event.preventDefault();
});
editor.editor.addEventListener("caret", followCaret);
citeButton.onclick = cite;
byId("add-source").onclick = () => addSource();
