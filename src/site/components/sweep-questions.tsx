// Every forecast of one sweep, with each market's close and result.
import type { ReactElement, ReactNode } from "react";
import { resolvedBeforeSeal } from "../../contract/counting.js";
import { toProbabilities } from "../../contract/units.js";
import { type MarketInSweep, marketsIn, wasPublishedLate } from "../../record/documents/sweeps.js";
import type { PublicSweepRun } from "../../record/facts/run.js";
import type { PublicSweep, PublicSweptMarket } from "../../record/facts/sweep.js";
import { areMissesLost } from "../../record/stats/ranking.js";
import { forecastOf } from "../../record/stats/scored-markets.js";
import { formatPercent } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { missedWord } from "../../text/sweeps.js";
import type { RoundOnRow } from "../data/market-plays.js";
import { englishWords } from "../language/words.js";
import { voidWords } from "../news/voids.js";
import { questionAnchor, questionsAnchor, roundPath } from "../paths.js";
import { MarketResult } from "./market-result.js";
import { each, Link } from "./page.js";
import { Section, WithNote } from "./parts.js";
import { runName } from "./sweep-runs.js";
import { type Column, Table } from "./table.js";

const { moment, score } = englishWords;

/** One outcome of a market, which is all that a row shows, however many the market has. */
interface Row extends MarketInSweep {
  position: number;
  outcome: number;
}

export function SweepQuestions({ sweep, rounds }: { sweep: PublicSweep; rounds: RoundOnRow[] }): ReactElement {
  const rows = marketsIn(sweep).map((row, position) => ({ ...row, position, outcome: leadingOutcomeOf(row.swept) }));
  const withManyOutcomes = rows.filter(({ swept }) => hasManyOutcomes(swept));
  return (
    <>
      <Section
        title="Every question"
        anchor={questionsAnchor}
        about="The chance that each gave, with its Brier score beneath. A tick marks a forecast that beat the crowd’s."
      >
        <Table
          label="Every question, with each forecast"
          stacked
          rows={rows}
          anchorOf={questionAnchor}
          columns={[
            { head: "Question", cell: (row) => <Question row={row} rounds={rounds} /> },
            { head: "Result", kind: "wide", cell: (row) => <Result {...row} /> },
            ...chanceColumns(sweep, true),
          ]}
        />
      </Section>
      {withManyOutcomes.length > 0 && (
        <Section title="Questions with more than two outcomes" about="The chance that each gave to every outcome.">
          {each(withManyOutcomes, (row) => (
            <Outcomes {...row} />
          ))}
        </Section>
      )}
    </>
  );
}

function hasManyOutcomes({ market }: PublicSweptMarket): boolean {
  return market.outcomes.length > 2;
}

/** Of two outcomes the first, since it implies the other. Of more, the winner, or until then the crowd’s favourite. */
function leadingOutcomeOf(swept: PublicSweptMarket): number {
  const { outcomes, prices } = swept.market;
  if (!hasManyOutcomes(swept)) return 0;
  const winner = swept.status.result?.winner;
  return winner ? outcomes.indexOf(winner) : prices.indexOf(Math.max(...prices));
}

function outcomesAnchor(position: number): string {
  return `${questionAnchor(position)}-outcomes`;
}

function Question({ row: { swept, position, outcome }, rounds }: { row: Row; rounds: RoundOnRow[] }): ReactElement {
  const { id, question, outcomes, category, closesAtMs } = swept.market;
  const own = rounds.filter((round) => round.position === position);
  return (
    <>
      {question}
      <small>
        {phrases(`Chance of ${outcomes[outcome]}`, category, `id ${id}`)}
        {hasManyOutcomes(swept) && (
          <>
            {" · "}
            <a href={`#${outcomesAnchor(position)}`}>All {outcomes.length} outcomes</a>
          </>
        )}
      </small>
      <small>
        Closes {moment(closesAtMs)}
        {each(own, ({ roundId }) => (
          <>
            {" · "}
            <Link to={roundPath(roundId)}>Round {roundId}</Link>
          </>
        ))}
      </small>
    </>
  );
}

function Result(row: Row): ReactElement {
  const { state, result } = row.swept.status;
  return (
    <WithNote note={phrases(result && moment(result.resolvedAtMs), resultRemark(row))}>
      <MarketResult state={state} winner={result?.winner ?? null} />
    </WithNote>
  );
}

function resultRemark({ swept, sweep: { seal } }: MarketInSweep): string | null {
  if (swept.void) return `void. ${voidWords(swept.void, englishWords)}`;
  if (resolvedBeforeSeal(swept, seal)) return "not scored: it was known before the seal";
  return wasPublishedLate(swept, seal)
    ? "scored, though the sealed forecasts were first published after this result"
    : null;
}

function Outcomes(row: Row): ReactElement {
  const { market, status } = row.swept;
  const name = ({ outcome }: Row): ReactNode => (
    <WithNote note={market.outcomes[outcome] === status.result?.winner && "the result"}>
      {market.outcomes[outcome]}
    </WithNote>
  );
  return (
    <div className="outcomes" id={outcomesAnchor(row.position)}>
      <h3>
        <a href={`#${questionAnchor(row.position)}`}>{market.question.trim() || "Question"}</a>
      </h3>
      <Table
        label={`Every outcome of question ${row.position + 1}`}
        stacked
        rows={market.outcomes.map((_, outcome) => ({ ...row, outcome }))}
        columns={[{ head: "Outcome", cell: name }, ...chanceColumns(row.sweep, false)]}
      />
    </div>
  );
}

/** The crowd, then each run. A score is of a whole forecast, so it is left out where a forecast takes several rows. */
function chanceColumns({ runs }: PublicSweep, hasScores: boolean): Column<Row>[] {
  const chance = (probability: number | undefined, brier: number | null, crowdBrier: number | null): ReactNode => {
    const percent = formatPercent(probability ?? 0);
    if (!hasScores || brier === null) return percent;
    return (
      <WithNote note={score(brier)}>
        {brier < (crowdBrier ?? 0) ? <b className="better">✓ {percent}</b> : percent}
      </WithNote>
    );
  };
  const runColumn = (run: PublicSweepRun): Column<Row> => ({
    head: runName(run),
    kind: "figure",
    cell({ position, outcome, briers, crowdBrier }: Row): ReactNode {
      const forecast = forecastOf(run, position);
      if (!forecast) return <small>{areMissesLost(run) ? "lost" : missedWord}</small>;
      return chance(forecast[outcome], briers.get(run.agent) ?? null, crowdBrier);
    },
  });
  return [
    {
      head: "Crowd",
      kind: "figure",
      cell: ({ swept, outcome, crowdBrier }) => chance(toProbabilities(swept.market.prices)[outcome], crowdBrier, null),
    },
    ...runs.map(runColumn),
  ];
}
