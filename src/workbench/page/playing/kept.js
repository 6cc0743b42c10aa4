// The games that have been played, kept in the browser: the one on the table, and those that were left.

import { freshId, keep, keptUnder, recall } from "../frame/store.js";
import { choices, game, openKey } from "../frame/draft.js";

/** @typedef {{seed: number, record: string, agents: string[], names: string[], moment: number | null}} Match */
/**
 * @typedef {object} Line
 * @property {string} id
 * @property {Match} match
 * @property {typeof choices} choices
 * @property {number} when it was last played
 * @property {number} length in throws and moves
 * @property {string} state whose turn it is, or who won
 * @property {string} [before] the id of the game that this took the place of, until a person plays in this one
 */

/** For each game file. */
const MOST_KEPT = 40;

/** @type {Line} */
export let line = lineOf(newMatch());
/** The record as this tab last read or kept it. Another tab may have played on since. */
let known = "";

/**
 * @param {Pick<Match, "agents" | "names">} seats
 * @returns {Match}
 */
export function newMatch({ agents, names } = { agents: ["human", "search"], names: [] }) {
  return { seed: crypto.getRandomValues(new Uint32Array(1))[0], record: "", agents, names, moment: null };
}

/**
 * @param {Match} match
 * @returns {Line}
 */
function lineOf(match) {
  return { id: freshId(), match, choices: structuredClone(choices), when: Date.now(), length: 0, state: "" };
}

const keyOf = (/** @type {string} */ id) => `play:${openKey()}:${id}`;

/** @returns {Line[]} the latest first */
function all() {
  const lines = keptUnder(keyOf("")).map((id) => recall(keyOf(id)));
  return lines.filter(Boolean).sort((a, b) => b.when - a.when);
}

export function earlier() {
  return all().filter((it) => it.id !== line.id && it.length > 0);
}

/** @param {Partial<Line>} fresh */
export function update(fresh) {
  line = { ...line, ...fresh };
}

/** @returns {boolean} whether the browser would keep it */
export function keepLine() {
  const there = recall(keyOf(line.id));
  const id = there && there.match.record !== known ? freshId() : line.id;
  line = { ...line, id, choices: structuredClone(choices), when: Date.now() };
  known = line.match.record;
  keep(`line:${openKey()}`, id, "sessionStorage");
  return keep(keyOf(id), line);
}

/** @param {Line} other to put on the table */
export function takeUp(other) {
  if (line.length === 0) keep(keyOf(line.id), undefined);
  [line, known] = [other, other.match.record];
  for (const old of all().slice(MOST_KEPT)) if (old.id !== line.id) keep(keyOf(old.id), undefined);
}

/**
 * Leaves the game on the table as it is, and begins another.
 * @param {Match} match
 */
export function branch(match) {
  takeUp({ ...lineOf(match), before: line.length > 0 ? line.id : line.before });
}

game.addEventListener("open", () => {
  const [own, lines] = [recall(`line:${openKey()}`, "sessionStorage"), all()];
  // Release 1.0 kept one match, for as long as its tab was open.
  const old = recall(`match:${openKey()}`, "sessionStorage");
  line = lines.find((it) => it.id === own) ?? (old ? lineOf({ names: [], ...old }) : (lines[0] ?? lineOf(newMatch())));
  known = line.match.record;
  keep(`match:${openKey()}`, undefined, "sessionStorage");
  if (old) keepLine();
});
// A copy of the game takes the match on the table with it.
game.addEventListener("rename", keepLine);
