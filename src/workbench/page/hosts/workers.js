// The workers that run the program in this browser. A slow request holds up only its own.

import { pause } from "../frame/dom.js";

/** A file's path and its bytes; none if it is gone. @typedef {[path: string, bytes?: Uint8Array]} Change */
/** What marks each file's contents, by its path. @typedef {Map<string, string>} Stamps */
/**
 * @typedef {object} Request
 * @property {{core: WebAssembly.Module, readers?: WebAssembly.Module}} programs
 * @property {Change[]} files those that differ from the worker's copies
 * @property {{player: string, core: Uint8Array}} [kit] for a playable page
 * @property {string} route
 * @property {Uint8Array} body
 */
/**
 * @typedef {object} Result
 * @property {import("../frame/api.js").Reply} reply
 * @property {Change[]} changes
 * @property {boolean} lacksReaders
 * @property {number} size of the worker's memory
 */

const MOST_WORKERS = 6;
/** A worker that is busy may be free sooner than a new one is ready. */
const WAIT_MILLISECONDS = 40;

export class Runner {
  /** Of its copies of the files. @type {Stamps} */
  stamps = new Map();
  /** What it has worked out for these, it may still have. @type {Set<string>} */
  routes = new Set();
  isStopped = false;
  #worker;
  /** @type {(why: Error) => void} */
  #fail = () => {};

  /** @param {string} script its address */
  constructor(script) {
    this.#worker = new Worker(script);
  }

  /**
   * @param {Request} request
   * @param {import("../frame/api.js").OnProgress} [onProgress]
   * @returns {Promise<Result>}
   */
  run(request, onProgress) {
    this.routes.add(request.route);
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      if (this.isStopped) this.stop();
      this.#worker.onerror = (event) => this.stop(event.message);
      this.#worker.onmessageerror = () => this.stop();
      this.#worker.onmessage = ({ data }) => {
        if (data.progress) onProgress?.(data.progress[0], data.progress[1]);
        else if (data.failure) this.stop(data.failure);
        else resolve(data);
      };
      this.#worker.postMessage(request);
    });
  }

  stop(why = "it was stopped") {
    this.isStopped = true;
    this.#worker.terminate();
    this.#fail(new Error(why));
  }
}

export class Pool {
  /** @type {Runner[]} */
  #idle = [];
  #busy = 0;
  #freed = Promise.withResolvers();
  #script;

  /** @param {string} script the text of a worker */
  constructor(script) {
    // From memory, so that a page goes on working when its site is offline or has a new release.
    this.#script = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  }

  /** A worker that is not the pool's. */
  another() {
    return new Runner(this.#script);
  }

  /** @param {string} route */
  async take(route) {
    if (this.#idle.length === 0 && this.#busy > 0) await Promise.race([this.#freed.promise, pause(WAIT_MILLISECONDS)]);
    // Saving must never wait behind games that are slow to check.
    while (this.#idle.length === 0 && this.#busy >= MOST_WORKERS && route !== "save") await this.#freed.promise;
    const runner = this.#idle.find((it) => it.routes.has(route)) ?? this.#idle[0] ?? this.another();
    this.#idle = this.#idle.filter((it) => it !== runner);
    this.#busy += 1;
    return runner;
  }

  /** @param {Runner} runner */
  giveBack(runner) {
    this.#busy -= 1;
    if (!runner.isStopped) this.#idle.push(runner);
    this.#freed.resolve(undefined);
    this.#freed = Promise.withResolvers();
  }
}
