import { Refusal } from "../../contract/failure.js";
import type { Warning } from "../../contract/notices.js";
import { withActions } from "../../engine/host/home-actions.js";
import { withReports } from "../../engine/host/home-reports.js";
import { readEngineLog } from "../../engine/host/process/read-log.js";
import { serviceOf } from "../../engine/host/process/service.js";
import { note } from "../../engine/host/process/stderr.js";
import { formatDateTime, formatTime } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { acknowledgedWords, logPlaceWords, retriedWords } from "../../text/upkeep.js";
import type { Context } from "../context.js";
import { table } from "../describe/table.js";
import { wrappedLines } from "../describe/wrapped.js";
import { report } from "../output.js";

const logLines = 50;

export async function retry(context: Context): Promise<void> {
  const summary = await withActions(context, (operations) => operations.retry());
  report(context, summary, () => wrappedLines(...retriedWords(summary)));
  if (summary.tried.some(({ outcome }) => outcome === "failing")) process.exitCode = 1;
}

export async function acknowledge(
  context: Context,
  key: string | undefined,
  { undo }: { undo?: boolean },
): Promise<void> {
  if (key !== undefined) {
    const warning = await withActions(context, (operations) => operations.acknowledge({ key, reverse: undo }));
    return report(context, warning, acknowledgedWords);
  }
  if (undo) throw new Refusal("Give the warning's key. `pitboss acknowledge` lists them.");
  report(context, (await withReports(context, (reports) => reports.status())).warnings, describeWarnings);
}

function describeWarnings(warnings: Warning[]): string {
  if (warnings.length === 0) return "No warning stands.";
  return table(warnings, [
    { head: "Key", cell: ({ key }) => key, maxWidth: Number.POSITIVE_INFINITY },
    { head: heads.state, cell: ({ acknowledged }) => (acknowledged ? "acknowledged" : "needs you") },
    { head: "Warning", cell: ({ title }) => title },
  ]);
}

/** It reads the files itself, so that it works while the engine hangs or the store is broken. */
export async function log(context: Context, { limit = logLines }: { limit?: number }): Promise<void> {
  const found = await readEngineLog(context.home.logsDir, limit, serviceOf(context.home));
  const lines = found.lines.toReversed().map(({ atMs, level, text }) => {
    return atMs === null ? text : `${formatDateTime(atMs)}${formatTime(atMs).slice(5)} ${level.padEnd(5)} ${text}`;
  });
  report(context, found, () => (lines.length > 0 ? lines.join("\n") : logPlaceWords(found)));
  if (lines.length > 0 && (found.hasMore || found.journal)) note(logPlaceWords(found));
}
