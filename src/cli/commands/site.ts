import { resolve } from "node:path";
import { writePages } from "../../engine/export/pages.js";
import type { Context } from "../context.js";
import { describeFiles } from "../describe/files.js";
import { report } from "../output.js";

export async function site(context: Context, dir: string): Promise<void> {
  const summary = writePages(resolve(dir));
  report(context, summary, () => `Pages in ${summary.dir}: ${describeFiles(summary)}`);
}
