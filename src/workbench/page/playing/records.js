// Keeping what was played, as a record in the folder or an example in the game; and going back to it.

import { ask, explain, oneAtATime, Problem } from "../frame/api.js";
import { converse, notify } from "../frame/dialogs.js";
import { byId, count, fieldsOf, formIn, make } from "../frame/dom.js";
import { choose, draft, stem } from "../frame/draft.js";
import { askForEdit, carryOut, isUnsaved, withEnding } from "../writing/game.js";
import { earlier, line } from "./kept.js";
import { begin, playing, resume } from "./play.js";

playing.addEventListener("show", () => {
  byId("make-example", HTMLButtonElement).disabled = (line.match.moment ?? line.length) === 0;
  byId("save-record", HTMLButtonElement).disabled = line.length === 0;
});
playing.addEventListener("unkept", () => notify("This browser has no room to keep the game. Save a record of it."));

byId("save-record").onclick = async () => {
  /** @type {{records: string[]}} */
  const { records } = await ask("folder");
  let number = 1;
  while (records.includes(`${stem()}-${number}.record`)) number += 1;
  await converse("name-dialog", { file: `${stem()}-${number}.record` }, async (field) => {
    const name = withEnding(field("file"), ".record");
    await ask("save", { kind: "record", name, text: line.match.record });
    notify(`Saved as ${name}.`, isUnsaved() ? " Save the game too: the record needs these rules." : "");
  });
};

byId("open-record").onclick = async () => {
  /** @type {{records: string[]}} */
  const { records } = await ask("folder");
  const options = records.map((name) => make("option", { selected: name.startsWith(stem()) }, name));
  byId("record-dialog")
    .querySelector("select")
    ?.replaceChildren(...options);
  await converse("record-dialog", {}, async (field, _, form) => {
    const upload = form.get("upload");
    const isUpload = upload instanceof File && upload.name !== "";
    if (!isUpload && !field("file"))
      throw new Problem("there is no record in your folder yet", "play a game and save it, or choose a file");
    const { text } = await (isUpload ? ask("decode", upload) : ask("open", { kind: "record", name: field("file") }));
    const read = await ask("replay", { draft: draft(), name: isUpload ? upload.name : field("file"), text });
    begin({ ...line.match, record: read.record, moment: null });
    choose(read.choices);
  });
  byId("moment").focus();
};

byId("show-earlier").onclick = () => {
  const items = earlier().map((other) => {
    const when = new Date(other.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const onclick = () => {
      byId("earlier-dialog", HTMLDialogElement).close();
      resume(other);
    };
    return make(
      "li",
      {},
      make("button", { type: "button", onclick }, `${when} · ${count(other.length, "step")} · ${other.state}`),
    );
  });
  byId("earlier").replaceChildren(...(items.length ? items : [make("li", {}, "There are none yet.")]));
  converse("earlier-dialog");
};

const exampleForm = formIn("example-dialog");
/** The computer may play on behind the dialog. */
let exampled = line.match;

/** @returns {Promise<any>} */
function example() {
  const { title, turns, end } = fieldsOf(exampleForm);
  const asked = {
    title: title || "…",
    turns: Math.max(1, Math.min(Math.floor(Number(turns)), 50)),
    to_now: end === "now",
  };
  return askForEdit("example", { match: exampled, ...asked });
}

exampleForm.oninput = oneAtATime(async () => {
  const shown = await example().then((it) => [`${it.example}\n\n# It goes ${it.place}.`], explain);
  byId("example-preview").replaceChildren(...shown);
});

byId("make-example").onclick = async () => {
  exampled = line.match;
  const made = await converse("example-dialog", {}, example);
  if (made) carryOut(made);
};
