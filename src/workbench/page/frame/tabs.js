// The views, one at a time. On a narrow screen the editor is one of them.

import { byId, isShown } from "./dom.js";
import { keep, recall } from "./store.js";

const narrow = matchMedia("(width <= 1000px)");
const all = [...byId("tabs").querySelectorAll("button")];
const panelOf = (/** @type {HTMLElement} */ button) => button.getAttribute("aria-controls") ?? "";

/** Sends `change`. */
export const tabs = new EventTarget();

/** @param {string} wanted */
export function showTab(wanted = recall("tab", "sessionStorage") ?? "board") {
  const panel = wanted === "writing" && !narrow.matches ? "board" : wanted;
  for (const button of all) {
    const isChosen = panelOf(button) === panel;
    button.setAttribute("aria-selected", String(isChosen));
    button.tabIndex = isChosen ? 0 : -1;
    byId(panelOf(button)).hidden = !isChosen && panelOf(button) !== "writing";
  }
  byId("bench").dataset.tab = panel;
  keep("tab", panel, "sessionStorage");
  tabs.dispatchEvent(new Event("change"));
}

/** Brings the editor into view, if it is not beside the views. */
export function showEditor() {
  if (narrow.matches) showTab("writing");
  else fillWindow(false);
}

/** @param {boolean} isFilled whether the game in play has the whole window */
export function fillWindow(isFilled) {
  document.body.classList.toggle("is-filled", isFilled);
  byId("fill").textContent = isFilled ? "Show the editor" : "Fill the window";
  keep("filled", isFilled, "sessionStorage");
}

export function focusTab() {
  all.find((button) => button.tabIndex === 0)?.focus();
}

for (const button of all) {
  button.onclick = () => showTab(panelOf(button));
  button.onkeydown = (event) => {
    const shown = all.filter((it) => it.offsetParent);
    const index = shown.indexOf(button);
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % shown.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    showTab(panelOf(shown.at(next) ?? button));
    focusTab();
  };
}
narrow.onchange = () => showTab();
tabs.addEventListener("change", () => fillWindow(isShown("play") && Boolean(recall("filled", "sessionStorage"))));
byId("fill").onclick = () => fillWindow(!document.body.classList.contains("is-filled"));
