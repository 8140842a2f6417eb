import type { ReactElement, ReactNode } from "react";
import { bettingColumn, shownBettingColumns } from "../../record/figures/betting.js";
import { formatCents, formatSigned, noFigure } from "../../text/format.js";
import { Trend } from "../charts/trend.js";
import { type ChartedAgent, profitTrend } from "../charts/trends.js";
import type { AgentBets, ListedBet } from "../data/agent-history.js";
import type { Words } from "../language/words.js";
import { sitePaths } from "../paths.js";
import { MarketResult } from "./market-result.js";
import { AsWritten, Link, useWords } from "./page.js";
import { Facts, figureFacts, Section, WithNote } from "./parts.js";
import { endingOf, roundColumn } from "./round-summary.js";
import { Table } from "./table.js";

export function BetsSection({ agent, bets }: { agent: ChartedAgent; bets: AgentBets }): ReactElement {
  const words = useWords();
  const { say, figure } = words;
  const { record, latest } = bets;
  return (
    <Section
      title={say("Its bets")}
      about={say(
        "Bets are in game tokens, and have no part in the forecast ranking. Not betting in time is a forfeit, which counts as a loss.",
      )}
    >
      {record && record.played > 0 && (
        <Facts look="figures" facts={figureFacts(words, [...shownBettingColumns.site, bettingColumn.noBets], record)} />
      )}
      {bets.profitTrend.length > 2 && <Trend {...profitTrend(words, agent, bets.profitTrend)} />}
      {latest.length === 0 ? (
        <p>{say("It has not finished a round yet.")}</p>
      ) : (
        <Table<ListedBet>
          label={say("Its latest bets")}
          stacked
          rows={latest}
          columns={[
            roundColumn(words),
            { head: say("Its pick"), cell: (bet) => pickOf(bet, words) },
            { head: say("Result"), cell: (round) => <MarketResult {...endingOf(round)} /> },
            {
              head: say("Profit"),
              kind: "figure",
              cell: ({ profit, isLeftOut }) => (
                <WithNote note={isLeftOut && say("not in its total")}>
                  {profit === null ? noFigure : figure(formatSigned(profit))}
                </WithNote>
              ),
            },
          ]}
        />
      )}
      <p className="more">
        <Link to={sitePaths.rounds}>{say("All betting rounds")}</Link>
      </p>
    </Section>
  );
}

function pickOf({ pick, exitReason }: ListedBet, { say, rich, figure }: Words): ReactNode {
  if (pick) {
    const outcome = <AsWritten>{pick.outcome}</AsWritten>;
    return rich("{outcome} at {price}", { outcome, price: figure(formatCents(pick.price)) });
  }
  if (exitReason === "timeout") return say("forfeit: out of time");
  if (exitReason === "crash") return say("forfeit: ended without a bet");
  return exitReason === "infra" ? say("stopped, not at fault") : noFigure;
}
