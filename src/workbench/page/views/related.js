// The library's nearest games, and what they do where this one is silent.

import { afterPause, ask, explain, oneAtATime } from "../frame/api.js";
import { byId, isShown, make, prose } from "../frame/dom.js";
import { tabs } from "../frame/tabs.js";
import { thumbnail } from "../shelf/cards.js";
import { draft, game } from "../frame/draft.js";
import { askForEdit, carryOut } from "../writing/game.js";

/** @typedef {import("../shelf/cards.js").Card & {distance: number, shared: string[]}} Sister */
/** @typedef {{statement: string, games: string[], adapted_from: string[], changes_nothing: boolean, caveats: string[]}} Offer */
/** @typedef {{topic: string, question: string, state: string, line: number | null, options: Offer[]}} Gap */

const TYPING_MILLISECONDS = 900;
const MOST_NAMED = 5;

/** The game that is shown. */
let known = "";

const aside = (/** @type {(Node | string)[]} */ ...words) => make("p", { className: "aside" }, ...words);

/** @param {Sister} sister */
async function differences({ name, title }) {
  /** @type {{differences: {topic: string, a: string, b: string}[]}} */
  const found = await ask("differences", { draft: draft(), bundled: name });
  if (found.differences.length === 0) return aside("Their rules are the same, apart from names and wording.");
  const rows = found.differences.flatMap(({ topic, a, b }) => [
    make("tr", {}, make("th", { colSpan: 2, scope: "colgroup" }, topic)),
    make("tr", {}, make("td", {}, ...prose(a)), make("td", {}, ...prose(b))),
  ]);
  const head = make("tr", {}, make("th", {}, "This game"), make("th", {}, title));
  return make("table", { className: "a-table" }, make("thead", {}, head), make("tbody", {}, ...rows));
}

/** @param {Sister} sister */
function sisterFor(sister) {
  const { name, title, region, reconstruction, distance, shared } = sister;
  const key = `bundled/${name}`;
  const details = make("details", {}, make("summary", {}, "How they differ"));
  const fill = async () => details.append(await differences(sister).catch((error) => aside(...explain(error))));
  details.addEventListener("toggle", fill, { once: true });
  const words = make(
    "div",
    {},
    make("h3", {}, make("a", { href: `#${encodeURIComponent(key)}` }, title)),
    aside(
      [region, reconstruction && "a reconstruction", `distance ${distance.toFixed(2)}`].filter(Boolean).join(" · "),
    ),
    make("p", {}, shared.length ? `Shared: ${shared.join("; ")}.` : ""),
  );
  return make("div", { className: "sister" }, thumbnail({ key }), words, details);
}

/**
 * @param {string} lead
 * @param {string[]} games
 */
function witnesses(lead, games) {
  const more = games.length > MOST_NAMED ? ` and ${games.length - MOST_NAMED} more` : "";
  return games.length ? `${lead} ${games.slice(0, MOST_NAMED).join(", ")}${more}.` : "";
}

/** @param {Gap} gap */
function gapFor({ topic, question, state, line, options }) {
  const silence = {
    needed: "The game does not say, and cannot be played until it does.",
    assumed: `Line ${line} assumes an answer.`,
  }[state];
  const offers = options.map(({ statement, games, adapted_from, changes_nothing, caveats }) => {
    const said = [
      witnesses(
        "As in",
        games.filter((it) => !adapted_from.includes(it)),
      ),
      witnesses("Adapted from the throws of", adapted_from),
      changes_nothing ? "The game plays so now." : "",
      ...caveats,
    ];
    const onclick = async () => carryOut(await askForEdit("borrow", { topic, statement }));
    const button = make("button", { onclick }, "Write it as a reading");
    return make("div", { className: "offer" }, make("pre", {}, statement), aside(said.join(" ")), button);
  });
  const none = options.length ? "" : " No game of the library attests a rule that fits.";
  return make(
    "div",
    { className: "silence" },
    make("h3", {}, question),
    aside(silence ?? "The game does not say.", none),
    ...offers,
  );
}

const refresh = oneAtATime(async () => {
  const asked = JSON.stringify(draft());
  if (asked === known || !isShown("related")) return;
  known = asked;
  for (const id of ["similar", "suggestions"]) byId(id).replaceChildren(aside("Looking…"));
  /** @type {(id: string, parts: (answer: any) => Node[]) => Promise<void>} */
  const fill = async (id, parts) => {
    const found = await ask(id, draft()).then(parts, (error) => {
      known = "";
      return [aside(...explain(error))];
    });
    if (asked === JSON.stringify(draft())) byId(id).replaceChildren(...found);
    else known = "";
  };
  await fill("similar", ({ games }) => games.map(sisterFor));
  const none = "No gap was found on which its nearest games attest a rule.";
  await fill("suggestions", ({ gaps }) => (gaps.length ? gaps.map(gapFor) : [aside(none)]));
});

tabs.addEventListener("change", refresh);
game.addEventListener("change", afterPause(TYPING_MILLISECONDS, refresh));
