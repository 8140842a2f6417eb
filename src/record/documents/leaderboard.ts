// leaderboard.json.

import * as z from "zod";
import { roundTo } from "../../contract/units.js";
import { compareText } from "../../text/order.js";
import { dictionary, list, nullable, of } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { constant, date, flag, oneOf, profitSeries, rounded, text, textOrNull, time } from "../encoding/values.js";
import type { PublicSweep } from "../facts/sweep.js";
import type { FactsOf } from "../facts/table.js";
import { fact, viewOf } from "../facts/table.js";
import { bettingFigures, tallyFigures } from "../figures/betting.js";
import { releasedKeys } from "../legacy/released-keys.js";
import { groupBy } from "../stats/aggregate.js";
import type { BettingRow, BettingTable } from "../stats/betting-table.js";
import { bettingRecordOf, bettingTableOf } from "../stats/betting-table.js";
import type { ContrarianCall } from "../stats/contrarian.js";
import type { Summary } from "../stats/summary.js";
import { duelStanding } from "./duels.js";
import type { RunInSweep } from "./sweeps.js";
import { runsIn, sweepRunMembers } from "./sweeps.js";
import { bettingRows, crowdRecord, forecastBlock, recentSeals, seasonMonth, significance } from "./tables.js";

const { agent, name } = bettingFigures;
const modelTallyFacts = { agent, name, model: fact("model", text), ...tallyFigures };
const categoryTallyFacts = { category: fact("category", text), ...tallyFigures };

const allTime = object<BettingTable>()({
  agents: of(bettingRows, ({ rows }) => rows),
  crowd: of(crowdRecord, ({ crowd }) => crowd),
});

const { status, detail, n, model, transcript, requested_model, model_switched } = sweepRunMembers;
const shortRun = object<RunInSweep>()({
  agent: sweepRunMembers.agent,
  ...{ status, detail, n, model, transcript, requested_model, model_switched },
});
const recentSweep = object<PublicSweep>()({ date: of(date, (sweep) => sweep.date), runs: of(list(shortRun), runsIn) });

const callStates = { open: "open", scored: "resolved", unscored: "void" } as const;
const chance = rounded(3);

const contrarianCall = object<ContrarianCall>()({
  agent: of(text, ({ run }) => run.agent),
  name: of(text, ({ run }) => run.name),
  date: of(date, (call) => call.date),
  market_id: of(text, ({ swept }) => swept.market.id),
  question: of(text, ({ swept }) => swept.market.question),
  outcome: of(text, ({ outcome }) => outcome),
  agent_p: of(chance, (call) => call.probability),
  market_p: of(chance, ({ crowdProbability }) => crowdProbability),
  gap: of(chance, ({ gap }) => gap),
  state: of(oneOf(Object.values(callStates)), ({ scoring }) => callStates[scoring]),
  winner: of(textOrNull, ({ swept }) => swept.status.result?.winner ?? null),
  right: of(nullable(flag), ({ right }) => right),
  condition_id: of(text, ({ swept }) => swept.market.conditionId),
});

const leaderboard = object<Summary & { season: BettingTable }>()({
  updated_at: of(time, ({ record }) => record.takenAtMs),
  season: seasonMonth,
  agents: of(bettingRows, ({ season }) => season.rows),
  series: of(dictionary(profitSeries), ({ season }) => byAgent(season, (row) => row.profitSeries)),
  crowd: of(crowdRecord, ({ season }) => season.crowd),
  all_time: of(allTime, ({ betting }) => betting),
  humans: constant(z.array(z.never()), []),
  by_model: of(list(viewOf(modelTallyFacts)), ({ betting }) =>
    betting.rows.flatMap(modelTalliesOf).sort((left, right) => roundTo(right.profit, 2) - roundTo(left.profit, 2)),
  ),
  by_category: of(dictionary(list(viewOf(categoryTallyFacts).inOrder(releasedKeys.categoryTally))), ({ betting }) =>
    byAgent(betting, categoryTalliesOf),
  ),
  forecast: forecastBlock,
  sweeps: of(list(recentSweep), ({ recent }) => recent.toReversed()),
  contrarian: of(list(contrarianCall), ({ contrarian }) => contrarian),
  duels: of(list(duelStanding), ({ duels }) => duels),
  sealed: recentSeals,
  significance,
  rehearsal: of(flag, ({ record }) => record.rehearsal),
});

export const leaderboardDocument = of(leaderboard, (summary: Summary) => {
  const { record, betting } = summary;
  const rounds = record.rounds.filter((round) => round.season === record.season);
  const isOnlySeason = record.rounds.every(({ season }) => season === null || season === record.season);
  return { ...summary, season: isOnlySeason ? betting : bettingTableOf(record, rounds) };
});

function byAgent<Value>({ rows }: BettingTable, valueOfRow: (row: BettingRow) => Value): [string, Value][] {
  return rows.map((row) => [row.agent, valueOfRow(row)]);
}

function modelTalliesOf(row: BettingRow): FactsOf<typeof modelTallyFacts>[] {
  return [...groupBy(row.scoredEntries, ({ entry }) => entry.reportedModel ?? "unknown")].map(([model, group]) => {
    return { agent: row.agent, model, ...bettingRecordOf(row.name, group) };
  });
}

function categoryTalliesOf(row: BettingRow): FactsOf<typeof categoryTallyFacts>[] {
  return [...groupBy(row.scoredEntries, ({ round }) => round.market.category)]
    .sort(([left], [right]) => compareText(left, right))
    .map(([category, group]) => ({ category, ...bettingRecordOf(row.name, group) }));
}
