// Random play in a site's WebAssembly, as a multiple of the native program's time on one thread.
// node benches/site.mjs SITE PROGRAM

import { execFileSync } from "node:child_process";
import { inWebAssembly } from "../tests/wasm/programs.mjs";

const ROUNDS = 5;
/** The most that the workbench plays. */
const MOST_GAMES = 1e6;
const AIM_MILLISECONDS = 500;
const NAMED = ["tugea", "awangdu", "ur", "backgammon", "pachisi"];
/** And one in so many of the library, which no one chose. */
const STRIDE = 15;

const [site, program] = process.argv.slice(2);
const ask = inWebAssembly(site);

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const library = ask("library", {}).answer.map((it) => it.name);
for (const name of new Set([...NAMED, ...library.sort().filter((_, at) => at % STRIDE === 0)])) {
  const draft = ask("open", { bundled: name }).answer;
  const ways = [
    (games) => execFileSync(program, ["simulate", name, "--games", games, "--threads", "1"], { stdio: "ignore" }),
    (games) => ask("begin", { task: "simulate", players: "random", games, draft }).answer.csv.length,
  ];
  let games = 100;
  while (games < MOST_GAMES && timed(() => ways[0](games)) < AIM_MILLISECONDS) games = Math.min(3 * games, MOST_GAMES);
  // The best of some rounds, taken in turn, less the time to load the game.
  const rounds = Array.from({ length: ROUNDS }, () =>
    ways.map((play) => [games, 1].map((it) => timed(() => play(it)))),
  );
  const best = (way, run) => Math.min(...rounds.map((it) => it[way][run]));
  const [native, inSite] = [0, 1].map((way) => best(way, 0) - best(way, 1));
  console.log(`${name}\t${games} games\t${(inSite / native).toFixed(2)}`);
}
