// Talks to the program, which knows the grammar and the rules.

import { sentence } from "./dom.js";

export const CHANGED_ON_DISK = 409;
const BUSY = 429;

/** Sends `lost` when the program stops answering, and `found` when it answers again. */
export const connection = new EventTarget();
let isLost = false;

/** @param {boolean} isLostNow */
function note(isLostNow) {
  if (isLost === isLostNow) return;
  isLost = isLostNow;
  connection.dispatchEvent(new Event(isLost ? "lost" : "found"));
}

export class Problem extends Error {
  /**
   * @param {string} message
   * @param {string} hint
   * @param {number} status
   */
  constructor(message, hint, status = 0) {
    super(message);
    this.hint = hint;
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get isPassing() {
    return this.status === 0 || this.status === BUSY;
  }
}

/**
 * @param {string} route
 * @param {object | Blob} question
 * @returns {Promise<any>}
 */
export async function ask(route, question = {}) {
  const isFile = question instanceof Blob;
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "content-type": isFile ? "application/octet-stream" : "application/json" },
    // A half of a character, left by cutting a text in two, cannot be sent.
    body: isFile ? question : JSON.stringify(question, (_, it) => (typeof it === "string" ? it.toWellFormed() : it)),
  }).catch(() => {
    note(true);
    throw new Problem("the workbench has stopped", "your text is kept here; run `astragal serve` again");
  });
  note(false);
  const answer = await response.json();
  if (!response.ok) throw new Problem(answer.message, answer.hint, response.status);
  return answer;
}

/**
 * What went wrong and what to do, ready to show.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Problem)) return sentence(String(error));
  return [...sentence(error.message), " ", ...sentence(error.hint)];
}

/**
 * Makes a job run one at a time: calls that come while it runs become one more run afterwards.
 * @param {() => Promise<void>} job
 */
export function oneAtATime(job) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}

/**
 * Makes a job wait until calls have stopped for a while.
 * @param {number} milliseconds
 * @param {() => unknown} job
 */
export function afterPause(milliseconds, job) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(job, milliseconds);
  };
}
