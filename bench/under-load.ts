// node under-load.ts HOME SITE prints its figures as JSON.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { type Home, homeAt } from "../src/engine/base/home.js";
import { type Figure, medianAndWorst } from "./figure.js";
import { openQuietEngine } from "./open-engine.js";

const [homeDir = "", siteDir = ""] = process.argv.slice(2);
console.log(JSON.stringify(await underLoad(homeAt(homeDir), siteDir)));

/** Rounds of four flooding agents run to their deadline while the engine exports and answers a console. */
async function underLoad(home: Home, siteDir: string): Promise<Figure[]> {
  const engine = await openQuietEngine(home);
  const { operations } = engine;
  const running = engine.run();
  const overrunsMs = new Map<number, number>();
  operations.watch((update) => {
    for (const { subject, elapsedMs, allowanceMs } of update.type === "plays" ? update.plays : []) {
      if (subject.type === "round") overrunsMs.set(subject.roundId, elapsedMs - allowanceMs);
    }
  });

  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  let isBusy = true;
  const exporting = (async () => {
    while (isBusy) await operations.exportSite({ dir: siteDir, pages: true });
  })();
  const standings = operations.standings();
  for (let round = 0; round < 11; round += 1) {
    await operations.startRound({ market: `open${round}`, kind: "summoned", wait: true });
    for (const ask of [
      operations.status,
      operations.markets,
      () => operations.rounds({ limit: 200 }),
      () => operations.sweeps({ limit: 30 }),
    ]) {
      await ask();
      await new Promise(setImmediate);
    }
  }
  isBusy = false;
  await Promise.all([exporting, standings]);
  delays.disable();
  await operations.stop();
  await running;
  await engine.close();

  return [
    {
      figure: "deadline to four dead trees and their record, under floods, an export and standings",
      measured: medianAndWorst([...overrunsMs.values()]),
      reference: "",
      target: "100 ms",
    },
    {
      figure: "longest event-loop stall meanwhile, with ten years",
      measured: `${(delays.max / 1e6).toFixed(0)} ms`,
      reference: `${(delays.percentile(99) / 1e6).toFixed(0)} ms at the 99th percentile`,
      target: "50 ms",
    },
  ];
}
