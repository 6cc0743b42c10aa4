// What is said beside the board: whose turn it is, the dice, what has happened, and the seats.

import { byId, icon, make, showView } from "../frame/dom.js";

/** @typedef {{name: string, side: number, piece: string, isYou: boolean, hasWon: boolean, standing: string[]}} Seat */
/** @typedef {import("./kept.js").Match} Match */

const AGENTS = { human: "A person", search: "The computer", random: "Random moves" };

/** Which throw is shown, so that only a new one is shaken. */
let thrown = -1;

/**
 * @param {any} view
 * @param {boolean} isAnimated
 */
export function tell(view, isAnimated) {
  /** @type {Seat[]} */
  const seats = view.seats;
  const mover = seats[view.seat] ?? seats.find((it) => it.hasWon);
  byId("turn").textContent = view.headline;
  byId("task").textContent = view.task;
  showView(byId("turn-piece"), mover?.piece ?? "");
  byId("turn-card").className = { throw: "is-yours", move: "is-yours", nothing: "is-over" }[String(view.waits)] ?? "";
  byId("remarks").textContent = view.remarks.join(" · ");

  showView(byId("fall"), view.fall?.picture ?? "");
  byId("fall").title = view.fall?.caption ?? "";
  if (isAnimated && view.fall && view.fall.at !== thrown)
    byId("fall").firstElementChild?.animate({ rotate: ["-14deg", "9deg", "0deg"], scale: [0.7, 1.05, 1] }, 260);
  thrown = view.fall?.at ?? -1;

  /** @type {{text: string, side: number, isNew: boolean}[]} */
  const lines = view.log;
  const pieceOf = (/** @type {number} */ side) => icon(seats.find((it) => it.side === side)?.piece ?? "");
  const log = byId("log");
  log.replaceChildren(
    ...lines.map((it) => make("li", { className: it.isNew ? "is-new" : "" }, pieceOf(it.side), it.text)),
  );
  log.scrollTop = log.scrollHeight;
  const last = lines.at(-1)?.text ?? "";
  if (byId("spoken").textContent !== last) byId("spoken").textContent = last;
}

/**
 * @param {{seats: Seat[], seat: number | null, match: Match}} view
 * @param {(fresh: Pick<Match, "agents" | "names">) => void} change
 */
export function showSeats({ seats, seat: mover, match }, change) {
  const holder = byId("seats");
  holder.oninput = () => {
    const values = (/** @type {"input" | "select"} */ tag) => [...holder.querySelectorAll(tag)].map((it) => it.value);
    change({ agents: values("select"), names: values("input") });
  };
  // They are made again only for another number, so that the keyboard keeps its place.
  if (holder.children.length !== seats.length) holder.replaceChildren(...seats.map((_, seat) => rowFor(seat)));
  seats.forEach(({ name, piece, standing }, seat) => {
    const [picture, naming, agent, notes] = holder.children[seat].children;
    holder.children[seat].ariaCurrent = String(seat === mover);
    showView(picture, piece);
    if (naming !== document.activeElement) Object.assign(naming, { value: match.names[seat] ?? "", placeholder: name });
    Object.assign(agent, { value: match.agents[seat] });
    notes.textContent = standing.join(" · ");
  });
}

/** @param {number} seat */
function rowFor(seat) {
  const options = Object.entries(AGENTS).map(([value, words]) => new Option(words, value));
  return make(
    "li",
    { className: "seat" },
    icon(""),
    make("input", { ariaLabel: `Name of player ${seat + 1}`, maxLength: 30 }),
    make("select", { ariaLabel: `Who is player ${seat + 1}` }, ...options),
    make("small", {}),
  );
}
