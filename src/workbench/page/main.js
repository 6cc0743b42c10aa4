// Starts the page, and goes between the list of games and the bench.

import { ask, connection, explain, Problem, useHost } from "./frame/api.js";
import { converse, notify } from "./frame/dialogs.js";
import { byId, hit, isShown } from "./frame/dom.js";
import { keepFor } from "./frame/store.js";
import { fillWindow, focusTab, showTab, tabs } from "./frame/tabs.js";
import { server } from "./hosts/server.js";
import { keepOffline, site } from "./hosts/site.js";
import { refresh } from "./playing/play.js";
import { onLineClick } from "./playing/why.js";
import { arrive, isLink } from "./shelf/links.js";
import { showShelf } from "./shelf/shelf.js";
import { focus, goToLine, goToNextFinding, redo, undo } from "./writing/editor.js";
import { discard, open, save, saveAs } from "./writing/game.js";
import "./playing/records.js";
import "./shelf/carrying.js";
import "./views/export.js";
import "./views/learn.js";
import "./views/measure.js";
import "./views/pointing.js";
import "./views/related.js";
import "./views/review.js";
import "./writing/audit.js";
import "./writing/completion.js";
import "./writing/meaning.js";

const isSite = document.documentElement.dataset.host === "browser";

/** What could not be shown for want of the program. @type {(() => Promise<void>) | undefined} */
let unfinished = start;

async function start() {
  const folder = await ask("folder");
  keepFor(folder.path);
  byId("folder").textContent = folder.name;
  if (folder.opening && !location.href.includes("#"))
    history.replaceState(null, "", `#${encodeURIComponent(folder.opening)}`);
  await route();
  if (isSite) keepOffline();
}

async function route() {
  unfinished = route;
  let isOpen = false;
  try {
    if (isLink()) history.replaceState(null, "", `#${encodeURIComponent(await arrive())}`);
    const key = decodeURIComponent(location.hash.slice(1));
    if (key) await open(key);
    isOpen = key !== "";
  } catch (error) {
    if (error instanceof Problem && error.isPassing) throw error;
    notify(...explain(error));
    history.replaceState(null, "", "#");
  }
  if (!isOpen) await showShelf();
  unfinished = undefined;
  document.body.dataset.showing = isOpen ? "bench" : "shelf";
  [byId("shelf").hidden, byId("bench").hidden] = [isOpen, !isOpen];
  if (isOpen) return showTab();
  document.title = "Astragal";
  fillWindow(false);
}

/** @param {KeyboardEvent} event */
function shortcutFor(event) {
  const letter = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  if (letter === "s") return event.shiftKey ? saveAs : save;
  if ((letter === "z" || letter === "y") && !hit(event, "input:not([type=range], [type=radio]), dialog")) {
    const isRedo = letter === "y" || event.shiftKey;
    if (hit(event, "#play") || (!isShown("writing") && isShown("play")))
      return () => byId(isRedo ? "redo" : "undo").click();
    return isRedo ? redo : undo;
  }
  if (event.key === "F8") return goToNextFinding;
  if (event.key === "F2") return document.activeElement === byId("text") ? focusTab : focus;
  return undefined;
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) fillWindow(false);
  const act = shortcutFor(event);
  if (!act || byId("bench").hidden) return;
  event.preventDefault();
  if (!document.querySelector("dialog[open]")) act();
});
window.addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return notify(...explain(event.reason));
  event.preventDefault();
  // A lost connection has a banner of its own.
  if (byId("lost").hidden) notify(...explain(event.reason));
});
window.addEventListener("hashchange", route);
connection.addEventListener("lost", () => (byId("lost").hidden = false));
connection.addEventListener("found", () => (byId("lost").hidden = true));
byId("retry").onclick = async () => {
  await ask("folder").catch((error) => notify(...explain(error)));
  await unfinished?.();
};
byId("more").onclick = () => byId("more").matches(":popover-open") && byId("more").hidePopover();
byId("show-shelf").onclick = () => location.assign("#");
byId("show-help").onclick = () => converse("help-dialog");
byId("discard").onclick = discard;
byId("save").onclick = save;
byId("save-as").onclick = saveAs;
tabs.addEventListener("change", refresh);
onLineClick(goToLine);

useHost(isSite ? site : server);
start();
