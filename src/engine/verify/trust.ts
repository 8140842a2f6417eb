import { hadResolvedBy, scoringOf } from "../../contract/counting.js";
import { secondMs, toMs } from "../../contract/units.js";
import { ruleDifferences } from "../../record/documents/governance.js";
import { auditActions, incidentSubjects } from "../../record/ledger/subjects.js";
import type { PublicRecord } from "../../record/public-record.js";
import { sumOf } from "../../record/stats/aggregate.js";
import { voidsIn } from "../../record/stats/sweep-voids.js";
import type { Examined } from "./examine-export.js";
import type { PlayCoverage } from "./ledger/stamp-coverage.js";
import { stampedSharesOf } from "./ledger/stamp-coverage.js";
import type { VenueReport } from "./venue/check-venue.js";

/** All that one run of `verify` has learnt. */
export interface Known extends Examined {
  record: PublicRecord;
  coverage: PlayCoverage[];
  venueReport: VenueReport | null;
  isFetched: boolean;
  hasOlder: boolean;
  /** The day from which stamps are required, "" for all, or null if they are not. */
  requiredSince: string | null;
}

type Line = string | false;

/** The claims that this run did not prove, and what would. */
export function takenOnTrustIn(known: Known): string[] {
  return [
    known.record.rehearsal && "this is a rehearsal on replayed markets, not a real benchmark",
    ...aboutTheVenue(known),
    ...aboutTheClosings(known),
    ...aboutTime(known),
    ...aboutTheHistory(known),
    ...aboutTheSweeps(known),
    ...aboutTheOperator(known),
    "the site's pages, its feed and the files in csv/, which are not checked: `pitboss site` makes them from the export",
  ].filter((line) => line !== false);
}

function aboutTheVenue({ record, venueReport }: Known): Line[] {
  const unscored = sumOf(record.sweeps, (sweep) =>
    sweep.void ? 0 : sweep.markets.filter((swept) => !swept.void && scoringOf(swept, sweep) === "unscored").length,
  );
  const live = sumOf(record.rounds, ({ entries }) => entries.filter(({ bet }) => bet?.orders === "live").length);
  const hasEndPrices = record.format >= 3 && record.sweeps.length > 0;
  const withoutEndPrices = sumOf(
    record.sweeps,
    ({ markets }) => markets.filter((swept) => !swept.pricesAtEndMicros).length,
  );
  const unconfirmed = venueReport?.unconfirmed ?? 0;
  return [
    !venueReport &&
      "each market's result, its time and its close, and that the open ones have none: --venue checks them",
    !venueReport &&
      unscored > 0 &&
      `that the unscored markets (${unscored}) split, were cancelled, or had resolved by the time of sealing`,
    unconfirmed > 0 && `the markets on which the venue could not say (${unconfirmed})`,
    `the markets' wording, prices and ${record.format > 1 ? "asks" : "fills"} at the time of play, and which markets were chosen, by subject and event too`,
    hasEndPrices &&
      `the crowd at each sweep's end${withoutEndPrices > 0 ? `, and that some markets (${withoutEndPrices}) had none` : ""}`,
    live > 0 && `the live fills (${live}): the venue has their transactions`,
  ];
}

/** Only a swept market's closing prices move a figure. */
function aboutTheClosings({ record, evidence }: Known): Line[] {
  if (record.format < 3 || !evidence) return [];
  const counts = { priced: 0, unpriced: 0, putOff: 0, unstamped: 0 };
  for (const { market, status, closingPricesMicros } of record.sweeps.flatMap(({ markets }) => markets)) {
    const line = closingPricesMicros && evidence.state.closings.get(market.conditionId);
    if (!line) {
      if (status.result) counts.unpriced += 1;
      continue;
    }
    counts.priced += 1;
    // A listed close is published in whole seconds.
    if (toMs(line.seen_at) >= market.closesAtMs + secondMs) counts.putOff += 1;
    const stampedAtMs = evidence.stamps.covering(line.seq)?.latestMs ?? Infinity;
    if (status.result && stampedAtMs >= status.result.resolvedAtMs) counts.unstamped += 1;
  }
  const { priced, unpriced, putOff, unstamped } = counts;
  return [
    priced > 0 && `the closing prices (${priced}), and when they were seen`,
    unpriced > 0 && `that no closing prices were seen for some resolved markets (${unpriced})`,
    putOff > 0 && `that the games whose closing prices are from after their listed close (${putOff}) were put off`,
    unstamped > 0 &&
      `that the closing prices with no stamp from before their result (${unstamped}) were entered without knowing it`,
  ];
}

