// Plays whole games against `random`, with `ludosim moves --batch` as the rules engine, and prints each level's wins.
// The rules have two players with two pieces each, must_move, and a die that shows only 1 or 2.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [module, python, rules, games] = process.argv.slice(2);
const { choose, chances, levels } = await import(pathToFileURL(module));
const engine = spawn(python, ["-m", "ludosim", "moves", "--batch", "-"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface(engine.stdout)[Symbol.asyncIterator]();
const known = new Map();

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const parse = (text) => text.split("/").map((group) => group.split(",").map(Number));
const swapped = (text) => text.split("/").reverse().join("/");

/** The position after each move, once for each piece that can make it. */
async function positionsAfter(position, player, die) {
  // The board looks the same from both seats, which halves the questions.
  if (player === 2) return (await positionsAfter(swapped(position), 1, die)).map(swapped);
  const key = `${position} ${die}`;
  if (!known.has(key)) {
    engine.stdin.write(JSON.stringify({ rules, position, player, dice: [die] }) + "\n");
    const { moves } = JSON.parse((await answers.next()).value);
    const pieces = parse(position)[0];
    known.set(key, pieces.flatMap((at) => moves.filter((move) => move.from === at).map((move) => move.position)));
  }
  return known.get(key);
}

async function wins(level, seat) {
  let position = "0,0/0,0";
  for (let player = 1; ; ) {
    const die = 1 + Math.floor(random() * 2);
    const next = 3 - player;
    const options = await positionsAfter(position, player, die);
    if (options.length) {
      const moments = options.map((each) => ({ position: parse(each), player: next }));
      const index = player === seat ? choose(player, moments, level, random) : Math.floor(random() * options.length);
      if (chances(moments[index])[player - 1] === 1) return player === seat;
      position = options[index];
    }
    player = next;
  }
}

const rates = {};
for (const { name } of levels) {
  let won = 0;
  for (let game = 0; game < games; game++) won += await wins(name, 1 + (game % 2));
  rates[name] = won / games;
}
engine.stdin.end();
console.log(JSON.stringify(rates));
