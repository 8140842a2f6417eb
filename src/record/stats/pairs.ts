// Head to head: who beats whom, and the ranks that this leaves open.
import type { Rules } from "../../contract/rules.js";
import type { Pair, RankRange } from "../../contract/standings.js";
import type { Arithmetic } from "./arithmetic.js";
import { type MarketGroups, summariseByEvent } from "./event-summary.js";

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
  const gaps = gapsIn(sheet, rules, arithmetic);
  const strictGaps = strictSheet === sheet ? gaps : gapsIn(strictSheet, rules, arithmetic);
  return gaps.map((gap, index) => {
    const { meanDiff, interval } = strictGaps[index] as Gap;
    const winners = { better: gap.a, worse: gap.b, inconclusive: null };
    return {
      ...gap,
      winner: winners[arithmetic.confirmedSide(gap.interval, interval)],
      strict: { meanDiff, interval },
    };
  });
}

type Gap = Omit<Pair, "winner" | "strict">;

function gapsIn({ columns, groups }: ScoreSheet, rules: Rules, arithmetic: Arithmetic): Gap[] {
  const pairCount = (columns.length * (columns.length - 1)) / 2;
  const differences = new Float64Array(columns[0]?.briers.length ?? 0);
  return columns.flatMap((a, index) =>
    columns.slice(index + 1).map((b): Gap => {
      for (let market = 0; market < differences.length; market += 1) {
        differences[market] = (a.briers[market] as number) - (b.briers[market] as number);
      }
      const summary = summariseByEvent(differences, groups);
      const interval = arithmetic.confirmingInterval(summary, rules, pairCount);
      const { markets, events, sweeps, mean } = summary;
      return { a: a.agent, b: b.agent, n: markets, events, sweeps, meanDiff: mean, interval };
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
