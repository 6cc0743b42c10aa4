// Long work, which the program does while the page asks how far it has got.

import { ask } from "./api.js";
import { pause } from "./dom.js";

const POLL_MILLISECONDS = 200;

/**
 * @param {object} task
 * @param {AbortSignal} signal
 * @param {(done: number, total: number) => void} onProgress
 * @returns {Promise<any>} nothing, if it was cancelled
 */
export async function runJob(task, signal, onProgress) {
  const { job } = await ask("begin", task);
  for (;;) {
    const now = await ask("follow", { job, cancel: signal.aborted });
    if (now.cancelled) return undefined;
    if (now.done === undefined) return signal.aborted ? undefined : now;
    if (now.total) onProgress(now.done, now.total);
    await pause(POLL_MILLISECONDS);
  }
}
