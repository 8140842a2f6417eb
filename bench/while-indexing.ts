// node while-indexing.ts HOME has an engine build the home's search index, and prints its figure as JSON.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { homeAt } from "../src/engine/base/home.js";
import { type Figure, timeMs } from "./figure.js";
import { openQuietEngine } from "./open-engine.js";

const engine = await openQuietEngine(homeAt(process.argv[2] ?? ""));
const { operations } = engine;
const running = engine.run();
// The engine's own start is not part of it.
await operations.markets();

const delays = monitorEventLoopDelay({ resolution: 1 });
delays.enable();
const buildMs = await timeMs(async () => {
  while ((await operations.search({ text: "win", limit: 200 })).indexing);
  await operations.sources({ limit: 1000 });
});
delays.disable();
await operations.stop();
await running;
await engine.close();

const figure: Figure = {
  figure: "longest event-loop stall while the search index is built",
  measured: `${(delays.max / 1e6).toFixed(0)} ms`,
  reference: `in a build of ${(buildMs / 1000).toFixed(0)} s`,
  target: "50 ms",
};
console.log(JSON.stringify(figure));
