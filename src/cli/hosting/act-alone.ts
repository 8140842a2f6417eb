import type { Operations } from "../../contract/operations.js";
import type { Status } from "../../contract/status.js";
import type { HomeOptions } from "../../engine/start/engine.js";
import { openEngineLog } from "./engine-log.js";
import { hostEngine } from "./host-engine.js";

/** Carries out one action as the holder of the lock. It can be watched and voided meanwhile. */
export function actAlone<Result>(
  options: HomeOptions,
  act: (operations: Operations) => Promise<Result>,
): Promise<Result> {
  const log = openEngineLog(options.home.logsDir);
  // No scheduler runs here, so no monitor may take this for a running engine.
  const serve = (operations: Operations): Operations => reportingAs("stopping", operations);
  return hostEngine({ ...options, log, rehearsal: null, serve }, async ({ operations }, socket) => {
    try {
      return await act(reportingAs("stopped", operations));
    } finally {
      // Closing would void whatever others have started through the socket.
      do await noneLive(operations);
      while (await socket.finishRequests());
    }
  });
}

function reportingAs(engine: Status["engine"], operations: Operations): Operations {
  const altered = (method: "status" | "pause" | "resume") => async (): Promise<Status> => ({
    ...(await operations[method]()),
    engine,
  });
  return { ...operations, status: altered("status"), pause: altered("pause"), resume: altered("resume") };
}

async function noneLive(operations: Operations): Promise<void> {
  let stopWatching = (): void => {};
  await new Promise<void>((resolve) => {
    stopWatching = operations.watch((update) => update.type === "plays" && update.plays.length === 0 && resolve());
  });
  stopWatching();
}
