import type { ReactElement } from "react";
import type { Series } from "../../contract/standings.js";
import type { BettingRowJson } from "../../record/schemas/tables.js";
import { formatCents, formatGrouped, formatSigned, noFigure } from "../../text/format.js";
import { exitWords } from "../../text/rounds.js";
import { formatRoi } from "../../text/standings.js";
import { Trend } from "../charts/trend.js";
import { type OwnEntry, runningProfitOf } from "../figures/agent-history.js";
import { trendOf } from "../figures/standings.js";
import { sitePaths } from "../paths.js";
import { Link } from "./page.js";
import { Facts, Section } from "./parts.js";
import { type RoundSummary, roundColumn, roundSummaryOf } from "./round-list.js";
import { Table } from "./table.js";

export interface AgentBets {
  record: BettingRowJson | null;
  profitTrend: Series;
  latest: (RoundSummary & { pick: string; profit: number | null })[];
}

export function agentBetsOf(entries: OwnEntry[], record: BettingRowJson | null): AgentBets {
  const latest = entries
    .filter(({ entry }) => entry.exit_reason !== null)
    .slice(-10)
    .reverse()
    .map(({ round, entry: { outcome, avg_price, exit_reason, pnl } }) => ({
      ...roundSummaryOf(round),
      pick: outcome === null ? exitWords({ exitReason: exit_reason }) : `${outcome} at ${formatCents(avg_price ?? 0)}`,
      profit: pnl,
    }));
  return { record, profitTrend: trendOf(runningProfitOf(entries)), latest };
}

export function BetsSection({ name, color, bets }: { name: string; color: string; bets: AgentBets }): ReactElement {
  const { record, profitTrend, latest } = bets;
  return (
    <Section
      title="Its bets"
      about="Bets are in game tokens, and have no part in the forecast ranking. Not betting in time is a forfeit, which counts as a loss."
    >
      {record && record.played > 0 && (
        <Facts
          look="figures"
          facts={[
            ["Profit", formatSigned(record.net_pnl)],
            ["Return", formatRoi(record.roi)],
            ["Won", `${formatGrouped(record.wins)} of ${formatGrouped(record.played)}`],
            ["Forfeits", formatGrouped(record.no_bets)],
          ]}
        />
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
