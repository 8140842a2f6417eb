import type { Operations } from "../../contract/operations.js";
import type { Status } from "../../contract/status.js";
import type { HomeOptions } from "../../engine/start/engine.js";
import { openEngineLog } from "./engine-log.js";
import { hostEngine } from "./host-engine.js";

/** Carries out one action with no engine running. It serves the socket meanwhile, so a round can be watched or voided. */
export function actAlone<Result>(
  options: HomeOptions,
  act: (operations: Operations) => Promise<Result>,
): Promise<Result> {
  const log = openEngineLog(options.home.logsDir);
  // No scheduler runs here, so `status` must not tell a monitor that an engine is running.
  const serve = (operations: Operations): Operations => reportingAs("stopping", operations);
  return hostEngine({ ...options, log, rehearsal: null, serve }, async ({ operations }, socket) => {
    try {
      return await act(reportingAs("stopped", operations));
    } finally {
      // Wait for rounds that other commands have started through the socket, which closing would void.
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
