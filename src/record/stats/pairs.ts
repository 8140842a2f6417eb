// Head to head: who beats whom, and the ranks that this leaves open.
import type { Rules } from "../../contract/rules.js";
import type { Pair, RankRange, StrictReading } from "../../contract/standings.js";
import type { Arithmetic } from "./arithmetic.js";
import { type EventSummary, type MarketGroups, summariseByEvent } from "./event-summary.js";
import { waitOf } from "./wait.js";

/** A contestant's Brier score on each scored market, or NaN where it gave no forecast. */
export interface ScoreColumn {
  agent: string;
  briers: Float64Array;
}

/** One reading's scores. */
export interface ScoreSheet {
  columns: ScoreColumn[];
  groups: MarketGroups;
}

/**
 * Every pair of columns, in their order, which both sheets share. The pairs share one 5% chance that any claim is ever
 * false.
 */
export function pairsOf(sheet: ScoreSheet, strictSheet: ScoreSheet, rules: Rules, arithmetic: Arithmetic): Pair[] {
  const gaps = gapsIn(sheet);
  const strictGaps = strictSheet === sheet ? gaps : gapsIn(strictSheet);
  return gaps.map(({ a, b, summary }, index) => {
    const strictSummary = (strictGaps[index] as Gap).summary;
    const readingOf = (each: EventSummary): StrictReading => ({
      meanDiff: each.mean,
      interval: arithmetic.confirmingInterval(each, rules, gaps.length),
    });
    const [ordinary, strict] = [readingOf(summary), readingOf(strictSummary)];
    const winner = { better: a, worse: b, inconclusive: null }[
      arithmetic.confirmedSide(ordinary.interval, strict.interval)
    ];
    const { markets, events, sweeps } = summary;
    const wait = waitOf(summary, strictSummary, gaps.length, rules, arithmetic);
    return { a, b, n: markets, events, sweeps, ...ordinary, winner, strict, ...wait };
  });
}

interface Gap extends Pick<Pair, "a" | "b"> {
  summary: EventSummary;
}

function gapsIn({ columns, groups }: ScoreSheet): Gap[] {
  const differences = new Float64Array(columns[0]?.briers.length ?? 0);
  return columns.flatMap((a, index) =>
    columns.slice(index + 1).map((b): Gap => {
      for (let market = 0; market < differences.length; market += 1) {
        differences[market] = (a.briers[market] as number) - (b.briers[market] as number);
      }
      return { a: a.agent, b: b.agent, summary: summariseByEvent(differences, groups) };
    }),
  );
}

/** The best and the worst rank among the `ranked` contestants that no claim rules out. */
export function rankRangeOf(agent: string, ranked: readonly string[], pairs: readonly Pair[]): RankRange {
  const winners = pairs
    .filter(({ a, b }) => (a === agent || b === agent) && ranked.includes(a) && ranked.includes(b))
    .flatMap(({ winner }) => winner ?? []);
  const wins = winners.filter((winner) => winner === agent).length;
  return [1 + winners.length - wins, ranked.length - wins];
}
