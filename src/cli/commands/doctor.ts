import { version } from "../../engine/host/basics.js";
import { type DoctorCheck, examine, testAlert } from "../../engine/host/doctor/doctor.js";
import { withReports } from "../../engine/host/home-reports.js";
import { formatDateTime } from "../../text/format.js";
import type { Context } from "../context.js";
import { facts, paragraphs } from "../describe/layout.js";
import { describePlan } from "../describe/money.js";
import { report } from "../output.js";

export async function doctor(context: Context, options: { testAlert?: boolean }): Promise<void> {
  const checks = options.testAlert ? [await testAlert(context)] : await examine(context);
  const ok = checks.every((check) => check.ok);
  // The check of the store has said why a status cannot be read.
  const status = options.testAlert ? null : await withReports(context, (reports) => reports.status()).catch(() => null);
  const { plan = null, warnings = [] } = status ?? {};
  report(context, { ok, checks, plan, warnings }, () =>
    paragraphs(describeChecks(checks), status?.version === version && describePlan(status)),
  );
  if (!ok) process.exitCode = 1;
}

function describeChecks(checks: DoctorCheck[]): string {
  return facts(
    checks.flatMap(({ name, ok, cause, detail, remedy, resetsAtMs, advice, credential }): [string, string | null][] => [
      [name, ok ? `ok: ${detail}` : `FAILED (${cause}): ${detail}`],
      ["", credential?.words ?? null],
      ["", resetsAtMs === null ? null : `The limit lifts at ${formatDateTime(resetsAtMs)} UTC.`],
      ["", remedy && `Remedy: ${remedy}`],
      ["", advice ? `Advice: ${advice}` : null],
    ]),
  );
}
