import type { Sweep } from "../../../contract/records.js";
import { secondMs } from "../../../contract/units.js";
import { sealSweep } from "../../../record/documents/sealed-file.js";
import { incidentSubjects } from "../../../record/ledger/subjects.js";
import { resourceLines } from "../../../text/resources.js";
import type { EngineContext } from "../../store/commit.js";
import { isRehearsal } from "../../store/home-reader.js";
import { evidenceOf, reportIncident } from "../../store/report-incidents.js";
import { requestPublication } from "../../store/request-publication.js";
import { answerWithin } from "../markets/answer-within.js";
import { pollForResults, type SettlementContext } from "../markets/settlement.js";
import { requestStamps } from "../outbox/stamp-requests.js";
import { reportLateSeal } from "./sweep-accounts.js";

/** A slow venue must not hold back a seal. */
const venueLimitMs = 30 * secondMs;

interface SweepEnding {
  endMs(): number;
  /** False if the sweep's clock has long run out, when the crowd knows more than any run could. */
  isTimely: boolean;
}

/** Ends a sweep whose runs have all ended. The seal and the request to publish it are one commit. */
export async function sealAndEnd(context: SettlementContext, date: string, ending: SweepEnding): Promise<void> {
  const { store, clock, feed } = context;
  const markets = store.sweeps.get(date).markets.map(({ market }) => market);
  const [hasPolled, crowds] = await Promise.all([
    // Not every venue says when a market resolved, so one that already has must be seen before the seal.
    pollForResults(context, markets, venueLimitMs),
    ending.isTimely ? answerWithin(clock, venueLimitMs, (signal) => feed.crowds(markets, signal)) : null,
  ]);

  const sealed = context.commit(() => {
    for (const [index, { conditionId }] of markets.entries()) {
      store.sweeps.setPricesAtEnd(conditionId, crowds?.[index] ?? null);
    }
    const sweep = store.sweeps.get(date);
    const sealedAtMs = Math.max(ending.endMs(), sweep.startedAtMs);
    const previousSha256 = store.seals.last()?.sha256 ?? null;
    const file = sealSweep({ sweep, duels: store.duels.on(date), previousSha256, rehearsal: isRehearsal(context) });
    store.seals.add({ date, sha256: file.sha256, previousSha256, forecasts: file.forecasts, sealedAtMs }, file.text);
    if (!hasPolled) store.facts.set("blindSealMs", store.facts.get("blindSealMs") ?? sealedAtMs);
    store.sweeps.end(date, sealedAtMs);
    reportLostRuns(context, sweep);
    reportLateSeal(context, sweep, sealedAtMs);
    if (!crowds) {
      const params = { date, late: !ending.isTimely };
      reportIncident(context, incidentSubjects.endPrices(date), { code: "sweep_without_end_prices", params });
    }
    requestPublication(context);
    requestStamps(context);
    return file;
  });
  context.log.info({ date, forecasts: sealed.forecasts, sha256: sealed.sha256 }, `sweep of ${date} sealed`);
}

function reportLostRuns(context: EngineContext, { date, runs }: Sweep): void {
  const lost = runs.flatMap(({ status, agent, name, failure, selfReported }) =>
    status === "infra" && failure ? [{ agent, name, failure, selfReported }] : [],
  );
  if (lost.length === 0) return;
  const told = lost.map(({ agent, name, failure, selfReported }) => {
    return { agent, name, cause: failure.cause, self_reported: selfReported };
  });
  reportIncident(context, incidentSubjects.sweep(date), {
    code: "sweep_runs_lost",
    params: { date, runs: told },
    evidence: [
      ...lost.map(({ name, failure }) => `${name}: ${evidenceOf(failure)}`),
      ...resourceLines(runs, lost),
    ].join("\n"),
  });
}
