// Keeping what was played: as a record in the folder, or as an example in the game.

import { ask, Problem } from "./api.js";
import { converse, notify } from "./dialogs.js";
import { byId, make, sentence } from "./dom.js";
import { apply } from "./editor.js";
import { askForEdit, choose, draft, isUnsaved, stem, withEnding } from "./game.js";
import { change, match } from "./play.js";

byId("save-record").onclick = async () => {
  /** @type {{records: string[]}} */
  const { records } = await ask("folder");
  let number = 1;
  while (records.includes(`${stem()}-${number}.record`)) number += 1;
  await converse("name-dialog", { file: `${stem()}-${number}.record` }, async (field) => {
    const name = withEnding(field("file"), ".record");
    await ask("save", { kind: "record", name, text: match.record });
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
    choose(read.choices);
    change({ record: read.record, moment: 0 });
  });
  byId("moment").focus();
};

byId("make-example").onclick = async () => {
  const made = await converse("example-dialog", {}, (field) =>
    askForEdit("example", { match, title: field("title"), turns: Number(field("turns")) }),
  );
  if (!made?.edit) return;
  apply(made.edit);
  notify(...sentence(made.said));
};
