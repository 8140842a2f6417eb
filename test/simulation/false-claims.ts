// npm run simulate:claims -- [--seasons N] [--only equal|steered|better]
// Seasons that are read daily through the production statistics. It fails if over 6% of them ever make a false claim.
import { parseArgs } from "node:util";
import { brierScore } from "../../src/contract/counting.js";
import { standardRules } from "../../src/contract/rules.js";
import { mean } from "../../src/record/stats/aggregate.js";
import { currentArithmetic } from "../../src/record/stats/arithmetic.js";
import type { ScoreColumn } from "../../src/record/stats/pairs.js";
import { pairsOf } from "../../src/record/stats/pairs.js";
import { Dice } from "./dice.js";
import { days, falseStrategies, firstClaims, groups, marketsPerDay, trulyBetter } from "./steered-claims.js";

const [errorDeviation, mostFalseShare] = [0.06, 0.06];
const marketCount = days * marketsPerDay;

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
  const mixed = (ofDay: number) => Math.sqrt(dayShare) * ofDay + Math.sqrt(1 - dayShare) * dice.normal();
  for (let day = 0; day < days; day += 1) {
    const [dayResult, ...dayErrors] = Array.from({ length: agents + 1 }, () => dice.normal());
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
    const sheet = { columns: soFar, groups };
    if (pairsOf(sheet, sheet, standardRules, currentArithmetic).some(({ winner }) => winner)) return true;
  }
  return false;
}

function simulateEqualAgents(seeds: number[]) {
  for (const dayShare of [0, 0.2]) {
    for (const agents of [4, 12]) {
      const wrong = seeds.filter((seed) => everClaims(scoresOfSeason(new Dice(seed), agents, dayShare))).length;
      console.log(
        `${agents} agents, a day sharing ${dayShare} of the variance: a false claim in ${wrong} of ${seeds.length} seasons`,
      );
      if (wrong > mostFalseShare * seeds.length) process.exitCode = 1;
    }
  }
}

/** A strategy that seldom works without the strict reading would prove nothing, so that fails too. */
function simulateSteering(seeds: number[]) {
  for (const [name, strategy] of Object.entries(falseStrategies)) {
    const claims = seeds.map((seed) => firstClaims(strategy, seed));
    const [before, wrong] = [claims.filter((each) => each.before).length, claims.filter((each) => each.strict).length];
    console.log(
      `${name}: a false claim in ${wrong} of ${seeds.length} seasons, and in ${before} by format 2's arithmetic`,
    );
    if (wrong > mostFalseShare * seeds.length || before <= seeds.length / 2) process.exitCode = 1;
  }
}

function simulateBetterAgent(seeds: number[]) {
  const claims = seeds.map((seed) => firstClaims(trulyBetter, seed));
  const confirmed = claims.filter(({ strict }) => strict);
  const meanDay = (key: "before" | "strict") => mean(confirmed.map((each) => each[key])).toFixed(1);
  console.log(
    `a better agent: confirmed in ${confirmed.length} of ${seeds.length} seasons, on day ${meanDay("strict")} on average. ` +
      `By format 2's arithmetic, in ${claims.filter(({ before }) => before).length}, and in those same seasons on day ${meanDay("before")}`,
  );
  if (confirmed.length < 0.9 * seeds.length) process.exitCode = 1;
}

const { values } = parseArgs({ options: { seasons: { type: "string", default: "1000" }, only: { type: "string" } } });
const seeds = Array.from({ length: Number(values.seasons) }, (_, index) => index + 1);
const simulations = { equal: simulateEqualAgents, steered: simulateSteering, better: simulateBetterAgent };
for (const simulate of values.only ? [simulations[values.only]] : Object.values(simulations)) simulate(seeds);
