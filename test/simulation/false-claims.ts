// npm run simulate:claims -- [--seasons N]
// Equal agents, read daily through the production statistics. It fails if over 6% of seasons ever make a claim.
import { parseArgs } from "node:util";
import { brierScore } from "../../src/contract/counting.js";
import { standardRules } from "../../src/contract/rules.js";
import { currentArithmetic } from "../../src/record/stats/arithmetic.js";
import type { ScoreColumn } from "../../src/record/stats/pairs.js";
import { pairsOf } from "../../src/record/stats/pairs.js";
import { Dice } from "./dice.js";

const [days, marketsPerDay, errorDeviation, mostFalseShare] = [90, 30, 0.06, 0.06];
const marketCount = days * marketsPerDay;
const eventOf = Int32Array.from({ length: marketCount }, (_, market) => market);
const sweepOf = eventOf.map((market) => Math.floor(market / marketsPerDay));

function normal(dice: Dice) {
  return Math.sqrt(-2 * Math.log(1 - dice.roll())) * Math.cos(2 * Math.PI * dice.roll());
}

/** The normal distribution function, by Abramowitz and Stegun's formula 26.2.16. */
function normalShareBelow(x: number) {
  const t = 1 / (1 + 0.33267 * Math.abs(x));
  const tail = (Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI)) * t * (0.4361836 + t * (-0.1201676 + t * 0.937298));
  return x < 0 ? tail : 1 - tail;
}

/** `dayShare` of the variance of each agent's errors, and of the results, is common to a whole day. */
function scoresOfSeason(dice: Dice, agents: number, dayShare: number): ScoreColumn[] {
  const columns = Array.from({ length: agents }, (_, agent) => ({
    agent: `a${agent}`,
    briers: new Float64Array(marketCount),
  }));
  const mixed = (ofDay: number) => Math.sqrt(dayShare) * ofDay + Math.sqrt(1 - dayShare) * normal(dice);
  for (let day = 0; day < days; day += 1) {
    const [dayResult, ...dayErrors] = Array.from({ length: agents + 1 }, () => normal(dice));
    for (let market = day * marketsPerDay; market < (day + 1) * marketsPerDay; market += 1) {
      const chance = 0.2 + 0.6 * dice.roll();
      const winnerIndex = normalShareBelow(mixed(dayResult)) < chance ? 0 : 1;
      for (const [agent, { briers }] of columns.entries()) {
        const yes = Math.min(1, Math.max(0, chance + errorDeviation * mixed(dayErrors[agent])));
        briers[market] = brierScore([yes, 1 - yes], winnerIndex);
      }
    }
  }
  return columns;
}

function everClaims(columns: ScoreColumn[]) {
  for (let day = 1; day <= days; day += 1) {
    const soFar = columns.map(({ agent, briers }) => ({ agent, briers: briers.subarray(0, day * marketsPerDay) }));
    const sheet = { columns: soFar, groups: { eventOf, sweepOf } };
    if (pairsOf(sheet, sheet, standardRules, currentArithmetic).some(({ winner }) => winner)) return true;
  }
  return false;
}

const seasons = Number(parseArgs({ options: { seasons: { type: "string", default: "1000" } } }).values.seasons);
for (const dayShare of [0, 0.2]) {
  for (const agents of [4, 12]) {
    let wrong = 0;
    for (let seed = 1; seed <= seasons; seed += 1)
      wrong += Number(everClaims(scoresOfSeason(new Dice(seed), agents, dayShare)));
    console.log(
      `${agents} agents, a day sharing ${dayShare} of the variance: a false claim in ${wrong} of ${seasons} seasons`,
    );
    if (wrong > mostFalseShare * seasons) process.exitCode = 1;
  }
}
