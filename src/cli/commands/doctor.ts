import type { Check } from "../../contract/agent.js";
import type { DoctorCheck } from "../../contract/doctor.js";
import { version } from "../../engine/host/basics.js";
import { examine, testAlert } from "../../engine/host/doctor/doctor.js";
import { withReports } from "../../engine/host/home-reports.js";
import { formatDateTime } from "../../text/format.js";
import type { Context } from "../context.js";
import { facts, paragraphs } from "../describe/layout.js";
import { describePlan } from "../describe/money.js";
import { report } from "../output.js";

const otherViewLabels = {
  login: "That is what the engine sees. In this login,",
  engine: "That is what this login sees. In the engine,",
};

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
    checks.flatMap((check): [string, string | null][] => [
      [check.name, findingWords(check)],
      ["", check.resetsAtMs === null ? null : `The limit lifts at ${formatDateTime(check.resetsAtMs)} UTC.`],
      ["", check.remedy && `Remedy: ${check.remedy}`],
      ["", check.otherView ? `${otherViewLabels[check.otherView.of]} ${findingWords(check.otherView)}` : null],
      ["", check.credential?.words ?? null],
      ["", check.advice ? `Advice: ${check.advice}` : null],
    ]),
  );
}

function findingWords({ ok, cause, detail }: Check): string {
  return ok ? `ok: ${detail}` : `FAILED (${cause}): ${detail}`;
}
