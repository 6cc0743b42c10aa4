// A rule in English and the meaning of a word: under the editor for the caret, and in a tip for the pointer.

import { afterPause, ask, oneAtATime } from "../frame/api.js";
import { byId, link, make, manualLink, prose } from "../frame/dom.js";
import { box, editor, goToLine } from "./editor.js";
import { draft, game } from "../frame/draft.js";
import { placeBy } from "./paint.js";

/** @typedef {{written: string, meaning: string, given: {text: string, line: number | null} | null, manual: string | null}} Word */

const CARET_MILLISECONDS = 200;
const POINTER_MILLISECONDS = 400;

const tip = byId("tip");
/** @type {PointerEvent | undefined} */
let pointer;

/**
 * @param {number} at
 * @param {boolean} hasLinks
 */
async function meaningAt(at, hasLinks) {
  /** @type {{rule?: string, word?: Word}} */
  const { rule, word } = await ask("hover", { draft: draft(), at }).catch(() => ({}));
  const parts = rule ? [make("p", { className: "english" }, ...prose(rule))] : [];
  if (!word) return parts;
  const { written, meaning, given, manual } = word;
  const said = make("p", {}, make("code", {}, written), " ", ...prose(meaning), " ");
  const line = given?.line;
  if (given) said.append(make("code", {}, given.text), " ");
  if (hasLinks && line) said.append(link(`line ${line}`, () => goToLine(line)));
  if (hasLinks && manual) said.append(manualLink("More", manual));
  return [...parts, said];
}

const followCaret = oneAtATime(async () =>
  byId("meaning").replaceChildren(...(await meaningAt(box.selectionStart, true))),
);

async function followPointer() {
  const own = pointer;
  if (!own || own.buttons || !byId("completions").hidden) return;
  const isOnWords = document.elementsFromPoint(own.clientX, own.clientY).some((it) => it.matches("#painted span"));
  const place = document.caretPositionFromPoint(own.clientX, own.clientY);
  if (!isOnWords || place?.offsetNode !== box) return;
  const parts = await meaningAt(place.offset, false);
  if (own !== pointer || parts.length === 0) return;
  tip.replaceChildren(...parts);
  tip.hidden = false;
  placeBy(tip, place.offset);
}

function hideTip() {
  [pointer, tip.hidden] = [undefined, true];
}

const pointerRests = afterPause(POINTER_MILLISECONDS, followPointer);
box.addEventListener("pointermove", (event) => {
  hideTip();
  if (event.pointerType === "touch") return;
  pointer = event;
  pointerRests();
});
for (const name of ["pointerleave", "pointerdown", "keydown"]) box.addEventListener(name, hideTip);
byId("editor").addEventListener("scroll", hideTip);
editor.addEventListener(
  "caret",
  afterPause(CARET_MILLISECONDS, () => box.selectionEnd > 0 && followCaret()),
);
game.addEventListener("open", () => byId("meaning").replaceChildren());
