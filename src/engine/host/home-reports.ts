import type { ExportSummary } from "../../contract/answers.js";
import { Refusal } from "../../contract/failure.js";
import type { Reports } from "../../contract/operations.js";
import { exposureBySite } from "../config/exposure.js";
import { operationsThrough, socketClient } from "./socket/client.js";
import { NoEngine } from "./socket/connection.js";
import type { HomeOptions } from "./start/engine.js";

interface OpenReports {
  reports: Reports;
  close(): Promise<void>;
}

/** Each report comes from the engine if one is running, and otherwise from the store, without the lock. */
function openHomeReports({ home, env }: HomeOptions): OpenReports {
  const engine = socketClient(home.socketFile);
  let stored: OpenReports | undefined;
  const reports = operationsThrough(async (name, params) => {
    const method = name as keyof Reports;
    try {
      return await engine[method](params);
    } catch (error) {
      if (!(error instanceof NoEngine)) throw error;
    }
    const { openReports } = await import("./start/open-reports.js");
    stored ??= openReports({ home, env });
    return stored.reports[method](params);
  });
  return { reports, close: async () => stored?.close() };
}

export async function withReports<Result>(
  options: HomeOptions,
  use: (reports: Reports) => Promise<Result>,
): Promise<Result> {
  const { reports, close } = openHomeReports(options);
  try {
    return await use(reports);
  } finally {
    await close();
  }
}

export function exportHome(options: HomeOptions, dir: string): Promise<ExportSummary> {
  const exposure = exposureBySite(dir, options.home);
  if (exposure) throw new Refusal(`${dir} ${exposure}.`);
  return withReports(options, (reports) => reports.exportSite({ dir }));
}
