// Starts the page, and goes between the list of games and the bench.

import { ask, explain } from "./api.js";
import { converse, notify } from "./dialogs.js";
import { byId } from "./dom.js";
import { goToNextFinding } from "./editor.js";
import { discard, open, save, saveAs } from "./game.js";
import { showShelf } from "./shelf.js";
import { keepFor } from "./store.js";
import { focusTab, showTab } from "./tabs.js";
import "./audit.js";
import "./compare.js";
import "./records.js";
import "./review.js";

async function route() {
  let isOpen = false;
  try {
    const key = decodeURIComponent(location.hash.slice(1));
    if (key) await open(key);
    isOpen = key !== "";
  } catch (error) {
    notify(...explain(error));
    history.replaceState(null, "", "/");
  }
  if (!isOpen) await showShelf();
  for (const id of ["bench", "heading", "show-shelf", "save", "save-as"]) byId(id).hidden = !isOpen;
  byId("shelf").hidden = isOpen;
  if (isOpen) showTab();
  else document.title = "Astragal";
}

/** @param {KeyboardEvent} event */
function shortcutFor(event) {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") return event.shiftKey ? saveAs : save;
  if (event.key === "F8") return goToNextFinding;
  if (event.key === "F2") return document.activeElement === byId("text") ? focusTab : () => byId("text").focus();
  return undefined;
}

document.addEventListener("keydown", (event) => {
  const act = shortcutFor(event);
  if (!act || byId("bench").hidden) return;
  event.preventDefault();
  if (!document.querySelector("dialog[open]")) act();
});
window.addEventListener("unhandledrejection", (event) => notify(...explain(event.reason)));
window.addEventListener("hashchange", route);
byId("show-shelf").onclick = () => location.assign("#");
byId("show-help").onclick = () => converse("help-dialog");
byId("discard").onclick = discard;
byId("save").onclick = save;
byId("save-as").onclick = saveAs;

const folder = await ask("folder");
keepFor(folder.path);
byId("folder").textContent = folder.name;
if (folder.opening && !location.href.includes("#"))
  history.replaceState(null, "", `#${encodeURIComponent(folder.opening)}`);
await route();
