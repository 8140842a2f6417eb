import { version } from "../../engine/host/basics.js";
import { withReports } from "../../engine/host/home-reports.js";
import { withCurrentService } from "../../engine/host/process/service.js";
import type { Context } from "../context.js";
import { describeOtherVersion, describeStatus } from "../describe/status.js";
import { report } from "../output.js";

export async function status(context: Context): Promise<void> {
  const current = withCurrentService(context.home, await withReports(context, (reports) => reports.status()));
  report(context, current, current.version === version ? describeStatus : describeOtherVersion);
  if (current.engine !== "running" || current.openIncidents.length > 0) process.exitCode = 1;
}
