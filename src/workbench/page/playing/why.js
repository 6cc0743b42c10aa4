// Why a move is not legal, asked by a click on the board or from the keyboard.

import { ask } from "../frame/api.js";
import { byId, fieldsOf, formIn, link, make, prose, sentence } from "../frame/dom.js";
import { draft } from "../frame/draft.js";
import { places, placesOf } from "./field.js";
import { line } from "./kept.js";

/** @typedef {{text: string, rules: {text: string, english: string, line: number | null}[]}} Reason */

const form = formIn("why-not");
/** @type {(line: number) => void} */
let goToLine = () => {};

/** @param {typeof goToLine} act */
export function onLineClick(act) {
  goToLine = act;
}

/** @param {Reason} reason */
function reasonFor({ text, rules }) {
  const quoted = rules.map(({ text: words, english, line: number }) => {
    const place = number ? [link(`line ${number}`, () => goToLine(number))] : [];
    return make(
      "p",
      {},
      ...prose(english),
      " ",
      make("span", { className: "for-writers" }, make("code", {}, words), " ", ...place),
    );
  });
  return [make("p", {}, make("strong", {}, ...sentence(text))), ...quoted];
}

/**
 * @param {string | null} from
 * @param {string | null} place neither, for all that the rules refuse now
 * @param {boolean} [onlyByRule] to say nothing, unless a rule was in the way of just that move
 */
export async function explainMove(from, place, onlyByRule = false) {
  const { match } = line;
  /** @type {{reasons: Reason[], byRule: boolean}} */
  const { reasons, byRule } = await ask("why", { draft: draft(), match, from, place });
  if (match !== line.match || (onlyByRule && !byRule)) return;
  byId("why").replaceChildren(...reasons.flatMap(reasonFor));
}

/** @param {number} side that of the mover */
export function offerQuestions(side) {
  /** @type {(menu: HTMLSelectElement, names: string[]) => void} */
  const fill = (menu, names) => {
    const chosen = menu.value;
    menu.replaceChildren(...names.map((it) => new Option(it.split(" ")[0], it, false, it === chosen)));
  };
  fill(
    form.from,
    placesOf(side).filter((it) => !/^(finished|captured) /.test(it)),
  );
  fill(
    form.to,
    places().filter((it) => !it.includes(" ") || it === `finished ${side}`),
  );
}

form.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  const { from, to } = fieldsOf(form);
  if (from) explainMove(from, to);
};
byId("why-not").addEventListener("toggle", () => byId("why-not").hasAttribute("open") && explainMove(null, null));
