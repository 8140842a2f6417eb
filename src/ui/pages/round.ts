import type { Entry, Round, SweepRun } from "../../contract/records.js";
import { formatUtc } from "../../text/format.js";
import { stakeWords } from "../../text/rounds.js";
import { recordedModelWords, runUsageWords } from "../../text/runs.js";
import { spread } from "../layout/fit.js";
import { accent, bad, dim, heading, joined, type Line, plain, spaces, strong, warn } from "../layout/line.js";
import { labelled, layOut, paragraph } from "../layout/paragraph.js";
import { table } from "../layout/table.js";
import { entryColumns } from "./bets.js";
import { type Context, type Page, type Section, sectionOf, whenLoaded } from "./page.js";
import { stalePriceLines } from "./positions.js";
import { evidence, model, prices, roundState, roundTarget, uncountedAs } from "./record-spans.js";

/** A longer rationale is cut here. The transcript has all of it. */
const maxRationaleRows = 6;

export function roundPage(roundId: number, context: Context): Page {
  return whenLoaded(context.queries.read("round", { roundId }), (round) => {
    const entries = sectionOf("", table(round.entries, entryColumns(context, round), context.width), {
      id: (entry) => `run ${entry.runId}`,
      target: (entry) => ({ ...roundTarget(round), opens: { name: "run", runId: entry.runId, play: { roundId } } }),
      below: (entry) => [...rationaleLines(entry, context.width), ...indentedRows(runFacts(entry), context.width), []],
    });
    return {
      kind: "list",
      intro: [...roundSummary(round, context), ...stalePriceLines(round, context), []],
      sections: [entries, marketSection(round, context)],
    };
  });
}

function marketSection(round: Round, { width }: Context): Section {
  const words = `Market ${round.market.id}: its rules, prices, forecasts and result`;
  return sectionOf("", table([round], [{ shrinksTo: 20, cell: () => accent(words) }], width), {
    id: () => "market",
    target: () => ({ ...roundTarget(round), opens: { name: "market", conditionId: round.market.conditionId } }),
  });
}

export function roundSummary(round: Round, { nowMs, width }: Context): Line[] {
  const { market } = round;
  const facts = joined([
    dim(market.category),
    prices(market),
    dim(stakeWords(round)),
    dim(formatUtc(round.startedAtMs)),
    warn(uncountedAs(round) && `${uncountedAs(round)}, not counted`),
    dim(round.sweptBefore ? "swept before" : ""),
  ]);
  const title = [heading(`#${round.id} `), strong(market.question)];
  const voided = round.void ? [labelled("Void", bad(round.void.reason))] : [];
  return [
    spread(title, [roundState(round, nowMs)], width),
    ...layOut([paragraph(facts), ...voided], width).slice(0, 5),
  ];
}

/** Which model answered, and what it used. */
export function runFacts(run: Entry | SweepRun): Line {
  return joined([model(run, recordedModelWords(run)), dim(runUsageWords(run))]);
}

/** Why the agent bet as it did, or why it failed. */
export function rationaleLines({ bet, failure }: Entry, width: number): Line[] {
  return [
    bet ? [plain(bet.rationale)] : null,
    bet?.quote ? [dim(`“${bet.quote}”`)] : null,
    failure ? [evidence(failure)] : null,
  ].flatMap((body) => (body ? indentedRows(body, width) : []));
}

function indentedRows(body: Line, width: number): Line[] {
  return layOut([{ lead: [spaces(2)], body }], width).slice(0, maxRationaleRows);
}
