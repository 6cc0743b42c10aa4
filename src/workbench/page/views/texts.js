// Adding, replacing, choosing between and removing the texts of a game's sources.

import { ask, explain } from "../frame/api.js";
import { bringBack, confirmed, converse, notify } from "../frame/dialogs.js";
import { byId, link, make } from "../frame/dom.js";
import { choose } from "../frame/draft.js";
import { askForEdit, carryOut } from "../writing/game.js";

/** @typedef {{taken: string | null, all: string[]}} Files */

/** @param {Awaited<ReturnType<typeof askForEdit>> | undefined} answer */
function settle(answer) {
  if (answer) carryOut(answer);
  // The texts have changed, even if the game has not.
  choose({});
}

export async function addText(short = "", replaces = false) {
  byId("source-title").textContent = replaces ? `Give ${short} another text` : "Add a source text";
  byId("source-yes").textContent = replaces ? "Use this text" : "Add";
  byId("source-naming").hidden = replaces;
  const added = await converse("source-dialog", { short }, (field) =>
    askForEdit("source", { name: field("short"), reference: field("reference"), text: field("text"), replaces }),
  );
  settle(added);
}

/**
 * @param {string} source
 * @param {string} name of its file
 */
async function remove(source, name) {
  const text = "No game will be checked against it any more. The citations stay, and the file is kept as a backup.";
  const removed = await confirmed({ question: `Remove ${name}?`, text, yes: "Remove" }, () =>
    ask("remove", { kind: "source", name }),
  );
  if (!removed) return;
  settle(await askForEdit("edition", { source, file: null }));
  const undo = async () => {
    await ask("unremove", { kind: "source", name, kept: removed.kept });
    settle(undefined);
  };
  notify(`${name} is removed.`, bringBack(undo));
}

/**
 * The controls for a source that has a text.
 * @param {string} source
 * @param {Files} files
 */
export function controlsFor(source, { taken, all }) {
  const row = make("div", { className: "row" });
  if (!taken) return row;
  const menu = make(
    "select",
    { ariaLabel: `The file of ${source}` },
    ...all.map((it) => new Option(it, it, false, it === taken)),
  );
  menu.onchange = async () => settle(await askForEdit("edition", { source, file: menu.value }));
  row.append(
    make("span", {}, "Checked against ", all.length > 1 ? menu : make("code", {}, taken)),
    link("Replace…", () => addText(source, true)),
    link("Remove…", () => remove(source, taken)),
  );
  return row;
}

const picker = byId("source-file", HTMLInputElement);
picker.onchange = async () => {
  const [file, form] = [picker.files?.[0], picker.form];
  if (!file || !form) return;
  try {
    form.text.value = (await ask("extract", new Blob([file.name, "\n", file]))).text;
    form.short.value ||= file.name.replace(/\.[^.]*$/, "");
    form.querySelector(".trouble")?.replaceChildren();
  } catch (error) {
    form.querySelector(".trouble")?.replaceChildren(...explain(error));
  }
};

byId("add-source").onclick = () => addText();
