import { Refusal } from "../../contract/failure.js";
import type { Reports } from "../../contract/operations.js";
import { isReport } from "../../contract/operations.js";
import type { Status } from "../../contract/status.js";
import type { Home } from "../../engine/host/basics.js";
import { version } from "../../engine/host/basics.js";
import { withReports } from "../../engine/host/home-reports.js";
import { ensureEngine, ServiceIsDown } from "../../engine/host/process/ensure-engine.js";
import { serviceOf, withCurrentService } from "../../engine/host/process/service.js";
import { note } from "../../engine/host/process/stderr.js";
import { operationsThrough, socketClient } from "../../engine/host/socket/client.js";
import { otherVersion } from "../../engine/host/socket/protocol.js";
import { displacedServiceWarning, startAdvice } from "../../text/service.js";
import { type Context, hasHome } from "../context.js";
import { unconfinedWarning } from "../describe/status.js";
import { lastLookMs, recordLook } from "../last-look.js";
import { hasTerminal } from "../output.js";

export async function openConsole(context: Context, { readOnly = false }: { readOnly?: boolean }): Promise<void> {
  const { home } = context;
  if (!readOnly && !hasHome(home)) {
    const { rehearseForNewcomer } = await import("./rehearse.js");
    return rehearseForNewcomer(context);
  }
  if (!hasTerminal()) {
    throw new Refusal(
      "The console needs a terminal: use `ssh -t`. Without one, `pitboss run` runs the engine and `pitboss status` reports on it.",
    );
  }
  // In this process, a job on a long record would lock the keyboard for a minute.
  await withReports({ ...context, runsJobsInChild: true }, (reports) => attach(context, reports, readOnly));
  // A report may still be on its way, and would keep the operator from their prompt.
  process.exit();
}

/** Runs the console. While no engine runs, its reports are read from the store. */
async function attach(context: Context, reports: Reports, readOnly: boolean): Promise<void> {
  const { home } = context;
  const [status, { runConsole }] = await Promise.all([
    readOnly ? reports.status() : startUnlessService(home, reports),
    import("../../ui/run-console.js"),
  ]);
  if (status.version !== version) throw otherVersion(status.version, version);

  const engine = socketClient(home.socketFile);
  await runConsole({
    operations: operationsThrough((method, params) => (isReport(method) ? reports[method] : engine[method])(params), {
      watch: engine.watch,
    }),
    readOnly,
    banner: unconfinedWarning(status) ?? displacedServiceWarning(withCurrentService(home, status)),
    leaving: "keeps-running",
    sinceMs: lastLookMs(context, status.nowMs),
    recordLook: (atMs) => recordLook(context, atMs),
  });
  const running = await engine.status().then(
    (last) => last.engine === "running",
    () => false,
  );
  note(
    running
      ? "The engine keeps running. `pitboss` attaches again, and `pitboss stop` stops it."
      : `No engine is running. ${startAdvice(serviceOf(home))}`,
  );
}

/** While a service is down, the console shows the stored record, and attaches when the service is back. */
function startUnlessService(home: Home, reports: Reports): Promise<Status> {
  return ensureEngine(home).catch((error: unknown) => {
    if (error instanceof ServiceIsDown) return reports.status();
    throw error;
  });
}
