// Choosing among the readings and variants, and the number of players.

import { byId, make } from "./dom.js";
import { choices, choose } from "./draft.js";

/**
 * @typedef {object} Reading
 * @property {string} name
 * @property {string | null} question
 * @property {string} usual
 * @property {[number, number] | null} bounds
 * @property {{name: string, verdict: string | null}[]} options
 */
/** @typedef {{least: number, most: number, usual: number}} Players */

const holder = byId("choices");
let shown = "";

/**
 * @param {Reading} reading
 * @param {string} value
 */
function chooseReading({ name, usual }, value) {
  const others = Object.entries(choices.readings).filter(([other]) => other !== name);
  choose({ readings: Object.fromEntries(value === usual ? others : [...others, [name, value]]) });
}

/**
 * @param {string} name
 * @param {[number, number]} bounds
 * @param {string} usual
 * @param {(value: string) => void} act
 */
function numberBox(name, [least, most], usual, act) {
  const box = make("input", {
    type: "number",
    name,
    min: String(least),
    max: String(most),
    required: true,
    defaultValue: usual,
  });
  box.onchange = () => box.reportValidity() && act(String(box.valueAsNumber));
  return make("label", {}, box, make("small", {}, `from ${least} to ${most}; ${usual} by default`));
}

/** @param {Reading} reading */
function controlsFor(reading) {
  const name = `reading:${reading.name}`;
  if (reading.bounds) return [numberBox(name, reading.bounds, reading.usual, (value) => chooseReading(reading, value))];
  return reading.options.map((option) => {
    const isUsual = option.name === reading.usual;
    const radio = make("input", {
      type: "radio",
      name,
      value: option.name,
      defaultChecked: isUsual,
      onchange: () => chooseReading(reading, option.name),
    });
    const notes = [isUsual && "default", option.verdict].filter(Boolean).join(" · ");
    return make(
      "label",
      { className: "option" },
      radio,
      option.name,
      make("small", { className: option.verdict ?? "" }, notes),
    );
  });
}

/**
 * @param {Reading[]} readings
 * @param {Players | null} players
 */
function build(readings, players) {
  const sets = readings.map((it) =>
    make(
      "fieldset",
      { name: it.name },
      make("legend", {}, it.question ?? "", " ", make("code", {}, it.name)),
      ...controlsFor(it),
      make("p", { className: "aside" }),
    ),
  );
  if (players && players.least < players.most) {
    const box = numberBox("players", [players.least, players.most], String(players.usual), (value) =>
      choose({ players: Number(value) === players.usual ? null : Number(value) }),
    );
    sets.unshift(make("fieldset", {}, make("legend", {}, "How many play?"), box));
  }
  holder.replaceChildren(...sets);
}

/** @param {{readings: Reading[], players: Players | null, views: {meanings: [string, string][]} | null}} offered */
export function showOffer({ readings, players, views }) {
  const offer = JSON.stringify([readings, players]);
  if (offer !== shown) build(readings, players);
  shown = offer;
  const meanings = new Map(views?.meanings);
  for (const set of holder.querySelectorAll("fieldset"))
    set.querySelector("p")?.replaceChildren(meanings.get(set.name) ?? "");
  const chosen = Object.entries(choices.readings);
  const values = new Map(chosen.map(([name, value]) => [`reading:${name}`, value]));
  if (choices.players) values.set("players", String(choices.players));
  for (const input of holder.querySelectorAll("input")) {
    const value = values.get(input.name);
    if (input.type === "radio") input.checked = value ? input.value === value : input.defaultChecked;
    else if (input !== document.activeElement) input.value = value ?? input.defaultValue;
  }
}
