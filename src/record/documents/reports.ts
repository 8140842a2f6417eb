// reports.json.

import * as z from "zod";
import { list, nullable, of, plain } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { count, countSchema, moneyTotal, ratio, text } from "../encoding/values.js";
import type { PublicRound } from "../facts/round.js";
import { fact, viewOf } from "../facts/table.js";
import { bettingFigures } from "../figures/betting.js";
import { scoreFigures } from "../figures/forecasts.js";
import type { PublicRecord } from "../public-record.js";
import { groupBy } from "../stats/aggregate.js";
import { bettingTableOf } from "../stats/betting-table.js";
import { isoWeekOf } from "../stats/iso-week.js";
import type { Summary } from "../stats/summary.js";
import type { ForecastWeek } from "../stats/weeks.js";
import { weekWithoutSweeps } from "../stats/weeks.js";
import { countedRounds, lostRounds, resolvedAtMsOf } from "../stats/what-counts.js";

interface Week extends ForecastWeek {
  week: string;
  rounds: PublicRound[];
  record: PublicRecord;
}

const { agent, name, wins, losses, pushes, ranked } = bettingFigures;
const forecaster = viewOf({ agent, name, n: scoreFigures.n, brier: scoreFigures.brier });
const bettor = viewOf({ agent, name, wins, losses, profit: fact("profit", moneyTotal), pushes, ranked });

const report = object<Week>()({
  week: of(text, ({ week }) => week),
  rounds: of(count, ({ rounds }) => countedRounds(rounds).length),
  markets: of(count, ({ markets }) => markets),
  forecast: of(list(forecaster), ({ agents }) => agents),
  crowd_brier: of(nullable(ratio), ({ crowdBrier }) => crowdBrier),
  betting: of(list(bettor), ({ record, rounds }) =>
    bettingTableOf(record, rounds).rows.filter((row) => row.played > 0),
  ),
  contrarian: of(nullable(plain(z.object({ total: countSchema, right: countSchema }))), ({ contrarian }) => contrarian),
});

/** One report a week, newest first. A round belongs to the week of its result, or of its void. */
export const reportsDocument = of(list(report), ({ record, weeks, ...summary }: Summary) => {
  const ended = [...summary.countedRounds, ...lostRounds(record.rounds)];
  const rounds = groupBy(ended, (round) => isoWeekOf(round.void?.atMs ?? resolvedAtMsOf(round)));
  return [...new Set([...weeks.keys(), ...rounds.keys()])]
    .sort()
    .reverse()
    .map((week) => ({ ...(weeks.get(week) ?? weekWithoutSweeps), week, rounds: rounds.get(week) ?? [], record }))
    .filter((each) => countedRounds(each.rounds).length + each.markets > 0);
});
