// Starting a new game, from a few answers or from a similar game.

import { ask, explain, oneAtATime } from "../frame/api.js";
import { converse } from "../frame/dialogs.js";
import { byId, fieldsOf, formIn, make, showView } from "../frame/dom.js";
import { keptUnder } from "../frame/store.js";
import { offerText } from "../writing/unsaved.js";
import { facesOf } from "./cards.js";

const form = formIn("new-dialog");

/** @param {string} title */
function start(title) {
  const { way, like, board, dice, capture, ending, spaces, players, pieces } = fieldsOf(form);
  const [count, seats, each] = [spaces, players, pieces].map((it) =>
    Math.max(0, Math.min(Math.floor(Number(it)), 1e6)),
  );
  const answers = { board, dice, capture, ending, spaces: count, players: seats, pieces: each };
  return ask("new", { title, taken: keptUnder("text:file/"), ...(way === "like" ? { like } : { form: answers }) });
}

form.oninput = oneAtATime(async () => {
  const isLike = fieldsOf(form).way === "like";
  Object.assign(byId("new-form"), { hidden: isLike, disabled: isLike });
  byId("new-like").hidden = !isLike;
  const trouble = form.querySelector(".trouble");
  try {
    const [face] = await facesOf([{ key: "file/new.game", text: (await start("New")).text }]);
    showView(byId("new-preview"), face?.picture ?? "");
    byId("new-about").textContent = isLike
      ? (face?.about ?? "")
      : "You get a game that already works, to change line by line.";
    trouble?.replaceChildren();
  } catch (error) {
    trouble?.replaceChildren(...explain(error));
  }
});

/** @param {import("./cards.js").Card[]} library */
export async function startNew(library) {
  const families = [...Map.groupBy(library, (it) => it.family ?? "")].sort(([a], [b]) => a.localeCompare(b));
  form.like.replaceChildren(
    ...families.map(([label, cards]) =>
      make("optgroup", { label }, ...cards.map((it) => new Option(it.title, it.name))),
    ),
  );
  const name = await converse("new-dialog", {}, async (field) => {
    const started = await start(field("title"));
    offerText(`file/${started.name}`, started.text);
    return started.name;
  });
  if (name) location.hash = encodeURIComponent(`file/${name}`);
}
