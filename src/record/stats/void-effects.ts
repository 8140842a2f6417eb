// What a void, or its reversal, would do to the tables.

import type { ForecastChange, ForecastPlace, StandingChange } from "../../contract/standings.js";
import { pairOf } from "../../contract/standings.js";
import type { PublicRound } from "../facts/round.js";
import type { PublicSweep } from "../facts/sweep.js";
import type { PublicRecord } from "../public-record.js";
import type { Method } from "./arithmetic.js";
import { type BettingRow, bettingTableOf } from "./betting-table.js";
import type { Rosters } from "./contestants.js";
import type { ForecastTable } from "./forecast-table.js";
import { forecastTableOf } from "./forecast-table.js";
import type { ForecastRecord } from "./ranking.js";
import { countedRounds } from "./what-counts.js";

/** `changed` is one of the record's rounds as it would be. Empty if the round would count no more and no less. */
export function roundVoidEffect(
  record: Rosters & Method & Pick<PublicRecord, "rounds">,
  changed: PublicRound,
): StandingChange[] {
  const now = record.rounds;
  const then = now.map((round) => (round.id === changed.id ? changed : round));
  if (countedRounds(then).length === countedRounds(now).length) return [];
  const [before = [], after = []] = [now, then].map((rounds) => bettingTableOf(record, rounds).rows);
  // A former contestant leaves the table with its only round.
  const placeIn = (rows: BettingRow[], agent: string): Pick<BettingRow, "profit" | "rank" | "ranked"> =>
    rows.find((row) => row.agent === agent) ?? { profit: 0, rank: rows.length + 1, ranked: false };
  return inEither(before, after).map(({ agent, name }) => {
    const [was, is] = [placeIn(before, agent), placeIn(after, agent)];
    return {
      agent,
      name,
      profitBefore: was.profit,
      profitAfter: is.profit,
      rankBefore: was.rank,
      rankAfter: is.rank,
      rankedBefore: was.ranked,
      rankedAfter: is.ranked,
    };
  });
}

/** `changed` is one of the record's sweeps as it would be. Empty if no agent's line would change. */
export function sweepVoidEffect(record: ForecastRecord, changed: PublicSweep): ForecastChange[] {
  const { roster, everyContestant, ruleBook, arithmetic } = record;
  const tableOf = (sweeps: PublicSweep[]): ForecastTable =>
    forecastTableOf({ roster, everyContestant, ruleBook, arithmetic, sweeps });
  const before = tableOf(record.sweeps);
  const after = tableOf(record.sweeps.map((sweep) => (sweep.date === changed.date ? changed : sweep)));
  const changes = inEither(before.rows, after.rows).map(({ agent, name }) => ({
    agent,
    name,
    before: forecastPlaceIn(before, agent),
    after: forecastPlaceIn(after, agent),
  }));
  return changes.some((change) => JSON.stringify(change.before) !== JSON.stringify(change.after)) ? changes : [];
}

function forecastPlaceIn({ rows, pairs }: ForecastTable, agent: string): ForecastPlace {
  const row = rows.find((each) => each.agent === agent);
  const { rank = null, rankRange = null, rankScore = null, coverage = null, answered = null } = row ?? {};
  const { verdict = "inconclusive", confirmed = false } = row?.vsCrowd ?? {};
  const beaten = rows.filter((rival) => pairOf(pairs, agent, rival.agent)?.winner === agent);
  return {
    rank,
    rankRange,
    rankScore,
    coverage,
    answered,
    vsCrowd: { verdict, confirmed },
    beats: beaten.map(({ name }) => name),
  };
}

function inEither<Row extends { agent: string }>(before: Row[], after: Row[]): Row[] {
  return [...before, ...after.filter(({ agent }) => !before.some((row) => row.agent === agent))];
}
