import { resolve } from "node:path";
import { exportHome } from "../../engine/host/export-home.js";
import type { Context } from "../context.js";
import { describeFiles } from "../describe/files.js";
import { report } from "../output.js";

export async function exportSite(context: Context, { out }: { out?: string }): Promise<void> {
  const summary = await exportHome(context, out && resolve(out));
  report(context, summary, () => `Exported to ${summary.dir}: ${describeFiles(summary)}`);
}
