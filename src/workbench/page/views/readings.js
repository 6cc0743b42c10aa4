// The readings: what can be chosen, what is, and what the source says of each.

import { showOffer } from "../frame/choices.js";
import { byId, showView } from "../frame/dom.js";
import { choices, choose } from "../frame/draft.js";

/** @param {Parameters<typeof showOffer>[0] & {verdicts: string}} answer */
export function showReadings({ readings, players, views, verdicts }) {
  showOffer({ readings, players, views });
  [byId("no-readings").hidden, byId("judging").hidden] = [readings.length > 0, readings.length === 0];
  const chosen = Object.entries(choices.readings);
  const words = [...(choices.players ? [`${choices.players} players`] : []), ...chosen.map((pair) => pair.join(" = "))];
  byId("chosen").hidden = words.length === 0;
  byId("chosen-text").textContent = `Showing ${words.join(", ")}.`;
  showView(byId("verdicts"), verdicts);
}

byId("reset-choices").onclick = () => choose({ players: null, readings: {} });
byId("verdicts").onclick = (event) => event.preventDefault();
