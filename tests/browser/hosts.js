// Where a test's workbench comes from: `astragal serve`, or with SITE=DIR, that site on a plain file server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PROGRAM = resolve(
  fileURLToPath(new URL("../..", import.meta.url)),
  process.env.CARGO_TARGET_DIR ?? "target",
  "debug/astragal",
);
export const SITE = process.env.SITE && resolve(process.env.SITE);
export const env = { ...process.env, ASTRAGAL_SOURCES: undefined, ASTRAGAL_SITE: undefined };

export function writeAll(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** `command` gives a program's words for a port, and `addressIn` reads its first line. */
function serverOf(cwd, command, addressIn) {
  let program;
  const server = {
    async start() {
      const [name, ...words] = command(server.address ? new URL(server.address).port : "0");
      program = spawn(name, words, { cwd, env, stdio: ["ignore", "pipe", "ignore"] });
      server.address = addressIn((await once(createInterface(program.stdout), "line"))[0]);
    },
    stop: () => program.signalCode === null && program.kill() && once(program, "exit"),
  };
  return server;
}

function served(folder) {
  const server = serverOf(
    folder,
    (port) => [PROGRAM, "serve", "--port", port],
    (line) => line,
  );
  return { server, put: (_, files) => writeAll(folder, files), fetchFiles() {}, close: server.stop };
}

/** Runs in a page. It knows the form in which released sites keep files, and so holds later ones to it. */
async function inDatabase(files) {
  const done = (request) => new Promise((settle) => (request.onsuccess = () => settle(request.result)));
  const opening = indexedDB.open("astragal", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await done(opening);
  const transaction = database.transaction("files", "readwrite");
  const ended = new Promise((settle) => (transaction.oncomplete = settle));
  const store = transaction.objectStore("files");
  for (const [path, bytes] of files) {
    store.delete(IDBKeyRange.bound([path], [path, []]));
    store.put(Uint8Array.fromBase64(bytes), [path, String(Math.random())]);
  }
  const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  await ended;
  database.close();
  return keys.map(([path], at) => [path, values[at].toBase64()]);
}

/** The site is not at the top of its server, as it seldom is. */
function hosted(folder) {
  const top = mkdtempSync(join(tmpdir(), "host-"));
  const publish = (site) => {
    rmSync(join(top, "games"), { force: true });
    symlinkSync(site, join(top, "games"));
  };
  publish(SITE);
  const server = serverOf(
    top,
    (port) => ["python3", "-u", "-m", "http.server", port, "--bind", "127.0.0.1"],
    (line) => `${line.match(/http:[^)]*/)[0]}games/`,
  );
  return {
    server: Object.assign(server, { publish }),
    async put(page, files) {
      if (page.url() === "about:blank") await page.goto(new URL("/", server.address).href);
      const entries = Object.entries(files).map(([path, text]) => [path, Buffer.from(text).toString("base64")]);
      await page.evaluate(inDatabase, entries);
      writeAll(folder, files);
    },
    /** Makes the folder a copy of what the browser keeps. */
    async fetchFiles(page) {
      const files = await page.evaluate(inDatabase, []);
      for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
      writeAll(folder, Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes, "base64")])));
    },
    async close() {
      await server.stop();
      rmSync(top, { recursive: true });
    },
  };
}

export const hostFor = SITE ? hosted : served;
