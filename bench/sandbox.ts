// The start gate, the deadline and the `bench` command, in real bubblewrap.
import { setTimeout as sleep } from "node:timers/promises";
import { bringToGate, play, shell, start } from "../test/support/runner.js";
import { gateFigure, shareFigure } from "./fairness.js";
import { type Figure, median, medianAndWorst, ratioFigure } from "./figure.js";

const agents = 4;
const tries = 15;
/** As `init` sets it. No agent here sends anything. */
const setup = { network: "private" } as const;
const clockReader = shell("echo $EPOCHREALTIME");

export async function benchSandbox(): Promise<Figure[]> {
  const sample = async (measure: () => Promise<number>): Promise<string> => {
    const timesMs: number[] = [];
    while (timesMs.length < tries) timesMs.push(await measure());
    return medianAndWorst(timesMs);
  };
  const deadline = async (heldMb: number, target: string): Promise<Figure> => ({
    figure: `deadline to dead tree under ${agents} floods, ${heldMb > 0 ? `${heldMb} MB` : "small"}`,
    measured: await underFloods(() => sample(() => deadlineToEndingMs(heldMb))),
    reference: `${await sample(() => deadlineToEndingMs(heldMb))} with no flood`,
    target,
  });
  return [
    await gateFigure(),
    {
      figure: `spread of ${agents} agents' starts`,
      measured: await sample(gatedSpreadMs),
      reference: `${await sample(ungatedSpreadMs)} with each started when ready`,
      target: "50 ms",
    },
    await deadline(0, "100 ms"),
    await deadline(200, "250 ms"),
    await shareFigure(),
    await benchCommand(4 * tries),
  ];
}

/** From the first agent's first instruction to the last one's. */
async function gatedSpreadMs(): Promise<number> {
  const runs = await Promise.all(Array.from({ length: agents }, () => bringToGate(clockReader, setup)));
  for (const run of runs) run.start();
  return spreadMs(await Promise.all(runs.map((run) => run.ending)));
}

async function ungatedSpreadMs(): Promise<number> {
  return spreadMs(await Promise.all(Array.from({ length: agents }, () => play(clockReader, setup))));
}

function spreadMs(endings: { answer: string }[]): number {
  const seconds = endings.map(({ answer }) => Number(answer));
  return (Math.max(...seconds) - Math.min(...seconds)) * 1000;
}

/** From when a timer is due, so that its lateness counts, to the ending of Node and eight children. */
async function deadlineToEndingMs(heldMb: number): Promise<number> {
  const holder = `const held = Buffer.alloc(${heldMb}e6, 1); console.log("up"); setInterval(() => held, 1000)`;
  const run = await start(shell(`for child in {1..8}; do sleep 100 & done; node -e '${holder}'`), setup);
  while (run.events.length === 0) await sleep(10);
  const dueMs = performance.now() + 100;
  setTimeout(run.stop, 100);
  await run.ending;
  return performance.now() - dueMs;
}

async function underFloods<T>(measure: () => Promise<T>): Promise<T> {
  const lines = ["y", "y", "x".repeat(100), "x".repeat(100)];
  const floods = await Promise.all(lines.map((line) => start(shell(`yes ${line} & yes ${line} >&2`), setup)));
  const result = await measure();
  for (const flood of floods) flood.stop();
  await Promise.all(floods.map((flood) => flood.ending));
  return result;
}

/** The two take turns in one sandbox. */
async function benchCommand(pairs: number): Promise<Figure> {
  const script = `touch empty.cjs; for pair in {1..${pairs}}; do
    a=$EPOCHREALTIME; node empty.cjs; b=$EPOCHREALTIME; bench market >/dev/null || exit; echo $a $b $EPOCHREALTIME
  done`;
  const { answer, exit } = await play(shell(script));
  if (exit !== "finished") throw new Error("bench market failed.");
  const rows = answer.split("\n").map((line) => line.split(" ").map((seconds) => Number(seconds) * 1000));
  const emptyMs = median(rows.map(([a = 0, b = 0]) => b - a));
  const benchMs = median(rows.map(([, b = 0, c = 0]) => c - b));
  return ratioFigure("`bench market` in the sandbox", [benchMs, emptyMs], "for an empty Node start", "1.3 times");
}
