// What an engine costs while it waits, and how quickly it answers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { execa } from "execa";
import type { Home } from "../src/engine/base/home.js";
import { migrations } from "../src/engine/store/migrations.js";
import { keepListing } from "../test/simulation/world/scenes.js";
import { day, hour, World } from "../test/simulation/world/world.js";
import { pitboss, pitbossProgram } from "../test/support/pitboss.js";
import { type Figure, mediansInTurns, ratioFigure, timeMs } from "./figure.js";

const tries = 21;
/** Long enough to hold one poll of the venue. */
const idleSeconds = 300;

export async function benchIdle(home: Home, scratchDir: string): Promise<Figure[]> {
  const emptyNodeMs = (): Promise<number> => timeMs(() => execa(process.execPath, ["-e", ""]));
  const statusMs = (): Promise<number> => timeMs(() => pitboss(["status", "--home", home.dir]));
  const againstNode = async (figure: string, target: string, measure: () => Promise<number>): Promise<Figure> =>
    ratioFigure(figure, await mediansInTurns(tries, [measure, emptyNodeMs]), "for an empty Node start", target);

  const figures = [await againstNode("`pitboss status`, with no engine", "6 times", statusMs)];
  const engine = pitboss(["run", "--home", home.dir]);
  try {
    await sleep(3000);
    figures.push(await againstNode("`pitboss status`, with an engine", "6 times", statusMs));
    figures.push(await againstNode("the console's first frame", "10 times", () => firstFrameMs(home)));
    const before = usageOf(engine.pid ?? 0);
    const [heap] = await Promise.all([heapOverAYear(scratchDir), sleep(idleSeconds * 1000)]);
    const after = usageOf(engine.pid ?? 0);
    const share = (100 * (after.cpuSeconds - before.cpuSeconds)) / idleSeconds;
    const measured = `${after.residentMb.toFixed(0)} MB, ${share.toFixed(2)}% of a core`;
    return [...figures, { figure: "idle engine, with ten years", measured, reference: "", target: "120 MB, 1%" }, heap];
  } finally {
    engine.kill();
    await engine;
  }
}

/** Until the header, with the engine's status in it, reaches a real terminal. */
async function firstFrameMs(home: Home): Promise<number> {
  const command = `stty cols 160 rows 45; exec ${process.execPath} ${pitbossProgram} --read-only --home ${home.dir}`;
  const startMs = performance.now();
  const terminal = execa("script", ["-qfc", command, "/dev/null"], { env: { TERM: "xterm-256color" }, reject: false });
  let screen = "";
  const drawnAtMs = await new Promise<number>((resolve) => {
    terminal.stdout.on("data", (chunk) => {
      screen += chunk;
      if (screen.includes("Season")) resolve(performance.now());
    });
  });
  terminal.stdin.write("q");
  await terminal;
  return drawnAtMs - startMs;
}

function usageOf(pid: number): { cpuSeconds: number; residentMb: number } {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").map(Number) ?? [];
  const [userTicks = 0, systemTicks = 0] = fields.slice(11);
  return { cpuSeconds: (userTicks + systemTicks) / 100, residentMb: ((fields[21] ?? 0) * 4096) / 1e6 };
}

/** One engine plays a year on the simulated clock. The simulated world's own memory of it is dropped as it goes. */
async function heapOverAYear(scratchDir: string): Promise<Figure> {
  const db = new Database(join(scratchDir, "year.db")).exec(migrations.join(";"));
  db.pragma("synchronous = OFF");
  const world = keepListing(new World({ db, keys: ["a", "b", "c", "d"], pollMs: hour })).start();
  const heapsMb: number[] = [];
  for (let month = 0; month < 12; month += 1) {
    await world.advance((365 * day) / 12);
    world.forgetHistory();
    globalThis.gc?.();
    heapsMb.push(process.memoryUsage().heapUsed / 1e6);
  }
  const rounds = world.store.rounds.newest(1)[0]?.id;
  world.kill();
  return {
    figure: `live heap after a simulated year of ${rounds} rounds`,
    measured: `${heapsMb.at(-1)?.toFixed(1)} MB`,
    reference: `${heapsMb[1]?.toFixed(1)} MB after two months`,
    target: "flat",
  };
}
