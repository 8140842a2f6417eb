import { Refusal } from "../../contract/failure.js";
import type { CostQuery } from "../../contract/money.js";
import { dateOf } from "../../contract/units.js";
import { withReports } from "../../engine/host/home-reports.js";
import { digestFacts, needsOf } from "../../text/digest.js";
import { formatUtc } from "../../text/format.js";
import type { TimeFrom } from "../arguments.js";
import type { Context } from "../context.js";
import { facts } from "../describe/layout.js";
import { describeMetrics, metricsOf } from "../describe/metrics.js";
import { describeCost } from "../describe/money.js";
import { lastLookMs } from "../last-look.js";
import { report } from "../output.js";

export async function digest(context: Context, { since }: { since?: TimeFrom }): Promise<void> {
  const overview = await withReports(context, async (reports) => {
    const status = await reports.status();
    const sinceMs = since ? since(status.nowMs) : lastLookMs(context, status.nowMs);
    if (sinceMs > status.nowMs) throw new Refusal(`--since is in the future: it is now ${formatUtc(status.nowMs)}.`);
    return { status, digest: await reports.digest({ sinceMs }), standings: await reports.standings() };
  });
  const { status, standings } = overview;
  report(context, { ...overview.digest, needs: needsOf(status), status, standings }, () =>
    facts(digestFacts(overview)),
  );
}

export function cost(context: Context, { since, by }: { since?: TimeFrom; by: CostQuery["by"] }): Promise<void> {
  return withReports(context, async (reports) => {
    const query = { since: since && dateOf(since((await reports.status()).nowMs)), by };
    report(context, await reports.cost(query), (own) => describeCost(own, query));
  });
}

export async function metrics(context: Context): Promise<void> {
  const gauges = await withReports(context, async (reports) => {
    const status = await reports.status();
    return metricsOf(status, await reports.digest({ sinceMs: status.nowMs }));
  });
  report(context, gauges, describeMetrics);
}
