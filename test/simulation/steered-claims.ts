// Seasons in which somebody steers for a claim, read daily with the strict reading and without it.
import { brierScore } from "../../src/contract/counting.js";
import { standardRules } from "../../src/contract/rules.js";
import { sideOfZero } from "../../src/contract/standings.js";
import { dateOf, toMicros } from "../../src/contract/units.js";
import type { PublicSweep } from "../../src/record/facts/sweep.js";
import { arithmeticByFormat } from "../../src/record/legacy/arithmetic.js";
import { claimInterval } from "../../src/record/stats/confidence-sequence.js";
import { summariseByEvent } from "../../src/record/stats/event-summary.js";
import { type ForecastTable, forecastTableOf } from "../../src/record/stats/forecast-table.js";
import { contestant, season, timeMs } from "../support/invented-record.js";
import { Dice } from "./dice.js";

export const [days, marketsPerDay] = [90, 30];
const eventOf = Int32Array.from({ length: days * marketsPerDay }, (_, market) => market);
export const groups = { eventOf, sweepOf: eventOf.map((market) => Math.floor(market / marketsPerDay)) };

/** What each side gives Yes. `agent` is null if it hands in nothing. */
interface Chances {
  truth: number;
  crowd: number;
  crowdAtEnd: number;
  agent: number | null;
}

interface Strategy {
  /** `base` is uniform from 0.3 to 0.7, and `error` is normal with the given deviation. */
  chances(base: number, error: (deviation: number) => number, day: number): Chances;
  /** The share of the days so far that the operator voids, the agent's worst first. */
  voidShare?: number;
  /** The claim is a first place that no rival could have, over one that copies the crowd. Otherwise it is against the crowd. */
  wantsFirstPlace?: boolean;
}

export const falseStrategies: Record<string, Strategy> = {
  voids: {
    chances(truth, error) {
      const crowd = truth + error(0.06);
      return { truth, crowd, crowdAtEnd: crowd, agent: truth + error(0.06) };
    },
    voidShare: 1 / 3,
  },
  excuses: {
    // The agent knows something on every third day, and fails on the others.
    chances(crowd, error, day) {
      const truth = crowd + error(0.15);
      return { truth, crowd, crowdAtEnd: crowd, agent: day % 3 === 0 ? truth : null };
    },
    wantsFirstPlace: true,
  },
  "later price": {
    chances(crowd, error) {
      const truth = crowd + error(0.08);
      return { truth, crowd, crowdAtEnd: truth + error(0.01), agent: truth + error(0.01) };
    },
  },
};

export const trulyBetter: Strategy = {
  chances(crowd, error) {
    const crowdAtEnd = crowd + error(0.01);
    const truth = crowdAtEnd + error(0.1);
    return { truth, crowd, crowdAtEnd, agent: truth + error(0.03) };
  },
};

/** The first day, from 1, on which the claim is made with each arithmetic, or null. */
export function firstClaims(strategy: Strategy, seed: number): { before: number | null; strict: number | null } {
  const played = play(strategy, new Dice(seed));
  let before: number | null = null;
  for (let day = 1; day <= days; day += 1) {
    const soFar = played.slice(0, day);
    const voids = worstDays(soFar, strategy.voidShare ?? 0);
    // The tables take too long for every day, so they are made where the sequences leave a claim possible.
    if (!isBelowZero(soFar.map((each) => (voids.has(each) ? noGaps : each.gaps)))) continue;
    const claims = (format: 2 | 3) => makesClaim(strategy, tableOf(strategy, soFar, voids, format));
    if (before === null && claims(2)) before = day;
    // The strict tables are also made on the day of the other claim, where a fault in them would show.
    if ((before === day || couldHoldStrictly(soFar)) && claims(3)) return { before, strict: day };
  }
  return { before, strict: null };
}

type Day = ReturnType<typeof play>[number];
const noGaps = new Float64Array(marketsPerDay).fill(Number.NaN);
const both = (yes: number) => [yes, 1 - yes];

