// Talks to the program, which knows the grammar and the rules.

import { sentence } from "./dom.js";

const DONE = 200;
export const CHANGED_ON_DISK = 409;
const BUSY = 429;

/** Sends `lost` when the program stops answering, and `found` when it answers again. */
export const connection = new EventTarget();
let isLost = false;

/** @typedef {{status: number, answer: any}} Reply */
/** @typedef {(done: number, total: number) => void} OnProgress */
/**
 * What runs the program: a server, or this browser.
 * @typedef {object} Host
 * @property {(route: string, body: Blob) => Promise<Reply>} send
 * @property {(task: object, signal: AbortSignal, onProgress: OnProgress) => Promise<any>} runJob
 */

/** @type {Host} */
let host;

/** @param {Host} chosen */
export function useHost(chosen) {
  host = chosen;
}

/** @param {boolean} isLostNow */
export function noteLost(isLostNow) {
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

/** @param {object | Blob} question */
export function bodyOf(question) {
  if (question instanceof Blob) return new Blob([question], { type: "application/octet-stream" });
  // A half of a character, left by cutting a text in two, cannot be sent.
  const json = JSON.stringify(question, (_, it) => (typeof it === "string" ? it.toWellFormed() : it));
  return new Blob([json], { type: "application/json" });
}

/** @param {Reply} reply */
export function answerIn({ status, answer }) {
  if (status !== DONE) throw new Problem(answer.message, answer.hint, status);
  return answer;
}

/**
 * @param {string} route
 * @param {object | Blob} question
 * @returns {Promise<any>}
 */
export async function ask(route, question = {}) {
  return answerIn(await host.send(route, bodyOf(question)));
}

/**
 * Has long work done. It gives nothing if it was cancelled.
 * @type {Host["runJob"]}
 */
export function runJob(task, signal, onProgress) {
  return host.runJob(task, signal, onProgress);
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
