import manifest from "../../../package.json" with { type: "json" };
import { memoized } from "../../contract/memoized.js";
import type { Publisher } from "../../contract/records.js";
import type { Spending } from "../../contract/standings.js";
import { contestantFacts } from "../../record/facts/contestant.js";
import { incidentFacts } from "../../record/facts/history.js";
import type { PublicRound } from "../../record/facts/round.js";
import { publicRoundOf } from "../../record/facts/round.js";
import type { PublicSweep } from "../../record/facts/sweep.js";
import { publicSweepsOf } from "../../record/facts/sweep.js";
import { copierOf } from "../../record/facts/table.js";
import { currentFormat } from "../../record/formats.js";
import type { FromSweeps, PublicRecord } from "../../record/public-record.js";
import { computeAfresh } from "../../record/public-record.js";
import { seasonAt } from "../../record/rules/seasons.js";
import { currentArithmetic } from "../../record/stats/arithmetic.js";
import { transcriptsSinceMsOf } from "../../record/transcripts/removals.js";
import type { Snapshot } from "./snapshot.js";
import { spendingOf } from "./usage-totals.js";

const copyContestant = copierOf(contestantFacts);

const copyIncident = copierOf(incidentFacts);

const nobody: Publisher = {
  operator: null,
  site: null,
  disclosure: null,
  transcriptDays: null,
  languages: ["en"],
  source: null,
};

/** Rounds, sweeps and usage are worked out on demand, since they are most of the record and not every job needs them. */
export function publicRecordOf(
  snapshot: Snapshot,
  { operator, site, disclosure, transcriptDays, languages, source }: Publisher = nobody,
  fromSweeps: FromSweeps = computeAfresh,
): PublicRecord {
  const { takenAtMs, rehearsal, ruleBook, changelog, correctedOn, duels, audit } = snapshot;
  const rounds = memoized(() => snapshot.rounds.map((round) => publicRoundOf(round, snapshot.saltOf(round.id))));
  const sweepsRead = new Map<string, PublicSweep>();
  const sweeps = memoized(() => {
    const all = publicSweepsOf(snapshot.sweeps);
    for (const sweep of all) sweepsRead.set(sweep.date, sweep);
    return all;
  });
  const spending = memoized(() => spendingOf(snapshot, fromSweeps));
  return {
    ...{ takenAtMs, rehearsal, ruleBook, changelog, correctedOn, duels, audit },
    format: currentFormat,
    arithmetic: currentArithmetic,
    generator: `pitboss ${manifest.version}`,
    season: seasonAt(ruleBook.seasons, takenAtMs),
    publisher: { operator, site, disclosure, transcriptDays, languages, source },
    transcriptsSinceMs: transcriptsSinceMsOf(transcriptDays, snapshot.headAtMs),
    roster: snapshot.roster.map(copyContestant),
    everyContestant: snapshot.everyContestant.map(copyContestant),
    incidents: snapshot.incidents.map(copyIncident),
    get rounds(): PublicRound[] {
      return rounds();
    },
    get sweeps(): PublicSweep[] {
      return sweeps();
    },
    sweepOn: (date) => sweepsRead.get(date) ?? (publicSweepsOf([snapshot.sweepOn(date)])[0] as PublicSweep),
    get spending(): Spending[] {
      return spending();
    },
  };
}
