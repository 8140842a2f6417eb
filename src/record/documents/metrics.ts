// metrics.json.

import { methodologyVersion } from "../../contract/rules.js";
import type { JsonOf } from "../encoding/encoder.js";
import { dictionary, list, of } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { count, flag, text, textOrNull, time } from "../encoding/values.js";
import type { PublicContestant } from "../facts/contestant.js";
import { contestantFacts } from "../facts/contestant.js";
import type { PublicRound } from "../facts/round.js";
import { viewOf } from "../facts/table.js";
import { usageFigures } from "../figures/usage.js";
import { groupBy } from "../stats/aggregate.js";
import { exclusionOf, isExhibition } from "../stats/round-outcome.js";
import type { Summary } from "../stats/summary.js";
import { duelStanding } from "./duels.js";
import { ruleDifferences } from "./governance.js";
import { benchmarkName } from "./sealed-file.js";
import { bettingRows, crowdRecord, forecastBlock, recentSeals, seasonMonth, significance } from "./tables.js";

export const usageRows = list(viewOf(usageFigures));

const bettingRecord = object<Summary>()({
  rounds_counted: of(count, ({ countedRounds }) => countedRounds.length),
  rounds_excluded: of(dictionary(count), ({ record }) => exclusionCountsOf(record.rounds)),
  season: seasonMonth,
  agents: of(bettingRows, ({ betting }) => betting.rows),
  crowd: of(crowdRecord, ({ betting }) => betting.crowd),
});

export const metricsDocument = object<Summary>()({
  benchmark: of(text, () => benchmarkName),
  methodology_version: of(text, () => methodologyVersion),
  season_start: of(textOrNull, ({ record }) => {
    const [firstSeason] = record.ruleBook.seasons;
    return firstSeason ? `${firstSeason}T00:00:00Z` : null;
  }),
  generated_at: of(time, ({ record }) => record.takenAtMs),
  contestants: of(dictionary(viewOf(contestantFacts, "metrics")), ({ record }) =>
    record.roster.map((contestant): [string, PublicContestant] => [contestant.key, contestant]),
  ),
  forecast_accuracy: forecastBlock,
  significance,
  sealed_forecasts: recentSeals,
  launch_day_duels: of(list(duelStanding, 2000), ({ duels }) => duels),
  betting_record: bettingRecord,
  operator: of(textOrNull, ({ record }) => record.publisher.operator),
  site: of(textOrNull, ({ record }) => record.publisher.site),
  rehearsal: of(flag, ({ record }) => record.rehearsal),
  standard_rules: of(flag, ({ record }) => ruleDifferences(record).length === 0),
  usage: of(usageRows, ({ record }) => record.spending),
});

export type MetricsJson = JsonOf<typeof metricsDocument>;

function exclusionCountsOf(rounds: PublicRound[]): [reason: string, rounds: number][] {
  const byReason = groupBy(rounds.filter(isExhibition).reverse(), (round) => exclusionOf(round) ?? "void");
  return [...byReason].map(([reason, group]) => [reason, group.length]);
}
