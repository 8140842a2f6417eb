// The console beside stock Ink, at 160×45 with 12 panes of 50 lines a second each.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { consoleBundle } from "../scripts/bundle-options.mjs";
import { MeasuredProgram } from "./console/measured-program.js";
import { newTextIn } from "./console/new-text.js";
import { type Figure, median } from "./figure.js";

const root = join(import.meta.dirname, "..");
const outdir = join(root, ".cache", "bench-console");
const [pitboss, stockInk] = [join(outdir, "pitboss.mjs"), join(outdir, "stock-ink.mjs")];
const warmUpMs = 3000;
const sampleMs = 10_000;
const keyPresses = 100;
/** Long enough for every pane's scroll-back to fill. */
const heapWarmUpMs = 45_000;
const heapSeconds = 600;

export async function benchConsole(): Promise<Figure[]> {
  await bundleBoth();
  const [streaming, stockStreaming] = [await rates(pitboss, "streaming"), await rates(stockInk, "streaming")];
  const [idle, stockIdle] = [await rates(pitboss, "countdowns"), await rates(stockInk, "countdowns")];
  const beside = (figure: string, ours: number, stock: number, unit: string, target: string): Figure => ({
    figure,
    measured: `${ours.toFixed(1)}${unit} (${(ours / stock).toFixed(3)} of stock)`,
    reference: `${stock.toFixed(1)}${unit}`,
    target,
  });
  return [
    beside("bytes to the terminal, streaming", streaming.kBps, stockStreaming.kBps, " kB/s", "at most 0.033 of stock"),
    await newText(streaming),
    beside("bytes, countdowns only", idle.kBps, stockIdle.kBps, " kB/s", "at most 0.1 of stock"),
    beside("CPU, streaming", streaming.cpuPercent, stockStreaming.cpuPercent, "% of a core", "at most 0.25 of stock"),
    { figure: "key press to frame, 95th percentile", measured: await keyLatency(), reference: "", target: "50 ms" },
  ];
}

export async function benchConsoleHeap(): Promise<Figure[]> {
  await bundleBoth();
  const [measured, reference] = await Promise.all([heap(pitboss), heap(stockInk)]);
  return [{ figure: `heap over ${heapSeconds} s`, measured, reference, target: "flat" }];
}

/** Both are bundled as the product is, with production React. Stock Ink gets no patches. */
async function bundleBoth(): Promise<void> {
  await build({ ...consoleBundle, entryPoints: ["bench/console/pitboss.ts"], outfile: pitboss });
  await build({ ...consoleBundle, entryPoints: ["bench/console/stock-ink.ts"], outfile: stockInk, plugins: [] });
}

interface Rates {
  kBps: number;
  cpuPercent: number;
  spanMs: number;
  /** The program's output before the sample, and during it. */
  output: [earlier: string, sampled: string];
}

function rates(program: string, mode: "streaming" | "countdowns"): Promise<Rates> {
  const started = new MeasuredProgram(program, mode);
  started.terminal.record();
  return warmedUp(started, async (running) => {
    const { terminal } = running;
    const [startMs, bytes, earlier] = [performance.now(), terminal.bytes, terminal.record()];
    const cpuSeconds = await running.cpuSeconds();
    await sleep(sampleMs);
    const spanMs = performance.now() - startMs;
    return {
      spanMs,
      output: [earlier, terminal.record()],
      kBps: (terminal.bytes - bytes) / spanMs,
      cpuPercent: ((await running.cpuSeconds()) - cpuSeconds) / (spanMs / 100_000),
    };
  });
}

/** Bytes saved by drawing less would show here. */
async function newText({ output, spanMs }: Rates): Promise<Figure> {
  const { characters, frames } = await newTextIn(...output);
  const perSecond = (count: number): number => count / (spanMs / 1000);
  return {
    figure: "new text on screen, streaming",
    measured: `${perSecond(characters).toFixed(0)} characters/s, in ${perSecond(frames).toFixed(1)} frames/s`,
    reference: "",
    target: "9,000 characters/s",
  };
}

/** A key's frame is recognised by the heavy corner of the newly selected pane, which streaming never draws. */
function keyLatency(): Promise<string> {
  return warmedUp(new MeasuredProgram(pitboss, "streaming"), async (running) => {
    const timesMs: number[] = [];
    for (let press = 0; press < keyPresses; press++) {
      timesMs.push(await running.keyToFrameMs("l", "┛"));
      // Uneven pauses, so that some keys arrive while a frame is being drawn.
      await sleep(50 + ((press * 137) % 400));
    }
    const slowMs = timesMs.toSorted((a, b) => a - b)[Math.ceil(keyPresses * 0.95) - 1];
    return `${slowMs?.toFixed(0)} ms (median ${median(timesMs).toFixed(0)} ms)`;
  });
}

function heap(program: string): Promise<string> {
  return warmedUp(new MeasuredProgram(program, "streaming"), async (running) => {
    await sleep(heapWarmUpMs);
    const megabytes = [await running.heapBytes()];
    for (let half = 0; half < 2; half++) {
      await sleep(heapSeconds * 500);
      megabytes.push(await running.heapBytes());
    }
    return `${megabytes.map((bytes) => (bytes / 1e6).toFixed(1)).join(" → ")} MB`;
  });
}

async function warmedUp<Result>(
  running: MeasuredProgram,
  measure: (running: MeasuredProgram) => Promise<Result>,
): Promise<Result> {
  await running.pid();
  try {
    await sleep(warmUpMs);
    return await measure(running);
  } finally {
    await running.end();
  }
}
