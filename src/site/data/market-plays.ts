// Joins the rounds and sweeps that had the same market.
import { latestResults } from "../../contract/memoized.js";
import { dateOf } from "../../contract/units.js";
import type { PublicRound } from "../../record/facts/round.js";
import type { PublicSweep } from "../../record/facts/sweep.js";
import { groupBy } from "../../record/stats/aggregate.js";
import type { SiteSource } from "../site-data.js";

/** A market's place on a sweep's page. */
export interface SweepRow {
  date: string;
  position: number;
}

export interface RoundOnRow {
  position: number;
  roundId: number;
}

/** The plays of the markets that close in one month, oldest first. They may have other markets too. */
export interface MonthPlays {
  sweepDates: string[];
  rounds: PublicRound[];
}

export interface MarketPlays {
  sweepRowsOf(round: PublicRound): SweepRow[];
  roundsOf(sweepDate: string): RoundOnRow[];
  /** A market is in one month only: that of the close in its first sweep, or else in its first round. */
  months: Map<string, MonthPlays>;
  /** Where the markets of a sweep are listed, by position. */
  monthsOf(sweepDate: string): string[];
}

/** Plain lists by position, which are far quicker to remember between exports than an object for each market. */
interface SweptMarkets {
  conditionIds: string[];
  months: string[];
}

const joined = latestResults<MarketPlays>();

/** Worked out once for a site, though three kinds of page ask. */
export function marketPlaysOf(source: SiteSource): MarketPlays {
  return joined(source, "", () => join(source));
}

function join({ record, fromSweeps }: SiteSource): MarketPlays {
  const sweeps = fromSweeps("swept markets", () => sweptMarketsOf(record.sweeps));
  const roundsByMarket = groupBy(record.rounds, ({ market }) => market.conditionId);
  const rowsByMarket = new Map<string, SweepRow[]>();
  const roundsBySweep = new Map<string, RoundOnRow[]>();
  const sweptMonths = new Map<string, string>();
  const months = new Map<string, MonthPlays>();
  const playsIn = (month: string): MonthPlays => {
    if (!months.has(month)) months.set(month, { sweepDates: [], rounds: [] });
    return months.get(month) as MonthPlays;
  };
  for (const [date, swept] of sweeps) {
    for (const month of new Set(swept.months)) playsIn(month).sweepDates.push(date);
    const own = swept.conditionIds.flatMap((conditionId, position) => {
      const rounds = roundsByMarket.get(conditionId);
      if (!rounds) return [];
      rowsByMarket.set(conditionId, [...(rowsByMarket.get(conditionId) ?? []), { date, position }]);
      sweptMonths.set(conditionId, swept.months[position] as string);
      return rounds.map(({ id }) => ({ position, roundId: id }));
    });
    roundsBySweep.set(date, own);
  }
  for (const [conditionId, rounds] of roundsByMarket) {
    const month = sweptMonths.get(conditionId) ?? closeMonthOf(rounds[0] as PublicRound);
    playsIn(month).rounds.push(...rounds);
  }
  return {
    months,
    sweepRowsOf: ({ market }) => rowsByMarket.get(market.conditionId) ?? [],
    roundsOf: (date) => roundsBySweep.get(date) ?? [],
    monthsOf: (date) => sweeps.get(date)?.months ?? [],
  };
}

function sweptMarketsOf(sweeps: PublicSweep[]): Map<string, SweptMarkets> {
  const firstMonths = new Map<string, string>();
  return new Map(
    sweeps.map(({ date, markets }) => {
      const months = markets.map((swept) => {
        const month = firstMonths.get(swept.market.conditionId) ?? closeMonthOf(swept);
        firstMonths.set(swept.market.conditionId, month);
        return month;
      });
      return [date, { conditionIds: markets.map(({ market }) => market.conditionId), months }];
    }),
  );
}

function closeMonthOf({ market }: { market: { closesAtMs: number } }): string {
  return dateOf(market.closesAtMs).slice(0, "YYYY-MM".length);
}
