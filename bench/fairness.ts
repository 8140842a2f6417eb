// A private network's cost at the gate, and a run's share of a core beside a greedy rival.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { cgroupsDir } from "../src/sandbox/cgroups/run-cgroup.js";
import { bringToGate, play, shell, start } from "../test/support/runner.js";
import { type Figure, mediansInTurns } from "./figure.js";

const tries = 15;
const loops = 16;
const spinSeconds = 5;

export async function gateFigure(): Promise<Figure> {
  const [privateMs = 0, sharedMs = 0] = await mediansInTurns(tries, [
    () => toGateMs(() => bringToGate(shell("true"), { network: "private" })),
    () => toGateMs(() => bringToGate(shell("true"), { network: "shared" })),
  ]);
  return {
    figure: "a sandbox's time to the gate, with a private network",
    measured: `${privateMs.toFixed(0)} ms, ${(privateMs - sharedMs).toFixed(0)} ms more`,
    reference: `${sharedMs.toFixed(0)} ms with the host's`,
    target: "100 ms more",
  };
}

export async function toGateMs(launch: () => ReturnType<typeof bringToGate>): Promise<number> {
  const startMs = performance.now();
  const run = await launch();
  const spentMs = performance.now() - startMs;
  run.stop();
  await run.ending;
  // The kernel takes a moment to clear a namespace away.
  await sleep(100);
  return spentMs;
}

export async function shareFigure(): Promise<Figure> {
  const core = /^Cpus_allowed_list:.*?(\d+)$/m.exec(readFileSync("/proc/self/status", "utf8"))?.[1];
  const spin = `taskset -c ${core} sh -c 'while :; do :; done'`;
  const rival = await start(shell(`for loop in {1..${loops}}; do setsid ${spin} & done; echo up; wait`));
  while (rival.events.length === 0) await sleep(10);
  const { answer } = await play(shell(`TIMEFORMAT=%P; { time timeout ${spinSeconds} ${spin}; } 2>&1`));
  rival.stop();
  await rival.ending;
  return {
    figure: `a run's share of one core, beside ${loops} \`setsid\` loops`,
    measured: `${Number(answer).toFixed(0)}%, ${cgroupsDir() === null ? "with no cgroup to be had" : "with cgroups"}`,
    reference: `${(100 / (loops + 1)).toFixed(0)}% if shared by process`,
    target: "40%, with cgroups",
  };
}
