import { resolve } from "node:path";
import { Refusal } from "../../contract/failure.js";
import { differingPages, writePages } from "../../engine/host/offline.js";
import type { Context } from "../context.js";
import { describeFiles, describePaths } from "../describe/files.js";
import { report } from "../output.js";

export async function site(context: Context, dir: string, { check }: { check?: boolean }): Promise<void> {
  if (/^https?:/i.test(dir)) throw new Refusal("`site` takes a folder. Clone or download the site first.");
  if (check) return checkPages(context, resolve(dir));
  const summary = writePages(resolve(dir));
  report(context, summary, () => `Pages in ${summary.dir}: ${describeFiles(summary)}`);
}

function checkPages(context: Context, dir: string): void {
  const differing = differingPages(dir);
  const ok = differing.length === 0;
  report(context, { ok, differing }, () =>
    ok
      ? "OK: every page is what the data gives. `pitboss verify` checks the data."
      : `FAILED: these are not what this release makes from the data: ${describePaths(differing)}.`,
  );
  if (!ok) process.exitCode = 1;
}
