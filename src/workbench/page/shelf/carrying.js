// Files going in and out, one by one or as an archive.

import { ask, explain } from "../frame/api.js";
import { converse, notify } from "../frame/dialogs.js";
import { byId, bytesIn, count, download, link, make, sentence } from "../frame/dom.js";
import { draft, openKey } from "../frame/draft.js";
import { backups, destroy, storage, trouble } from "../hosts/storage.js";
import { isUnsaved } from "../writing/game.js";
import { everyUnsaved } from "../writing/unsaved.js";
import { showShelf } from "./shelf.js";

const picker = byId("import-files", HTMLInputElement);

async function downloadAll() {
  const kept = everyUnsaved();
  // The browser may have refused to keep the text that is open.
  const isMissing = isUnsaved() && !kept.some(([game, text]) => game === openKey() && text === draft().text);
  const all = isMissing ? [[openKey(), draft().text], ...kept] : kept;
  const unsaved = all.map(([game, text]) => [game.slice(game.indexOf("/") + 1), text]);
  download("astragal.zip", bytesIn((await ask("pack", { unsaved })).bytes), "application/zip");
}

/** @param {{kind: string, name: string, path: string}} file */
function itemFor({ kind, name, path }) {
  const take = async () =>
    download(name, bytesIn((await ask("fetch", { kind, name })).bytes), "application/octet-stream");
  return make("li", {}, link(path, take));
}

/** On a disk, their owner can remove them. */
async function showBackups() {
  const paths = document.documentElement.dataset.host === "browser" ? await backups() : [];
  const empty = async () => {
    await destroy(paths);
    notify("The backups are gone.");
    await showBackups();
  };
  byId("backups").hidden = paths.length === 0;
  byId("backups").replaceChildren(
    `What you deleted or replaced is still kept, as ${count(paths.length, "backup")}. `,
    link("Remove the backups for good", empty),
  );
}

/** @param {{path: string, renamed?: string, left?: string}} outcome */
function outcomeOf({ path, renamed, left }) {
  const clash = `it is added as \`${renamed}\`, since another file has its name`;
  return [make("code", {}, path), " ", ...sentence(left ? `left out: ${left}` : renamed ? clash : "added")];
}

picker.onchange = async () => {
  for (const file of [...(picker.files ?? [])]) {
    const lines = await ask("import", new Blob([file.name, "\n", file])).then(
      (outcomes) => (outcomes.length ? outcomes : [{ path: file.name, left: "it has no files in it" }]).map(outcomeOf),
      (error) => [[make("code", {}, file.name), " ", make("span", { className: "trouble" }, ...explain(error))]],
    );
    byId("imported").append(...lines.map((/** @type {Node[]} */ words) => make("li", {}, ...words)));
  }
  picker.value = "";
  await showShelf();
};

byId("add-files").onclick = () => {
  byId("imported").replaceChildren();
  converse("import-dialog");
};
byId("show-files").onclick = async () => {
  const items = (await ask("files")).map(itemFor);
  byId("files").replaceChildren(...(items.length ? items : [make("li", {}, "You have saved no file yet.")]));
  await showBackups();
  await converse("files-dialog", {}, downloadAll);
};
byId("rescue").onclick = downloadAll;
storage.addEventListener("change", () => {
  byId("unkept").hidden = !trouble;
  byId("unkept-text").replaceChildren(...sentence(trouble), " Nothing can be saved here, so download your work.");
});
