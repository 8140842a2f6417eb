import { resolve } from "node:path";
import { Refusal } from "../../contract/failure.js";
import { exposureBySite } from "../../engine/config/exposure.js";
import { withReports } from "../../engine/host/home-reports.js";
import type { Context } from "../context.js";
import { describeFiles } from "../describe/files.js";
import { report } from "../output.js";

export async function exportSite(context: Context, { out }: { out: string }): Promise<void> {
  const exposure = exposureBySite(resolve(out), context.home);
  if (exposure) throw new Refusal(`${resolve(out)} ${exposure}.`);
  const summary = await withReports(context, (reports) => reports.exportSite({ dir: resolve(out) }));
  report(context, summary, () => `Exported to ${summary.dir}: ${describeFiles(summary)}`);
}
