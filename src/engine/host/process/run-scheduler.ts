import type { Log } from "../../base/log.js";
import type { Engine } from "../start/engine.js";

/** Runs the scheduler until the engine is stopped, and logs the start and the stop. */
export async function runScheduler(engine: Engine, log: Log): Promise<void> {
  process.on("uncaughtExceptionMonitor", (error) => log.error({ err: error }, "the engine crashed"));
  const { version, venue, mode, paused } = await engine.operations.status();
  log.info(
    { version, pid: process.pid, venue, mode },
    paused ? "engine started, paused until `pitboss resume`" : "engine started",
  );
  await engine.run();
  log.info({}, "engine stopped");
}
