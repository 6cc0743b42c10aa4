// The phrase book and the manual.

import { afterPause, ask, oneAtATime } from "../frame/api.js";
import { byId, hit, isShown, make, manualLink, prose, showView } from "../frame/dom.js";
import { showTab, tabs } from "../frame/tabs.js";
import { caretLine } from "../writing/editor.js";
import { askForEdit, carryOut } from "../writing/game.js";

/** @typedef {{title: string, chapter: string, says: string[], remarks: string[], statements: string[], manual: string}} Recipe */

const TYPING_MILLISECONDS = 200;
const MOST_PHRASINGS = 3;

const phrase = byId("phrase", HTMLInputElement);
const pages = byId("manual-pages", HTMLSelectElement);
const ways = [...byId("learn").querySelectorAll("input")].filter((it) => it.type === "radio");

/** @param {Recipe} recipe */
function recipeFor({ title, says, remarks, statements, manual }) {
  const onclick = async () => carryOut(await askForEdit("recipe", { title, line: caretLine() }));
  const insert = make("button", { onclick, ariaLabel: `Insert: ${title}` }, "Insert");
  const has = statements.length > 0;
  return make(
    "div",
    { className: "recipe" },
    make("h3", {}, title),
    make("p", { className: "aside" }, `Rule books say: ${says.slice(0, MOST_PHRASINGS).join("; ")}`),
    ...(has ? [make("pre", {}, statements.join("\n"))] : []),
    ...remarks.map((it) => make("p", {}, ...prose(it))),
    make("div", { className: "row" }, ...(has ? [insert] : []), manualLink("See it at work", manual)),
  );
}

const search = oneAtATime(async () => {
  const words = phrase.value.trim();
  /** @type {Recipe[]} */
  const found = await ask("recipes", { words });
  const chapters = [...Map.groupBy(found, (it) => it.chapter)].map(([chapter, recipes]) =>
    make("details", {}, make("summary", {}, chapter), ...recipes.map(recipeFor)),
  );
  byId("recipes").replaceChildren(...(words ? found.map(recipeFor) : chapters));
  const nearest = found.length
    ? "The nearest recipes. Change their numbers and names to suit your game."
    : "No recipe has these words.";
  byId("phrase-count").textContent = words ? nearest : "Or look through the recipes by subject.";
});

/** @param {string} way */
function showWay(way) {
  for (const it of ways) it.checked = it.value === way;
  byId("phrases").hidden = way !== "phrases";
  byId("manual").hidden = pages.hidden = way !== "manual";
}

/** @param {string} place a page, and perhaps `#` and a section */
async function openManual(place) {
  const [name, section] = place.split("#");
  /** @type {{page: string, contents: [string, string][]}} */
  const { page, contents } = await ask("manual", { name });
  pages.replaceChildren(...contents.map(([value, title]) => new Option(title, value, false, value === name)));
  showView(byId("manual"), page);
  showWay("manual");
  showTab("learn");
  byId("learn").scrollTop = 0;
  const heading = section && byId("manual").querySelector(`[data-anchor="${CSS.escape(section)}"]`);
  if (!(heading instanceof HTMLElement)) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  byId("learn").scrollTop = heading.getBoundingClientRect().top - byId("learn").getBoundingClientRect().top - 70;
}

document.addEventListener("click", (event) => {
  const place = hit(event, "[data-manual]")?.getAttribute("data-manual");
  if (!place) return;
  event.preventDefault();
  openManual(place);
});
for (const way of ways)
  way.onchange = () => (way.value === "manual" ? openManual(pages.value || "workbench") : showWay(way.value));
pages.onchange = () => openManual(pages.value);
phrase.oninput = afterPause(TYPING_MILLISECONDS, search);
byId("find-rule").onclick = () => {
  showWay("phrases");
  showTab("learn");
  phrase.select();
  phrase.focus();
};
tabs.addEventListener("change", () => isShown("learn") && !byId("recipes").hasChildNodes() && search());
