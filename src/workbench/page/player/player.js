// Starts the game in a playable report. All that it needs is in its page.

import { ask, explain, oneAtATime, useHost } from "../frame/api.js";
import { showOffer } from "../frame/choices.js";
import { notify } from "../frame/dialogs.js";
import { byId, bytesIn } from "../frame/dom.js";
import { choices, choose, draft, game, takeDraftFrom } from "../frame/draft.js";
import { keepFor } from "../frame/store.js";
import { inBrowser } from "../hosts/browser.js";
import { newMatch, line } from "../playing/kept.js";
import { begin } from "../playing/play.js";

/** @param {string} name */
const packed = (name) => bytesIn(byId(name).textContent ?? "");

/** The game's file first, and then those that it is based on. @type {{files: string[][], choices: typeof choices}} */
const given = JSON.parse(new TextDecoder().decode(packed("game")));
const [[name, text], ...bases] = given.files;

/** @type {import("../hosts/browser.js").Files} */
const files = {
  since: async (known) => ({
    stamps: new Map(bases.map(([path]) => [path, "given"])),
    fresh: known.size ? [] : bases.map(([path, base]) => [path, new TextEncoder().encode(base)]),
  }),
  commit: async () => true,
};

/** The choices that the game on the table was begun under. */
let begunUnder = "";

const offer = oneAtATime(async () => {
  const { title, readings, players, views } = await ask("inspect", draft());
  // The other verdicts are in the report, which had the sources.
  for (const reading of readings)
    for (const option of reading.options) if (option.verdict !== "unplayable") option.verdict = null;
  showOffer({ readings, players, views });
  const changed = Object.entries(choices.readings).map((pair) => pair.join(" = "));
  byId("playing-title").textContent = title;
  byId("offer").hidden = !byId("choices").hasChildNodes();
  byId("offer-summary").textContent = ["Play it another way", changed.join(", ")].filter(Boolean).join(" · now ");
});

game.addEventListener("change", () => {
  // Moves that were made under other rules may mean nothing under these.
  if (begunUnder !== JSON.stringify(choices)) begin(newMatch(line.match));
  begunUnder = JSON.stringify(choices);
  offer();
});
window.addEventListener("unhandledrejection", (event) => notify(...explain(event.reason)));

useHost(inBrowser(async (file) => new Blob([packed(file)]), files));
takeDraftFrom(() => ({ key: name, name, text }));
keepFor(null);
byId("play").classList.add("is-ready");
game.dispatchEvent(new Event("open"));
choose(given.choices);
