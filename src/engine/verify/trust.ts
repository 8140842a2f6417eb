import { hadResolvedBy, scoringOf } from "../../contract/counting.js";
import { ruleDifferences } from "../export/documents/governance.js";
import type { PublicRecord } from "../export/public-record.js";

/** The claims that the files alone cannot prove, and where each can be checked. */
export function takenOnTrustIn(record: PublicRecord): string[] {
  const markets = record.sweeps.flatMap((sweep) =>
    sweep.markets
      .filter((swept) => !sweep.void && !swept.void)
      .map((swept) => ({ ...swept.status, scoring: scoringOf(swept, sweep), publishedAtMs: sweep.seal.publishedAtMs })),
  );
  const unscored = markets.filter((market) => market.scoring === "unscored").length;
  const late = markets.filter(
    ({ scoring, result, publishedAtMs }) =>
      scoring === "scored" && publishedAtMs !== null && hadResolvedBy(result, publishedAtMs),
  ).length;
  const voids = record.rounds.filter((round) => round.state === "void");
  const byOperator = voids.filter((round) => round.void?.cause === "operator").length;
  const sweepVoids = record.sweeps
    .flatMap((sweep) => [
      sweep.void,
      ...sweep.markets.map((swept) => swept.void),
      ...sweep.runs.map((run) => run.excused),
    ])
    .filter((voided) => voided !== null).length;
  const changedRules = ruleDifferences(record).map(({ rule }) => rule);
  const newest = record.sweeps.at(-1);
  return [
    record.rehearsal && "this is a rehearsal on replayed markets, not a real benchmark",
    "each market's result and its time, the prices and the fills: the venue has them",
    "the times of sealing and of publication: the site's history has them",
    newest && `that no seal followed the one of ${newest.date}: the site's history would show it`,
    unscored > 0 &&
      `that the unscored markets (${unscored}) split, were cancelled, or had resolved by the time of sealing`,
    late > 0 && `the seal's time alone for the scored markets that resolved before publication (${late})`,
    voids.length > 0 && `the causes of the void rounds (${voids.length}, with ${byOperator} by the operator)`,
    sweepVoids > 0 && `the operator's reasons for the voids and excuses in sweeps (${sweepVoids})`,
    changedRules.length > 0 && `the rules that differ from methodology 1.0: ${changedRules.join(", ")}`,
    "the transcripts, models, usage, incidents and audit log, which are the operator's own account",
  ].filter((line) => typeof line === "string");
}
