import type { Reports } from "../../contract/operations.js";
import { operationsThrough, socketClient } from "./socket/client.js";
import { NoEngine } from "./socket/connection.js";
import type { ReportOptions } from "./start/open-reports.js";

/** Each report comes from the engine if one is running, and otherwise from the store, without the lock. */
export async function withReports<Result>(
  options: ReportOptions,
  use: (reports: Reports) => Promise<Result>,
): Promise<Result> {
  const engine = socketClient(options.home.socketFile);
  let stored: { reports: Reports; close(): void } | undefined;
  const reports = operationsThrough(async (name, params) => {
    const method = name as keyof Reports;
    try {
      return await engine[method](params);
    } catch (error) {
      if (!(error instanceof NoEngine)) throw error;
    }
    const { openReports } = await import("./start/open-reports.js");
    stored ??= openReports(options);
    return stored.reports[method](params);
  });
  return use(reports).finally(() => stored?.close());
}
