// Ten years of records against one.
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import Database from "better-sqlite3";
import type { Home } from "../src/engine/core/home.js";
import type { Engine } from "../src/engine/start/engine.js";
import { openEngine } from "../src/engine/start/open-engine.js";
import { keepListing } from "../test/simulation/world/scenes.js";
import { day, World } from "../test/simulation/world/world.js";
import { pitboss } from "../test/support/pitboss.js";
import { silentLog } from "../test/support/silent-log.js";
import { type Figure, medianAndWorst, mediansInTurns, ratioFigure, timeMs } from "./figure.js";

export async function benchGrowth(tenYears: Home, oneYear: Home, scratchDir: string): Promise<Figure[]> {
  const homes = [tenYears, oneYear];
  const siteOf = (home: Home): string => `${home.dir}-site`;
  const compare = async (figure: string, tries: number, target: string, measure: (home: Home) => Promise<number>) =>
    ratioFigure(
      `ten years against one: ${figure}`,
      await mediansInTurns(
        tries,
        homes.map((home) => () => measure(home)),
      ),
      "with one year",
      target,
    );
  const commandMs = (...args: string[]): Promise<number> => timeMs(() => pitboss(args, { reject: true }));
  const exportMs = (home: Home): Promise<number> => commandMs("export", "--home", home.dir, "--out", siteOf(home));

  return [
    await compare("first export", 1, "12 times", exportMs),
    await compare("export with nothing new", 1, "12 times", exportMs),
    await compare("`verify`", 1, "12 times", (home) => commandMs("verify", siteOf(home))),
    await compare("start-up", 21, "1.5 times", (home) => timeMs(async () => (await open(home)).close())),
    await compare("a scheduler step", 3, "1.5 times", (home) => stepMs(home, scratchDir)),
    ...(await underLoad(tenYears, siteOf(tenYears))),
  ];
}

function open(home: Home): Promise<Engine> {
  return openEngine({ home, env: process.env, log: silentLog, rehearsal: null });
}

/** Three simulated days of play on a copy of the store, for each five-minute poll in them. */
async function stepMs(home: Home, scratchDir: string): Promise<number> {
  const dir = mkdtempSync(join(scratchDir, "step-"));
  copyFileSync(home.storeFile, join(dir, "copy.db"));
  const db = new Database(join(dir, "copy.db"));
  db.pragma("synchronous = OFF");
  const world = keepListing(new World({ db, start: new Date().toISOString(), keys: ["a", "b", "c", "d"] }));
  world.store.facts.set("venueKind", "agentpit");
  world.store.facts.set("paused", false);
  const totalMs = await timeMs(() => world.start().advance(3 * day));
  world.kill();
  db.close();
  rmSync(dir, { recursive: true });
  return totalMs / (3 * 288);
}

/** Rounds of four flooding agents run to their deadline while the engine exports and answers a console. */
async function underLoad(home: Home, siteDir: string): Promise<Figure[]> {
  const engine = await open(home);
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
    while (isBusy) await operations.exportSite({ dir: siteDir });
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