function play({ chances }: Strategy, dice: Dice) {
  const inCents = (chance: number | null) => chance && Math.min(99, Math.max(1, Math.round(100 * chance))) / 100;
  return Array.from({ length: days }, (_, day) => {
    const markets = Array.from({ length: marketsPerDay }, () => {
      const { truth, crowd, crowdAtEnd, agent } = chances(0.3 + 0.4 * dice.roll(), (size) => size * dice.normal(), day);
      const winner = dice.chance(truth) ? 0 : 1;
      return { winner, crowd: inCents(crowd), crowdAtEnd: inCents(crowdAtEnd), agent: inCents(agent) };
    });
    const gapsTo = (crowd: "crowd" | "crowdAtEnd") =>
      Float64Array.from(markets, ({ agent, winner, [crowd]: price }) =>
        agent === null ? Number.NaN : brierScore(both(agent), winner) - brierScore(both(price), winner),
      );
    const gaps = gapsTo("crowd");
    return { day, markets, gaps, gapsAtEnd: gapsTo("crowdAtEnd"), total: gaps.reduce((sum, gap) => sum + gap) };
  });
}

function worstDays(soFar: Day[], share: number) {
  return new Set(soFar.toSorted((left, right) => right.total - left.total).slice(0, Math.floor(share * soFar.length)));
}

function isBelowZero(gapsByDay: Float64Array[]) {
  const gaps = new Float64Array(gapsByDay.length * marketsPerDay);
  for (const [day, own] of gapsByDay.entries()) gaps.set(own, day * marketsPerDay);
  return sideOfZero(claimInterval(summariseByEvent(gaps, groups), standardRules, 1)) === "better";
}

function couldHoldStrictly(soFar: Day[]) {
  const answered = soFar.filter(({ total }) => !Number.isNaN(total)).length / soFar.length;
  return answered >= standardRules.min_coverage && isBelowZero(soFar.map(({ gapsAtEnd }) => gapsAtEnd));
}

function makesClaim({ wantsFirstPlace }: Strategy, { rows }: ForecastTable) {
  const { rankRange, vsCrowd } = rows.find(({ agent }) => agent === "agent");
  return wantsFirstPlace ? String(rankRange) === "1,1" : vsCrowd.confirmed && vsCrowd.verdict === "better";
}

function tableOf({ wantsFirstPlace }: Strategy, soFar: Day[], voids: Set<Day>, format: 2 | 3) {
  const roster = (wantsFirstPlace ? ["agent", "crowd"] : ["agent"]).map(contestant);
  const sweeps = soFar.map((each) => sweepOf(each, roster, voids.has(each)));
  // The bootstrap takes most of the time, and its interval is far inside the sequences that decide a claim.
  const ruleBook = { rules: { ...standardRules, bootstrap_resamples: 200 }, seasons: [season] };
  return forecastTableOf({ roster, everyContestant: roster, ruleBook, arithmetic: arithmeticByFormat[format], sweeps });
}

/** Only what the statistics read. The operator excuses every run that has misses. */
function sweepOf({ day, markets }: Day, roster: { key: string }[], isVoid: boolean) {
  const byOperator = { reason: "Spoiled.", atMs: 0 };
  const outcomes = ["Yes", "No"];
  return {
    date: dateOf(timeMs(day)),
    season,
    seal: { sealedAtMs: 0 },
    void: isVoid ? byOperator : null,
    markets: markets.map(({ winner, crowd, crowdAtEnd }, index) => ({
      market: { event: `${day}-${index}`, outcomes, prices: both(crowd) },
      pricesAtEndMicros: both(crowdAtEnd).map(toMicros),
      closingPricesMicros: null,
      status: { state: "resolved", result: { winner: outcomes[winner], resolvedAtMs: 1 } },
    })),
    runs: roster.map(({ key }) => {
      const answers = markets.map(({ [key]: yes }) => (yes === null ? { missed: "" } : { probabilities: both(yes) }));
      return { agent: key, requestedModel: key, answers, excused: "missed" in answers[0] ? byOperator : null };
    }),
  } as PublicSweep;
}
