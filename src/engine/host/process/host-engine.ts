import { chmodSync, statSync } from "node:fs";
import { Refusal } from "../../../contract/failure.js";
import type { Operations } from "../../../contract/operations.js";
import { displacedServiceWarning } from "../../../text/service.js";
import type { Log } from "../../base/log.js";
import { type ControlSocket, serveSocket } from "../socket/server.js";
import type { Engine, EngineOptions } from "../start/engine.js";
import type { HomeEngine } from "../start/open-engine.js";
import { openEngine } from "../start/open-engine.js";
import { isJournal } from "./journal.js";
import { lineWriter } from "./line-writer.js";
import { listenForStopSignals } from "./signals.js";
import { note } from "./stderr.js";

interface HostOptions extends EngineOptions {
  /** Wraps the engine's Operations before the socket serves them. */
  serve?(operations: Operations): Operations;
}

type Work<Result> = (engine: HomeEngine, socket: ControlSocket) => Promise<Result>;

/** Holds the home's lock and serves its socket for as long as `work` lasts, or until a second SIGINT or SIGTERM. */
export async function hostEngine<Result>(options: HostOptions, work: Work<Result>): Promise<Result> {
  const signals = listenForStopSignals();
  try {
    return await whileOpen(options, (engine, socket) => {
      const cutShort = async (): Promise<never> => {
        engine.stopOnSignal(await signals.first);
        const hint = "Stopping once live runs have ended. Interrupt again to void them and stop at once.";
        if (!isJournal(2)) lineWriter(process.stderr)(hint);
        await signals.second;
        throw new Refusal("Stopped at once. Any round that was live is void.");
      };
      return Promise.race([work(engine, socket), cutShort()]);
    });
  } finally {
    signals.stopListening();
  }
}

async function whileOpen<Result>(options: HostOptions, work: Work<Result>): Promise<Result> {
  const engine = await openEngine(options);
  const served = options.serve?.(engine.operations) ?? engine.operations;
  const socket = await serveSocket(options.home.socketFile, served, options.log).catch(async (error) => {
    await engine.close();
    throw error;
  });
  engine.dependOn(options.home.socketFile);
  try {
    closeToOthers(options);
    return await work(engine, socket);
  } finally {
    await socket.close(() => engine.close());
  }
}

/** Runs the scheduler until the engine is stopped, and logs the start and the stop. */
export async function runScheduler(engine: Engine, log: Log): Promise<void> {
  process.on("uncaughtExceptionMonitor", (error) => log.error({ err: error }, "the engine crashed"));
  const status = await engine.operations.status();
  const { version, runsIn, venue, mode, paused } = status;
  log.info(
    { version, pid: process.pid, runsIn, venue, mode },
    paused ? "engine started, paused until `pitboss resume`" : "engine started",
  );
  const warning = displacedServiceWarning(status);
  if (warning) log.warn({}, warning);
  await engine.run();
  log.info({}, "engine stopped");
}

/** The store holds forecasts before they are sealed, and the home may hold keys. */
function closeToOthers({ home, log }: HostOptions): void {
  if ((statSync(home.dir).mode & 0o077) === 0) return;
  chmodSync(home.dir, 0o700);
  const notice = `Other users could read ${home.dir}, so its mode is now 0700.`;
  log.warn({}, notice);
  note(notice);
}
