// The coloured copy of the text, which lies under the editor's box.

import { ask, oneAtATime } from "../frame/api.js";
import { byId, make } from "../frame/dom.js";

/** @typedef {[start: number, end: number, kind: string]} Stretch */

const painted = byId("painted");

/** @type {Stretch[]} */
let tokens = [];
/** @type {Stretch[]} */
export let findings = [];
/** The text that the stretches refer to. */
let known = "";
/** What each painted line shows, so that only those that change are painted again. @type {string[]} */
let looks = [];
let current = 1;

/** @param {string} text */
export function repaint(text, isAnother = false) {
  if (isAnother) [tokens, findings] = [[], []];
  shift(text);
  paint();
  colour();
}

/** @param {Stretch[]} places */
export function underline(places) {
  findings = places;
  paint();
}

/** @param {number} number of the caret's line */
export function markLine(number) {
  current = number;
  const line = painted.children[number - 1];
  painted.querySelector(".current")?.classList.remove("current");
  line?.classList.add("current");
  return line;
}

/**
 * Where a place in the text is on the screen.
 * @param {number} at
 */
export function rectAt(at) {
  const lines = known.slice(0, at).split("\n");
  const line = painted.children[lines.length - 1];
  let left = lines[lines.length - 1].length;
  for (const run of line.children) {
    const words = /** @type {Text} */ (run.firstChild);
    if (left <= words.length) {
      const range = document.createRange();
      range.setStart(words, left);
      return [...range.getClientRects()].at(-1) ?? run.getBoundingClientRect();
    }
    left -= words.length;
  }
  return line.getBoundingClientRect();
}

/**
 * Sets a list or a tip under a place in the text, or over it where there is no room.
 * @param {HTMLElement} floating
 * @param {number} at
 */
export function placeBy(floating, at) {
  const [place, size] = [rectAt(at), floating.getBoundingClientRect()];
  const fits = place.bottom + size.height + 8 < (visualViewport?.height ?? innerHeight);
  floating.style.top = `${fits ? place.bottom + 4 : Math.max(4, place.top - size.height - 4)}px`;
  floating.style.left = `${Math.max(8, Math.min(place.left - 12, innerWidth - size.width - 8))}px`;
}

/**
 * Until the program answers, the colours that are known move along with the text.
 * @param {string} now
 */
function shift(now) {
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
  markLine(current);
}

const colour = oneAtATime(async () => {
  const asked = known;
  // If the program cannot be reached, the findings say so.
  const answer = await ask("highlight", { text: asked }).catch(() => undefined);
  if (!answer || asked !== known) return;
  tokens = answer;
  paint();
});
