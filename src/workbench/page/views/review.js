// The review: one question at a time, and the page and answers of a second reader.

import { afterPause, ask, connection, explain, oneAtATime } from "../frame/api.js";
import { converse } from "../frame/dialogs.js";
import { byId, count, download, sentence, showView } from "../frame/dom.js";
import { apply } from "../writing/editor.js";
import { draft, game, openKey, stem } from "../frame/draft.js";
import { askForEdit, isUnsaved, save } from "../writing/game.js";
import { tabs } from "../frame/tabs.js";

/** @typedef {{view: string, key: string, asks: string, line: number, can_open_reading: boolean}} Question */

const TYPING_MILLISECONDS = 600;

const form = byId("answering", HTMLFormElement);
const reader = byId("reader", HTMLInputElement);

/** @type {Question[]} */
let waiting = [];
/** What to say when none is waiting. */
let ending = "";
/** The game and the reader that those questions are for. */
let known = "";

const request = () => ({ draft: draft(), reader: reader.value });
const choice = () => String(new FormData(form).get("answer") ?? "");

function show() {
  const [question] = waiting;
  form.hidden = !question;
  form.reset();
  byId("keep-open").hidden = true;
  byId("asking").textContent = question ? `${count(waiting.length, "question")} open` : ending;
  showView(byId("question"), question?.view ?? "");
}

const refresh = oneAtATime(async () => {
  const asked = JSON.stringify(request());
  if (asked === known || byId("review").hidden || byId("bench").hidden) return;
  [waiting, ending] = [[], "Looking for questions…"];
  show();
  try {
    const answer = await ask("questions", request());
    if (asked !== JSON.stringify(request())) return;
    const none = answer.has_rules ? "No question is open." : "No rule cites a source yet.";
    [waiting, ending, known] = [answer.questions, `${none} ${answer.shortfall ?? ""}`, asked];
    show();
  } catch (error) {
    byId("asking").replaceChildren(...explain(error));
  }
});

/**
 * Writes into the game. A file that had nothing else to save is saved at once.
 * @param {import("../writing/editor.js").Edit | null} edit
 */
async function write(edit) {
  const isSaved = !isUnsaved() && openKey().startsWith("file/");
  if (edit) apply(edit);
  if (edit && isSaved) await save();
}

/** @param {Question} question */
async function give({ key, asks, can_open_reading }) {
  const isUnsaid = choice() === "unsaid";
  const offered = [...form.querySelectorAll("input")].map((it) => it.value).filter((it) => it.startsWith("example"));
  const opensReading = can_open_reading && new FormData(form).has("reading");
  const reply = isUnsaid ? { examples: offered, opens_reading: opensReading } : { examples: [choice()] };
  const answer = /** @type {Awaited<ReturnType<typeof askForEdit>> & {agrees: boolean}} */ (
    await askForEdit("answer", { reader: reader.value, key, asks, ...reply })
  );
  await write(answer.edit);
  byId("answered").replaceChildren(...sentence(answer.said));
  if (!answer.agrees) return refresh();
  // The rules have not changed, so the other questions stand.
  [waiting, known] = [waiting.slice(1), JSON.stringify(request())];
  show();
}

function skip() {
  waiting = [...waiting.slice(1), ...waiting.slice(0, 1)];
  show();
}

form.onchange = () => (byId("keep-open").hidden = choice() !== "unsaid" || !waiting[0].can_open_reading);
form.onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  if (!choice() || form.inert) return;
  if (choice() === "none") {
    byId("answered").textContent = `Then the rule on line ${waiting[0].line} is wrong, and must be mended by hand.`;
    return skip();
  }
  form.inert = true;
  try {
    await give(waiting[0]);
  } finally {
    form.inert = false;
    byId("asking").focus();
  }
};
byId("skip").onclick = skip;

byId("send-questions").onclick = async () => {
  const { page } = await ask("questionnaire", draft());
  download(`${stem()}-questions.html`, page, "text/html");
};

byId("take-answers").onclick = async () => {
  const taken = await converse("answers-dialog", {}, async (_field, _button, fields) => {
    const upload = /** @type {File} */ (fields.get("upload"));
    const { text } = await ask("decode", upload);
    return askForEdit("answers", { name: upload.name, text });
  });
  if (!taken) return;
  await write(taken.edit);
  byId("answered").textContent = taken.said.trimEnd();
};

reader.onchange = refresh;
tabs.addEventListener("change", refresh);
game.addEventListener("open", () => {
  byId("answered").textContent = "";
  refresh();
});
game.addEventListener("change", afterPause(TYPING_MILLISECONDS, refresh));
connection.addEventListener("found", refresh);
