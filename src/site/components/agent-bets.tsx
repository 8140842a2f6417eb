import type { ReactElement } from "react";
import type { Series } from "../../contract/standings.js";
import { fromMicros } from "../../contract/units.js";
import { bettingRows } from "../../record/documents/tables.js";
import type { PublicRound } from "../../record/facts/round.js";
import type { PublicEntry } from "../../record/facts/run.js";
import type { BettingFigures } from "../../record/figures/betting.js";
import { bettingColumn, shownBettingColumns } from "../../record/figures/betting.js";
import { bettingRecordOf, fillPriceOf } from "../../record/stats/betting-table.js";
import { countedRounds } from "../../record/stats/what-counts.js";
import { formatCents, formatSigned, noFigure } from "../../text/format.js";
import { exitWords } from "../../text/rounds.js";
import { Trend } from "../charts/trend.js";
import { trendOf } from "../data/standings.js";
import { sitePaths } from "../paths.js";
import type { SiteData } from "../site-data.js";
import { Link, useWords } from "./page.js";
import { Facts, figureFacts, Section } from "./parts.js";
import { type RoundSummary, roundColumn, roundSummaryOf } from "./round-list.js";
import { Table } from "./table.js";

export interface AgentBets {
  record: BettingFigures | null;
  profitTrend: Series;
  latest: (RoundSummary & { pick: string; profit: number | null })[];
}

export function agentBetsOf({ record: { rounds }, metrics }: SiteData, agent: string): AgentBets {
  const entriesIn = (some: PublicRound[]): { round: PublicRound; entry: PublicEntry }[] =>
    some.flatMap((round) => round.entries.flatMap((entry) => (entry.agent === agent ? { round, entry } : [])));
  const latest = entriesIn(rounds.filter(({ entries }) => entries.some((entry) => entry.agent === agent)).slice(-10))
    .reverse()
    .map(({ round, entry }) => ({
      ...roundSummaryOf(round),
      pick: entry.bet ? `${entry.bet.outcome} at ${formatCents(fillPriceOf(entry.bet))}` : exitWords(entry),
      profit: entry.score && fromMicros(entry.score.profitMicros),
    }));
  const scored = entriesIn(countedRounds(rounds)).flatMap(({ round, entry: { score } }) =>
    score ? { round, score } : [],
  );
  const record = bettingRows.read(metrics.betting_record.agents).find((row) => row.agent === agent) ?? null;
  return { record, profitTrend: trendOf(bettingRecordOf(agent, scored).profitSeries), latest };
}

export function BetsSection({ name, color, bets }: { name: string; color: string; bets: AgentBets }): ReactElement {
  const words = useWords();
  const { record, profitTrend, latest } = bets;
  return (
    <Section
      title="Its bets"
      about="Bets are in game tokens, and have no part in the forecast ranking. Not betting in time is a forfeit, which counts as a loss."
    >
      {record && record.played > 0 && (
        <Facts look="figures" facts={figureFacts(words, [...shownBettingColumns.site, bettingColumn.noBets], record)} />
      )}
      {profitTrend.length > 1 && (
        <Trend
          label={`The profit of ${name}`}
          series={profitTrend}
          color={color}
          valueName="Profit"
          zero="even"
          format={formatSigned}
        />
      )}
      {latest.length === 0 ? (
        <p>It has not finished a round yet.</p>
      ) : (
        <Table<AgentBets["latest"][number]>
          label="Its latest bets"
          stacked
          rows={latest}
          columns={[
            roundColumn,
            { head: "Its pick", cell: ({ pick }) => pick },
            { head: "Result", cell: ({ result }) => result },
            {
              head: "Profit",
              kind: "figure",
              cell: ({ profit }) => (profit === null ? noFigure : formatSigned(profit)),
            },
          ]}
        />
      )}
      <p className="more">
        <Link to={sitePaths.rounds}>All betting rounds</Link>
      </p>
    </Section>
  );
}
