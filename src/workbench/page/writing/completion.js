// The list of words that fit where someone is typing.

import { ask, oneAtATime } from "../frame/api.js";
import { byId, make, prose } from "../frame/dom.js";
import { apply, box } from "./editor.js";
import { draft, game } from "../frame/draft.js";
import { placeBy } from "./paint.js";

const list = byId("completions");

/** What the list was made for, and its words. @type {{text: string, start: number, end: number, words: string[]} | undefined} */
let offer;
let isWanted = false;
/** Which word Enter or Tab would take; none, if negative. */
let active = -1;

function close() {
  [offer, isWanted, list.hidden] = [undefined, false, true];
  box.removeAttribute("aria-activedescendant");
  box.removeAttribute("aria-controls");
}

/** @param {number} index */
function activate(index) {
  active = index;
  [...list.children].forEach((item, at) => (item.ariaSelected = String(at === index)));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  if (index >= 0) box.setAttribute("aria-activedescendant", list.children[index].id);
  else box.removeAttribute("aria-activedescendant");
}

/** @param {number} index */
function accept(index) {
  const taken = offer;
  close();
  if (taken?.text === box.value) apply({ start: taken.start, end: taken.end, text: taken.words[index] });
}

const refresh = oneAtATime(async () => {
  const [text, end] = [box.value, box.selectionEnd];
  /** @type {{start: number, words: {word: string, isOwn: boolean, meaning: string}[]} | undefined} */
  const found = await ask("complete", { draft: draft(), at: end }).catch(() => undefined);
  if (!isWanted || text !== box.value) return;
  const typed = text.slice(found?.start, end);
  if (!found || end !== box.selectionEnd || found.words.every((it) => it.word === typed)) return close();
  offer = { text, start: found.start, end, words: found.words.map((it) => it.word) };
  const items = found.words.map(({ word, isOwn, meaning }, index) =>
    make(
      "li",
      { id: `completion-${index}`, role: "option", onclick: () => accept(index) },
      make("b", { className: isOwn ? "" : "is-keyword" }, word),
      make("span", {}, ...prose(meaning)),
    ),
  );
  list.replaceChildren(...items);
  list.hidden = false;
  box.setAttribute("aria-controls", list.id);
  // After a whole word or a blank, Enter must still begin a new line.
  activate(typed === "" || offer.words.includes(typed) ? -1 : 0);
  placeBy(list, found.start);
});

function open() {
  isWanted = true;
  refresh();
}

box.addEventListener("input", (event) => {
  const kind = event instanceof InputEvent ? event.inputType : "";
  const isTyping = kind === "insertText" || kind === "insertCompositionText" || (kind.startsWith("delete") && isWanted);
  const [before, after] = [box.value.slice(0, box.selectionEnd), box.value.charAt(box.selectionEnd)];
  if (isTyping && /\p{L}[\p{L}\d_]*$|\S $|\[$/u.test(before.slice(-80)) && !/[\p{L}\d]/u.test(after)) open();
  else close();
});
box.addEventListener("keydown", (event) => {
  if (event.key === " " && event.ctrlKey) {
    event.preventDefault();
    return open();
  }
  const isCurrent = offer?.text === box.value && !event.isComposing && !event.shiftKey;
  const count = list.children.length;
  if (isCurrent && event.key === "ArrowDown") activate((active + 1) % count);
  else if (isCurrent && event.key === "ArrowUp" && active >= 0) activate((active + count - 1) % count);
  else if (isCurrent && active >= 0 && (event.key === "Enter" || event.key === "Tab")) accept(active);
  else return /^(Arrow|Page|Escape|Home|End)/.test(event.key) || event.ctrlKey || event.metaKey ? close() : undefined;
  event.preventDefault();
});
// The caret stays in the text while a word is clicked.
list.addEventListener("mousedown", (event) => event.preventDefault());
for (const name of ["blur", "pointerdown"]) box.addEventListener(name, close);
byId("editor").addEventListener("scroll", () => offer?.text === box.value && placeBy(list, offer.start));
game.addEventListener("open", close);
