// The program in this browser, with no server behind it.

import { answerIn, bodyOf, noteLost, Problem } from "../frame/api.js";
import { Pool } from "./workers.js";

/** @typedef {import("./workers.js").Change} Change */
/** @typedef {import("./workers.js").Stamps} Stamps */
/**
 * @typedef {object} Files
 * @property {(known: Stamps) => Promise<{stamps: Stamps, fresh: Change[]}>} since what is not as it is known
 * @property {(changes: Change[], seen: Stamps) => Promise<boolean>} commit all or none; false if the files have moved on
 */

const BUG = 500;
/** A worker's memory never shrinks, so one that has grown past this is let go. */
const MOST_BYTES = 512e6;

/** @param {Blob} packed */
async function compiled(packed) {
  const bytes = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return WebAssembly.compile(await bytes);
}

/**
 * Keeps what a job gives, but tries again after a failure.
 * @template T
 * @param {() => Promise<T>} job
 */
function once(job) {
  /** @type {Promise<T> | undefined} */
  let result;
  return () =>
    (result ??= job().catch((error) => {
      result = undefined;
      throw error;
    }));
}

/**
 * @param {(name: string) => Promise<Blob>} load gives a file of the release
 * @param {Files} files
 * @returns {import("../frame/api.js").Host}
 */
export function inBrowser(load, files) {
  const start = once(async () => {
    const [core, script] = await Promise.all([load("core.packed").then(compiled), load("hosts/worker.js")]);
    return { core, pool: new Pool(await script.text()) };
  });
  const loadReaders = once(() => load("readers.packed").then(compiled));
  /** @type {WebAssembly.Module | undefined} */
  let readers;

  async function ready() {
    const started = await start().catch(() => {
      noteLost(true);
      throw new Problem("Astragal could not be loaded", "connect to the network, and try again");
    });
    noteLost(false);
    return started;
  }

  /**
   * @param {import("./workers.js").Runner} runner
   * @param {Pick<import("./workers.js").Request, "route" | "body" | "kit">} request
   * @param {import("../frame/api.js").OnProgress} [onProgress]
   * @returns {Promise<import("../frame/api.js").Reply | undefined>} nothing, if it must be asked again
   */
  async function attempt(runner, request, onProgress) {
    const { stamps, fresh } = await files.since(runner.stamps);
    const programs = { core: (await start()).core, readers };
    const { reply, changes, lacksReaders, size } = await runner
      .run({ ...request, programs, files: fresh }, onProgress)
      .catch((error) => {
        const hint = "your text is safe; please report this, with the game";
        throw new Problem(`Astragal has met a bug, or run out of memory (${error.message})`, hint, BUG);
      });
    // Whether they are stored or not, these are sent afresh next time.
    runner.stamps = new Map([...stamps, ...changes.map(([path]) => /** @type {const} */ ([path, ""]))]);
    // It would remember that a document could not be read.
    if (lacksReaders || size > MOST_BYTES) runner.stop();
    if (lacksReaders && (readers = await loadReaders().catch(() => undefined))) return undefined;
    return changes.length === 0 || (await files.commit(changes, stamps)) ? reply : undefined;
  }

  async function kit() {
    const [player, core] = await Promise.all([load("player.html"), load("core.packed")]).catch(() => {
      throw new Problem("the parts of a playable page could not be loaded", "connect to the network, and reload");
    });
    return { player: await player.text(), core: await bytesOf(core) };
  }

  return {
    async send(route, question) {
      const [{ pool }, body] = await Promise.all([ready(), bytesOf(question)]);
      for (;;) {
        const runner = await pool.take(route);
        const reply = await attempt(runner, { route, body }).finally(() => pool.giveBack(runner));
        if (reply) return reply;
      }
    },

    // A worker cannot hear anything while it works, so a job has its own, and to cancel is to stop that.
    async runJob(task, signal, onProgress) {
      const [{ pool }, body] = await Promise.all([ready(), bytesOf(bodyOf(task))]);
      const request = { route: "begin", body, kit: "playable" in task && task.playable ? await kit() : undefined };
      while (!signal.aborted) {
        const runner = pool.another();
        signal.addEventListener("abort", () => runner.stop());
        const reply = await attempt(runner, request, onProgress)
          .catch((error) => (signal.aborted ? undefined : Promise.reject(error)))
          .finally(() => runner.stop());
        if (reply) return answerIn(reply);
      }
      return undefined;
    },
  };
}

/** @param {Blob} blob */
async function bytesOf(blob) {
  return new Uint8Array(await blob.arrayBuffer());
}
