// The engine as a process of its own, started by `spawn-engine.ts`. It writes `ready` to stdout, or its error to stderr.
import { rmSync } from "node:fs";
import { HomeBusy } from "../../store/lock.js";
import { openEngineLog } from "./engine-log.js";
import { hostEngine, runScheduler } from "./host-engine.js";
import { type EngineOrder, homeBusyExitCode } from "./spawn-engine.js";
import { fail } from "./stderr.js";

const { home, rehearsal, temporary }: EngineOrder = JSON.parse(process.argv[2] ?? "");
const log = openEngineLog(home.logsDir);

// The parent closes both pipes once the engine has started, so a later write fails.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

let started = false;
try {
  await hostEngine(
    { home, env: process.env, log, rehearsal, place: { runsIn: "background", service: null } },
    async (engine) => {
      started = true;
      process.stdout.write("ready\n");
      const running = runScheduler(engine, log);
      await (rehearsal ? Promise.race([running, consoleGone()]) : running);
    },
  );
} catch (error) {
  if (started) log.error({ err: error }, "the engine ended abruptly");
  fail(error);
  if (error instanceof HomeBusy) process.exitCode = homeBusyExitCode;
} finally {
  if (temporary) rmSync(home.dir, { recursive: true, force: true });
  process.stdin.destroy();
}

/** Resolves when the console ends, even by a crash: the console holds the other end of this process's stdin. */
function consoleGone(): Promise<void> {
  return new Promise((resolve) => process.stdin.on("close", resolve).on("error", resolve).resume());
}
