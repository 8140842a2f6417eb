// What each contestant cost and scored with each version of its CLI.

import type { Usage } from "../../../contract/agent.js";
import type { MeanRun, VersionCost } from "../../../contract/money.js";
import { priced } from "../../../contract/pricing.js";
import { isDuelKey, type Run } from "../../../contract/records.js";
import { dateOf, roundTo } from "../../../contract/units.js";
import { publicSweepsOf } from "../../../record/facts/sweep.js";
import { isForecast } from "../../../record/rules/answers.js";
import { groupBy, mean, meanOrNull, sumOf } from "../../../record/stats/aggregate.js";
import { scoredForecastsOf, scoredMarketsOf } from "../../../record/stats/scored-markets.js";
import { compareText } from "../../../text/order.js";
import type { Prices } from "../paid-totals.js";
import type { Snapshot } from "../snapshot.js";
import { costTotalOf, type UsageFigure } from "../usage-totals.js";

interface PlayedRun {
  run: Run;
  kind: "round" | "sweep";
  startedAtMs: number;
  /** It ran to its own end, in play that stands. */
  isWhole: boolean;
  /** The markets that it was asked about, and those on which it gave no forecast or bet. */
  asked: number;
  missed: number;
  /** For each scored forecast, its Brier score less the crowd's. */
  gaps: number[];
}

export function versionCostsOf(snapshot: Snapshot, prices: Prices, since: string = ""): VersionCost[] {
  const usageOf = ({ run }: PlayedRun): Usage =>
    priced(run.usage, prices.find(({ key }) => key === run.agent)?.price ?? null);
  const played = [...roundRunsOf(snapshot), ...sweepRunsOf(snapshot)]
    .filter(({ run, startedAtMs }) => !isDuelKey(run.agent) && dateOf(startedAtMs) >= since)
    // A run that was lost before its CLI started says nothing of any version.
    .filter(({ run, isWhole }) => isWhole || run.cliVersion !== null)
    .sort((a, b) => compareText(a.run.agent, b.run.agent) || a.startedAtMs - b.startedAtMs);
  const groups = groupBy(played, ({ run }) => JSON.stringify([run.agent, run.cliVersion, run.requestedModel]));
  return [...groups.values()].map((own): VersionCost => {
    const [first, last] = [own[0], own.at(-1)] as [PlayedRun, PlayedRun];
    const whole = (kind: PlayedRun["kind"]): PlayedRun[] => own.filter((each) => each.kind === kind && each.isWhole);
    const [sweeps, rounds, gaps] = [whole("sweep"), whole("round"), own.flatMap((each) => each.gaps)];
    const total = costTotalOf(own.map(usageOf));
    return {
      agent: last.run.agent,
      name: last.run.name,
      cliVersion: last.run.cliVersion,
      model: last.run.requestedModel,
      firstDate: dateOf(first.startedAtMs),
      lastDate: dateOf(last.startedAtMs),
      total: { ...total, costUsd: total.costUsd && roundTo(total.costUsd, 6) },
      sweeps: {
        ...meanRunOf(sweeps.map(usageOf)),
        asked: sumOf(sweeps, ({ asked }) => asked),
        missed: sumOf(sweeps, ({ missed }) => missed),
      },
      rounds: { ...meanRunOf(rounds.map(usageOf)), forfeits: sumOf(rounds, ({ missed }) => missed) },
      vsCrowd: gaps.length > 0 ? { n: gaps.length, meanDiff: mean(gaps) } : null,
      exploratory: true,
    };
  });
}

function roundRunsOf({ rounds }: Snapshot): PlayedRun[] {
  return rounds.flatMap(({ entries, startedAtMs, void: voided }) =>
    entries
      .filter(({ exitReason }) => exitReason !== null)
      .map((run): PlayedRun => {
        const isWhole = run.exitReason !== "infra" && (!voided || voided.cause === "market");
        return { run, kind: "round", startedAtMs, isWhole, asked: 1, missed: run.bet ? 0 : 1, gaps: [] };
      }),
  );
}

function sweepRunsOf({ sweeps }: Snapshot): PlayedRun[] {
  return sweeps.flatMap((sweep) => {
    const [sealed] = publicSweepsOf([sweep]);
    const scored = sealed ? scoredMarketsOf(sealed) : [];
    const [asked, { startedAtMs }] = [sweep.markets.length, sweep];
    return sweep.runs
      .filter(({ status }) => status !== "running")
      .map((run): PlayedRun => {
        const published = sealed?.runs.find(({ agent }) => agent === run.agent);
        const forecasts = published ? scoredForecastsOf(published, scored) : [];
        const gaps = forecasts.map(({ brier, crowdBrier }) => brier - crowdBrier);
        const isWhole = run.status !== "infra" && !run.excused && !sweep.void;
        const missed = asked - run.answers.filter(isForecast).length;
        return { run, kind: "sweep", startedAtMs, isWhole, asked, missed, gaps };
      });
  });
}

/** A run that gave no figure is left out of that mean, where a zero would make the version look cheaper. */
function meanRunOf(usages: Usage[]): MeanRun {
  const meanOf = (field: UsageFigure, decimals: number): number | null => {
    const value = meanOrNull(usages.flatMap((usage) => usage[field] ?? []));
    return value && roundTo(value, decimals);
  };
  const { runs, isLowerBound, areTokensLowerBound } = costTotalOf(usages);
  const tokens = { inputTokens: meanOf("inputTokens", 0), outputTokens: meanOf("outputTokens", 0) };
  return { runs, costUsd: meanOf("costUsd", 6), ...tokens, isLowerBound, areTokensLowerBound };
}
