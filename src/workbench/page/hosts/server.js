// The program behind `astragal serve`.

import { ask, noteLost, Problem } from "../frame/api.js";
import { pause } from "../frame/dom.js";

const POLL_MILLISECONDS = 200;

/** @type {import("../frame/api.js").Host} */
export const server = {
  async send(route, body) {
    const headers = { "content-type": body.type };
    const response = await fetch(`api/${route}`, { method: "POST", headers, body: await body.arrayBuffer() }).catch(
      () => {
        noteLost(true);
        throw new Problem("the workbench has stopped", "your text is kept here; run `astragal serve` again");
      },
    );
    noteLost(false);
    return { status: response.status, answer: await response.json() };
  },

  async runJob(task, signal, onProgress) {
    const { job } = await ask("begin", task);
    for (;;) {
      const now = await ask("follow", { job, cancel: signal.aborted });
      if (now.cancelled) return undefined;
      if (now.done === undefined) return signal.aborted ? undefined : now;
      if (now.total) onProgress(now.done, now.total);
      await pause(POLL_MILLISECONDS);
    }
  },
};
