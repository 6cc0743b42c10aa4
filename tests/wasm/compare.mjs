// Runs answers.wasm, with nothing to import, and holds each answer to the program's or to a .plays file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";

const [wasm, program] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(wasm), {});
const start = instance.exports.answers();
const memory = Buffer.from(instance.exports.memory.buffer);
const parts = memory.toString("utf8", start, memory.indexOf(0, start)).split("\x1e");
assert(parts.length > 1, parts[0]);

const snapshot = (name) => readdirSync("games", { recursive: true }).find((it) => it.split("/").pop() === name);
for (let at = 0; at < parts.length; at += 2) {
  const [call, answer] = parts.slice(at, at + 2);
  const expected = call.endsWith(".plays")
    ? readFileSync(`games/${snapshot(call)}`)
    : execFileSync(program, call.split("|"));
  // Where a command's hint names a command, the library's is in plain words.
  const plain = expected
    .toString()
    .replace(/run `astragal review \w+`/, "a review asks them")
    .replace(/`--agents search` sets .*it/, "skilled players may find otherwise");
  assert.deepEqual([call, ...answer.split("\n")], [call, ...plain.split("\n")]);
}
console.log(`WebAssembly agrees on ${parts.length / 2} answers`);
