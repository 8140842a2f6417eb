// The console beside stock Ink, at 160×45 with 12 panes of 50 lines a second each.
// Alone: npx tsx bench/console.ts [seconds for the heap run]
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { Subject } from "./console/subject.js";

export interface ConsoleFigure {
  figure: string;
  measured: string;
  reference: string;
  target: string;
}

const root = join(import.meta.dirname, "..");
const outdir = join(root, ".cache", "bench-console");
const [pitboss, stockInk] = [join(outdir, "pitboss.mjs"), join(outdir, "stock-ink.mjs")];
const warmUpMs = 3000;
const sampleMs = 10_000;
const keyPresses = 100;
/** Long enough for every pane's scroll-back to fill. */
const heapWarmUpMs = 45_000;

/** With `heapSeconds` at 0, the heap run is left out. */
export async function benchConsole({ heapSeconds = 600 } = {}): Promise<ConsoleFigure[]> {
  await bundle("pitboss", { "@alcalzone/ansi-tokenize": "./src/ui/terminal/styled-glyphs.ts" });
  await bundle("stock-ink", {});
  const [streaming, stockStreaming] = [await rates(pitboss, "streaming"), await rates(stockInk, "streaming")];
  const [idle, stockIdle] = [await rates(pitboss, "countdowns"), await rates(stockInk, "countdowns")];
  const beside = (figure: string, ours: number, stock: number, unit: string, target: string): ConsoleFigure => ({
    figure,
    measured: `${ours.toFixed(1)}${unit} (${(ours / stock).toFixed(3)} of stock)`,
    reference: `${stock.toFixed(1)}${unit}`,
    target,
  });
  const figures = [
    beside("bytes to the terminal, streaming", streaming.kBps, stockStreaming.kBps, " kB/s", "at most 0.1 of stock"),
    beside("bytes, countdowns only", idle.kBps, stockIdle.kBps, " kB/s", "at most 0.1 of stock"),
    beside("CPU, streaming", streaming.cpuPercent, stockStreaming.cpuPercent, "% of a core", "at most 0.25 of stock"),
    { figure: "key press to frame, 95th percentile", measured: await keyLatency(), reference: "", target: "50 ms" },
  ];
  if (heapSeconds === 0) return figures;
  const [measured, reference] = await Promise.all([heap(pitboss, heapSeconds), heap(stockInk, heapSeconds)]);
  return [...figures, { figure: `heap over ${heapSeconds} s`, measured, reference, target: "flat" }];
}

/** Both are bundled as the product is, with production React. */
async function bundle(name: string, alias: Record<string, string>): Promise<void> {
  await build({
    absWorkingDir: root,
    entryPoints: [`bench/console/${name}.ts`],
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    platform: "node",
    format: "esm",
    define: { "process.env.NODE_ENV": '"production"' },
    alias: { "react-devtools-core": "./scripts/empty-module.mjs", ...alias },
    banner: { js: 'import { createRequire as from } from "node:module"; const require = from(import.meta.url);' },
  });
}

function rates(program: string, mode: "streaming" | "countdowns"): Promise<{ kBps: number; cpuPercent: number }> {
  return warmedUp(new Subject(program, mode), async (subject) => {
    const [startMs, bytes, cpuSeconds] = [performance.now(), subject.bytes, await subject.cpuSeconds()];
    await sleep(sampleMs);
    const spanMs = performance.now() - startMs;
    return {
      kBps: (subject.bytes - bytes) / spanMs,
      cpuPercent: ((await subject.cpuSeconds()) - cpuSeconds) / (spanMs / 100_000),
    };
  });
}

/** Moving to the next pane draws a heavy corner, which streaming never does. */
function keyLatency(): Promise<string> {
  return warmedUp(new Subject(pitboss, "streaming"), async (subject) => {
    const timesMs: number[] = [];
    for (let press = 0; press < keyPresses; press++) {
      timesMs.push(await subject.keyToFrameMs("l", "┛"));
      // Uneven pauses, so that some keys arrive while a frame is being drawn.
      await sleep(50 + ((press * 137) % 400));
    }
    const at = (share: number): string | undefined =>
      timesMs.sort((a, b) => a - b)[Math.ceil(keyPresses * share) - 1]?.toFixed(0);
    return `${at(0.95)} ms (median ${at(0.5)} ms)`;
  });
}

function heap(program: string, seconds: number): Promise<string> {
  return warmedUp(new Subject(program, "streaming"), async (subject) => {
    await sleep(heapWarmUpMs);
    const megabytes = [await subject.heapBytes()];
    for (let half = 0; half < 2; half++) {
      await sleep(seconds * 500);
      megabytes.push(await subject.heapBytes());
    }
    return `${megabytes.map((bytes) => (bytes / 1e6).toFixed(1)).join(" → ")} MB`;
  });
}

async function warmedUp<Result>(subject: Subject, measure: (subject: Subject) => Promise<Result>): Promise<Result> {
  await subject.pid();
  try {
    await sleep(warmUpMs);
    return await measure(subject);
  } finally {
    await subject.end();
  }
}

if (process.argv[1] === import.meta.filename)
  console.table(await benchConsole({ heapSeconds: Number(process.argv[2] ?? 600) }));