function aboutTime({ record, evidence, coverage, misdatedLines }: Known): Line[] {
  const { forecasts, bets } = stampedSharesOf(coverage);
  const [lateForecasts, lateBets] = [forecasts.total - forecasts.stamped, bets.total - bets.stamped];
  const late = sumOf(record.sweeps, (sweep) => {
    const publishedAtMs = sweep.seal.publishedAtMs ?? -Infinity;
    return sweep.markets.filter(
      (swept) => scoringOf(swept, sweep) === "scored" && hadResolvedBy(swept.status.result, publishedAtMs),
    ).length;
  });
  const { proofs = [], unrooted = [] } = evidence?.stamps ?? {};
  const authorities = [...new Set(unrooted)].slice(0, 10).join(", ");
  return [
    lateForecasts + lateBets > 0 &&
      `that the forecasts (${lateForecasts}) and bets (${lateBets}) with no earlier stamp came before their markets' closes and results`,
    unrooted.length > 0 &&
      `the stamps of unknown root, which are unchecked (${unrooted.length}, by ${authorities}): give --root`,
    proofs.length > 0 && "the authorities' clocks and keys, and that no certificate of theirs was revoked",
    "the times of publication, and that no other version was stamped and kept back: the site's history has them",
    late > 0 && `the scored markets that resolved before their seal was published (${late})`,
    misdatedLines > 0 &&
      `that the lines dated in the future (${misdatedLines}) come from the wrong clock that an incident reports`,
  ];
}

function aboutTheHistory({ record, ledger, evidence, hasOlder, isFetched }: Known): Line[] {
  const afterwards = ledger?.lines.filter((line) => line.afterwards).length ?? 0;
  const lastStamped = evidence?.stamps.proofs.reduce((last, { seq }) => Math.max(last, seq), 0) ?? 0;
  const unstamped = (ledger?.lines.length ?? 0) - lastStamped;
  const newest = ledger ? `line ${ledger.lines.length}` : `the seal of ${record.sweeps.at(-1)?.date ?? "no day"}`;
  const olderCopy = hasOlder
    ? "since the older export"
    : "since they were written: an older copy would show it, with --extends";
  return [
    !ledger && "that play kept the rules, and that no round or result was rewritten: format 1 has no ledger",
    afterwards > 0 && `the lines recorded afterwards by an upgrade (${afterwards}), which are exempt from the rules`,
    unstamped > 0 && `that the lines after the last checked stamp (${unstamped}) have not been rewritten ${olderCopy}`,
    `that nothing followed ${newest}: the site's history would show it`,
    isFetched && "that the address serves no files beside those that the export lists",
  ];
}

function aboutTheSweeps({ record: { sweeps, audit }, evidence }: Known): Line[] {
  const state = evidence?.state;
  const audited = (action: string): number => audit.filter((entry) => entry.action === action).length;
  const [restarts, passedOver] = [audited(auditActions.restart), audited(auditActions.passOver)];
  const voids = sumOf(sweeps, (sweep) => voidsIn(sweep).length);
  const lost = sumOf(sweeps, ({ runs }) => runs.filter(({ status }) => status === "infra").length);
  const subjects = new Set(state?.incidents.map(({ subject }) => subject));
  const late = sweeps.filter(({ date }) => subjects.has(incidentSubjects.lateSeal(date))).length;
  const older = [...(state?.seals.values() ?? [])].filter(
    (line) => !line.afterwards && !state?.isCorrected(line),
  ).length;
  return [
    voids > 0 && `the operator's reasons for the voids and excuses in sweeps (${voids})`,
    lost > 0 && `the causes of the sweeps' runs that were lost to infrastructure (${lost})`,
    restarts > 0 && `that nobody had answered in the sweeps that were started again (${restarts})`,
    passedOver > 0 && `that the sweeps which the audit log passes over (${passedOver}) were not played and dropped`,
    late > 0 && `that no run had more time in the sweeps that were sealed late (${late})`,
    older > 0 &&
      `the length of the sweeps from before release 0.3.0 (${older}), that no run had a second try, and that none was dropped`,
  ];
}

function aboutTheOperator({ record, ledger, transcripts }: Known): Line[] {
  const { unhashed = 0, withdrawn = 0, aged = 0 } = transcripts ?? {};
  const voids = record.rounds.filter((round) => round.state === "void");
  const byOperator = voids.filter((round) => round.void?.cause === "operator").length;
  const running = record.rounds.filter((round) => round.state === "running").length;
  const changedRules = ruleDifferences(record).map(({ rule }) => rule);
  return [
    voids.length > 0 && `the causes of the void rounds (${voids.length}, with ${byOperator} by the operator)`,
    running > 0 && `that the rounds shown as running (${running}) had not ended`,
    changedRules.length > 0 && `the rules that differ from methodology 1.0: ${changedRules.join(", ")}`,
    unhashed > 0 &&
      `that the transcripts with no hash (${unhashed}), from before release 0.3.0, are unchanged: --extends compares them`,
    withdrawn + aged > 0 &&
      `what the transcripts that were withdrawn (${withdrawn}) or aged out (${aged}) said: the ledger keeps any hash of theirs`,
    `the transcripts as first recorded, the models and usage, and ${ledger ? "the truth of " : ""}the incidents and audit log, which are the operator's own account`,
  ];
}
