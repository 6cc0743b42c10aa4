// The workbench twice: as a site's WebAssembly, through the site's own worker, and as the native program.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

/** Both take a route and a question, and give a status and an answer. Long work gives its result. */
export function inWebAssembly(site, folder) {
  const release = join(site, JSON.parse(readFileSync(join(site, "site.json"))).release);
  const compiled = (name) => new WebAssembly.Module(gunzipSync(readFileSync(join(release, `${name}.packed`))));
  const programs = { core: compiled("core"), readers: compiled("readers") };
  const script = readFileSync(join(release, "hosts/worker.js"), "utf8");
  let last;
  const worker = new Function("postMessage", `let onmessage; ${script}; return onmessage;`)((it) => (last = it));
  const paths = folder ? readdirSync(folder, { recursive: true }) : [];
  const files = paths
    .filter((it) => statSync(join(folder, it)).isFile())
    .map((it) => [it, readFileSync(join(folder, it))]);
  return (route, question) => {
    worker({ data: { programs, files: files.splice(0), route, body: bytesOf(question) } });
    if (last.failure) throw new Error(`${route}: ${last.failure}`);
    return last.reply;
  };
}

const bytesOf = (question) => (question instanceof Buffer ? question : Buffer.from(JSON.stringify(question)));

export async function native(program, folder) {
  const server = spawn(program, ["serve", "--port", "0"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  server.unref();
  server.stdout.unref();
  return async function ask(route, question) {
    // The server lets go of a connection that idles while WebAssembly works.
    const headers = { "content-type": "application/json", connection: "close" };
    const response = await fetch(`${address}api/${route}`, { method: "POST", headers, body: bytesOf(question) });
    const reply = { status: response.status, answer: await response.json() };
    if (route !== "begin" || !response.ok) return reply;
    for (;;) {
      const now = await ask("follow", { job: reply.answer.job, cancel: false });
      if (now.answer.done === undefined) return now;
      await setTimeout(5);
    }
  };
}
