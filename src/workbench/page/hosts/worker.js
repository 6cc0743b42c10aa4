// A worker: carries one request at a time to the WebAssembly program. `src/web` has the other half.
// It is no module, since a page on a disk can start only a plain script.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} room
 * @property {() => number} sent
 * @property {() => number} call
 */

const PROGRESS_MILLISECONDS = 100;

/** @type {Exports} */
let core;
/** @type {WebAssembly.Module | undefined} */
let readersModule;
let lacksReaders = false;
let lastProgress = 0;

/**
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.ModuleImports} worker
 * @returns {Exports}
 */
function started(module, worker = {}) {
  return /** @type {any} */ (new WebAssembly.Instance(module, { worker }).exports);
}

/**
 * @param {Exports} program
 * @param {Uint8Array[]} parts
 */
function write(program, ...parts) {
  // Addresses come as signed numbers.
  let at = program.room(parts.reduce((sum, it) => sum + it.length, 0)) >>> 0;
  for (const part of parts) {
    new Uint8Array(program.memory.buffer).set(part, at);
    at += part.length;
  }
}

/**
 * @param {Exports} program
 * @param {number} length
 */
function read(program, length) {
  return new Uint8Array(program.memory.buffer, program.sent() >>> 0, length >>> 0).slice();
}

/**
 * @param {object} head
 * @param {Uint8Array} bytes
 * @returns {[any, Uint8Array]}
 */
function call(head, bytes = new Uint8Array()) {
  write(core, new TextEncoder().encode(`${JSON.stringify(head)}\n`), bytes);
  const message = read(core, core.call());
  const end = message.indexOf(10);
  return [JSON.parse(new TextDecoder().decode(message.subarray(0, end))), message.slice(end + 1)];
}

/**
 * Each document gets new readers, so one that breaks them spoils nothing else.
 * @param {Uint8Array} message
 */
function readDocument(message) {
  lacksReaders ||= !readersModule;
  if (!readersModule) return new Uint8Array();
  try {
    const readers = started(readersModule);
    write(readers, message);
    return read(readers, readers.call());
  } catch {
    return new Uint8Array();
  }
}

const IMPORTS = {
  ask_readers: (/** @type {number} */ length) => write(core, readDocument(read(core, length))),
  progress(/** @type {number} */ done, /** @type {number} */ total) {
    if (!total || performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
    lastProgress = performance.now();
    postMessage({ progress: [done, total] });
  },
};

/** @param {import("./workers.js").Request} request */
function answer({ programs, files, kit, route, body }) {
  core ??= started(programs.core, IMPORTS);
  readersModule = programs.readers;
  for (const [path, bytes] of files) call({ do: bytes ? "put" : "remove", path }, bytes);
  if (kit) call({ do: "kit", player: kit.player }, kit.core);
  const [{ changed, ...reply }] = call({ do: "answer", route }, body);
  const changes = changed.map((/** @type {string} */ path) => {
    const [{ isThere }, bytes] = call({ do: "read", path });
    return [path, isThere ? bytes : undefined];
  });
  return { reply, changes, lacksReaders, size: core.memory.buffer.byteLength };
}

onmessage = ({ data }) => {
  try {
    postMessage(answer(data));
  } catch (error) {
    // A panic, or the end of the stack or of the memory. Nothing in the program can be trusted after it.
    postMessage({ failure: String(error) });
  }
};
