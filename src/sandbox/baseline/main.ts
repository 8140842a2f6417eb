// A built-in baseline: `baseline.cjs STRATEGY SEED MAX_PACE_MS`, with the prompt on stdin.
import { readFileSync } from "node:fs";
import type { BaselineStrategy } from "../../contract/contestant.js";
import { playRound, playSweep } from "./play.js";
import { Player } from "./player.js";
import { readRound, readSweep } from "./read-prompt.js";
import { strategies } from "./strategies.js";

const [name, seed, maxPaceMs] = process.argv.slice(2);
const prompt = readFileSync(0, "utf8");
const player = new Player(strategies[name as BaselineStrategy], `${name} ${seed}`, Number(maxPaceMs));

if (process.env.BENCH_SOCKET) playRound(readRound(prompt), player);
else playSweep(readSweep(prompt), player);
