import type { Operations } from "../../../contract/operations.js";
import type { Status } from "../../../contract/status.js";
import type { Home } from "../../base/home.js";
import { withPeekAtStore } from "../../store/peek.js";
import type { HomeOptions } from "../start/engine.js";
import { openEngineLog } from "./engine-log.js";
import { hostEngine } from "./host-engine.js";
import { serviceOf } from "./service.js";
import { note } from "./stderr.js";

/** Carries out one action with no engine running. It serves the socket meanwhile, so a round can be watched or voided. */
export async function actAlone<Result>(
  options: HomeOptions,
  act: (operations: Operations) => Promise<Result>,
): Promise<Result> {
  const log = openEngineLog(options.home.logsDir);
  // No scheduler runs here, so `status` must not tell a monitor that an engine is running.
  const serve = (operations: Operations): Operations => reportingAs("stopping", operations);
  const place = { runsIn: "command", service: serviceOf(options.home) } as const;
  const result = await hostEngine(
    { ...options, log, rehearsal: null, place, serve },
    async ({ operations }, socket) => {
      try {
        return await act(reportingAs("stopped", operations));
      } finally {
        // Wait for rounds that other commands have started through the socket, which closing would void.
        do await noneLive(operations);
        while (await socket.finishRequests());
      }
    },
  );
  noteUndelivered(options.home);
  return result;
}

/** With no engine left running, nothing would try again, and no incident would open. */
function noteUndelivered(home: Home): void {
  const { publish, stamps } = withPeekAtStore(home, ({ outbox }) => ({
    publish: outbox.owed("publish"),
    stamps: outbox.owed("stamp"),
  }));
  const failed = [
    ...publish.slice(0, 1).map(({ lastError }) => ({ what: "Publishing", lastError })),
    ...stamps.map(({ payload, lastError }) => ({ what: `The stamp by ${payload.authority}`, lastError })),
  ];
  for (const { what, lastError } of failed) {
    if (lastError !== null) note(`${what} failed, and is tried again by the next engine or action: ${lastError}`);
  }
}

function reportingAs(engine: Status["engine"], operations: Operations): Operations {
  const altered = async (status: Promise<Status>): Promise<Status> => ({
    ...(await status),
    engine,
    runsIn: engine === "stopped" ? null : "command",
  });
  return {
    ...operations,
    status: () => altered(operations.status()),
    pause: (request) => altered(operations.pause(request)),
    resume: () => altered(operations.resume()),
    retry: async () => ({ ...(await operations.retry()), status: await altered(operations.status()) }),
  };
}

async function noneLive(operations: Operations): Promise<void> {
  let stopWatching = (): void => {};
  await new Promise<void>((resolve) => {
    stopWatching = operations.watch((update) => update.type === "plays" && update.plays.length === 0 && resolve());
  });
  stopWatching();
}
