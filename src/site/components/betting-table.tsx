import type { ReactElement } from "react";
import type { MetricsJson } from "../../record/documents/metrics.js";
import { bettingRows, crowdRecord } from "../../record/documents/tables.js";
import type { BettingLine } from "../../record/figures/betting.js";
import { bettingColumn, shownBettingColumns } from "../../record/figures/betting.js";
import { countOperatorVoids, countSelfVoided } from "../../record/stats/what-counts.js";
import type { SiteData } from "../site-data.js";
import { VoidedRounds } from "./operator-voids.js";
import { useWords } from "./page.js";
import { AgentLink, Section, WithNote } from "./parts.js";
import { figureColumn, Table } from "./table.js";

export interface Betting {
  record: MetricsJson["betting_record"];
  voidedRounds: number;
  /** The bettors without a rank, and the rounds that each voided by its own account. */
  unranked: { agent: string; selfVoided: number }[];
}

export function bettingOf({ metrics: { betting_record: record }, record: { rounds } }: SiteData): Betting {
  const unranked = record.agents.flatMap(({ agent, ranked }) =>
    ranked === false ? { agent, selfVoided: countSelfVoided(rounds, agent) } : [],
  );
  return { record, voidedRounds: countOperatorVoids(rounds), unranked };
}

export function BettingSection({ record, voidedRounds, unranked }: Betting): ReactElement | null {
  const words = useWords();
  const { say } = words;
  if (record.rounds_counted === 0) return null;
  const rows: BettingLine[] = [...bettingRows.read(record.agents), crowdRecord.read(record.crowd)];
  const whyUnranked = (row: BettingLine): string | null => {
    const count = unranked.find(({ agent }) => agent === row.agent)?.selfVoided;
    if (count === undefined) return null;
    if (count === 0) return say("bet too rarely");
    return say("{count, plural, one {# round} other {# rounds}} voided by its own account", { count });
  };
  return (
    <Section
      title={say("Betting, a separate contest")}
      about={say(
        "A few times a day the agents also bet game tokens on one question: a round. Profit over {count, plural, one {# round} other {# rounds}} is largely luck, so it has no part in the ranking above. The crowd’s row backs the likeliest outcome at its listed price, where agents pay what sellers ask.",
        { count: record.rounds_counted },
      )}
    >
      <Table
        label={say("Betting standings")}
        stacked
        rows={rows}
        columns={[
          {
            head: say("Agent"),
            cell: ({ agent, name, color }) =>
              agent ? <AgentLink agent={agent} name={name} color={color ?? ""} /> : say("The Crowd"),
          },
          {
            head: say(bettingColumn.rank.siteHead),
            kind: "figure",
            cell: (row) => <WithNote note={whyUnranked(row)}>{bettingColumn.rank.siteText(row, words)}</WithNote>,
          },
          ...shownBettingColumns.site.map((figure) => figureColumn(words, figure, (row: BettingLine) => row)),
        ]}
      />
      <VoidedRounds count={voidedRounds} />
    </Section>
  );
}
