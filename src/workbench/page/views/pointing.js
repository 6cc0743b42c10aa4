// Writing a track or a set by clicking on the board.

import { explain, oneAtATime } from "../frame/api.js";
import { byId, fieldsOf, hit, make } from "../frame/dom.js";
import { game } from "../frame/draft.js";
import { askForEdit, carryOut } from "../writing/game.js";
import { pictured } from "./board.js";

const form = byId("pointing", HTMLFormElement);
const picture = byId("picture");

/** @type {string[]} */
let clicked = [];
let isTrack = false;

function question() {
  const { called, end } = fieldsOf(form);
  return { what: isTrack ? end : "set", name: called, clicked };
}

/** @param {string[]} passed */
function mark(passed) {
  for (const space of picture.querySelectorAll("[data-space]")) {
    const name = space.getAttribute("data-space") ?? "";
    space.classList.toggle("passed", passed.includes(name));
    space.classList.toggle("clicked", clicked.includes(name));
  }
}

const preview = oneAtATime(async () => {
  const help = isTrack
    ? "Click where the track begins, each corner, and where it ends."
    : "Click each space of the set.";
  /** @type {any} */
  const answer = clicked.length ? await askForEdit("point", question()).catch((error) => ({ error })) : {};
  mark(clicked.length ? (answer.spaces ?? clicked) : []);
  const said = answer.error ? explain(answer.error) : [answer.statement ? make("code", {}, answer.statement) : help];
  byId("pointed").replaceChildren(...said);
  for (const id of ["point-write", "point-back"]) byId(id, HTMLButtonElement).disabled = clicked.length === 0;
});

/** @param {"track" | "set" | undefined} what */
function begin(what) {
  [clicked, isTrack] = [[], what === "track"];
  [form.hidden, byId("board-tools").hidden, byId("track-end").hidden] = [!what, Boolean(what), !isTrack];
  form.called.value = isTrack ? (pictured?.track ?? "main") : "special";
  preview();
}

picture.addEventListener("click", (event) => {
  const name = hit(event, "[data-space]")?.getAttribute("data-space");
  if (form.hidden || !name) return;
  clicked = !isTrack && clicked.includes(name) ? clicked.filter((it) => it !== name) : [...clicked, name];
  preview();
});
picture.addEventListener("drawn", () => form.hidden || preview());
form.oninput = preview;
form.onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  const answer = await askForEdit("point", question());
  begin(undefined);
  carryOut(answer);
};
byId("point-back").onclick = () => {
  clicked = clicked.slice(0, -1);
  preview();
};
byId("point-track").onclick = () => begin("track");
byId("point-set").onclick = () => begin("set");
byId("point-cancel").onclick = () => begin(undefined);
game.addEventListener("open", () => begin(undefined));
