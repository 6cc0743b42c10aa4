// The views on the right, one at a time.

import { byId } from "./dom.js";
import { keep, recall } from "./store.js";

const buttons = [...byId("tabs").querySelectorAll("button")];
const panelOf = (/** @type {HTMLElement} */ button) => button.getAttribute("aria-controls") ?? "";

/** Sends `change`. */
export const tabs = new EventTarget();

/** @param {string} panel */
export function showTab(panel = recall("tab", "sessionStorage") ?? "board") {
  for (const button of buttons) {
    const isChosen = panelOf(button) === panel;
    button.setAttribute("aria-selected", String(isChosen));
    button.tabIndex = isChosen ? 0 : -1;
    byId(panelOf(button)).hidden = !isChosen;
  }
  byId("bench").dataset.tab = panel;
  keep("tab", panel, "sessionStorage");
  tabs.dispatchEvent(new Event("change"));
}

export function focusTab() {
  buttons.find((button) => button.tabIndex === 0)?.focus();
}

buttons.forEach((button, index) => {
  button.onclick = () => showTab(panelOf(button));
  button.onkeydown = (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % buttons.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    showTab(panelOf(buttons.at(next) ?? button));
    focusTab();
  };
});
