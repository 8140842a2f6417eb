import type { ReactElement } from "react";
import { isDuelKey } from "../../contract/records.js";
import { meanOrNull } from "../../record/stats/aggregate.js";
import { formatShortDate } from "../../text/calendar.js";
import { formatDifference } from "../../text/standings.js";
import { sweepPath } from "../paths.js";
import { type SweepDay, valueAt } from "../publication.js";
import { Link } from "./page.js";
import { WithNote } from "./parts.js";
import { Table } from "./table.js";

export interface SweepSummary {
  date: string;
  questions: number;
  scored: number;
  /** Why the day does not count, or null. */
  exclusion: string | null;
  /** The agent with the lowest mean gap, among those that answered every scored question. */
  best: { name: string; gap: number } | null;
}

export function sweepSummaryOf({ seal, results }: SweepDay): SweepSummary {
  const scored = results.markets.filter((market) => market.scored);
  const [best = null] = results.runs
    .filter(({ agent }) => !isDuelKey(agent) && scored.every(({ brier }) => valueAt(brier, agent) !== null))
    .flatMap(({ agent, name }) => {
      const gap = meanOrNull(scored.map(({ brier, crowd_brier }) => (valueAt(brier, agent) ?? 0) - (crowd_brier ?? 0)));
      return gap === null ? [] : { name, gap };
    })
    .sort((left, right) => left.gap - right.gap);
  const exclusion = results.void ? "void" : results.exclusion;
  return { date: seal.date, questions: results.markets.length, scored: scored.length, exclusion, best };
}

export function SweepList({ sweeps }: { sweeps: SweepSummary[] }): ReactElement {
  if (sweeps.length === 0) return <p>No sweep has been sealed yet.</p>;
  return (
    <Table
      label="Sweeps"
      rows={sweeps}
      columns={[
        {
          head: "Day",
          cell: ({ date, exclusion }) => (
            <WithNote note={exclusion}>
              <Link to={sweepPath(date)}>{formatShortDate(date)}</Link>
            </WithNote>
          ),
        },
        { head: "Scored", kind: "figure", cell: ({ scored, questions }) => `${scored} of ${questions}` },
        { head: "Best that day", cell: ({ best }) => best?.name ?? "–" },
        { head: "Its gap", kind: "figure", cell: ({ best }) => (best ? formatDifference(best.gap) : "–") },
      ]}
    />
  );
}
