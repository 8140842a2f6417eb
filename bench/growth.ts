// Ten years of records against one.
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { execa } from "execa";
import type { Home } from "../src/engine/base/home.js";
import { diligent } from "../test/simulation/world/agents.js";
import { keepListing } from "../test/simulation/world/scenes.js";
import { day, World } from "../test/simulation/world/world.js";
import { pitboss } from "../test/support/pitboss.js";
import { type Figure, mediansInTurns, ratioFigure, timeMs } from "./figure.js";
import { openQuietEngine } from "./open-engine.js";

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
    await compare("`verify`", 1, "12 times", (home) => commandMs("verify", siteOf(home))),
    await compare("start-up", 21, "1.5 times", (home) => timeMs(async () => (await openQuietEngine(home)).close())),
    await compare("a scheduler step", 3, "1.5 times", (home) => stepMs(home, scratchDir)),
    ...(await underLoad(tenYears, siteOf(tenYears))),
  ];
}

/** Three simulated days of play on a copy of the store, for each five-minute poll in them. */
async function stepMs(home: Home, scratchDir: string): Promise<number> {
  const dir = mkdtempSync(join(scratchDir, "step-"));
  copyFileSync(home.storeFile, join(dir, "copy.db"));
  const db = new Database(join(dir, "copy.db"));
  db.pragma("synchronous = OFF");
  const world = keepListing(new World({ db, start: new Date().toISOString(), keys: ["a", "b", "c", "d"] }));
  // The home's clock is too short for these agents. With no tool running, every run would go up for review.
  for (const key of ["a", "b", "c", "d"]) {
    world.agents.scripts.set(key, (turn) => {
      turn.progress({ isFromModel: true, isToolRunning: true });
      return diligent(turn);
    });
  }
  world.store.facts.set("venueKind", "agentpit");
  world.store.facts.set("paused", false);
  const totalMs = await timeMs(() => world.start().advance(3 * day));
  world.kill();
  db.close();
  rmSync(dir, { recursive: true });
  return totalMs / (3 * 288);
}

/** In a process of its own, as an engine is: this one's heap, with ten years invented in it, would slow every spawn. */
async function underLoad(home: Home, siteDir: string): Promise<Figure[]> {
  const program = join(import.meta.dirname, "under-load.ts");
  return JSON.parse((await execa(process.execPath, ["--import", "tsx", program, home.dir, siteDir])).stdout);
}
