import type { ReactElement } from "react";
import { dateOf, dayMs } from "../../contract/units.js";
import { isDisclosed, type PublicRound } from "../../record/facts/round.js";
import type { PublicEntry } from "../../record/facts/run.js";
import { fillPriceOf } from "../../record/stats/betting-table.js";
import { resultOf } from "../../record/stats/round-outcome.js";
import { formatCents, formatProfit } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { inkOf } from "../charts/chart-file.js";
import { emsOf } from "../charts/fit-text.js";
import { palette } from "../charts/palette.js";
import { isBaseline } from "../components/caveats.js";
import { each } from "../components/page.js";
import { entrantsOf, type PlayEntrant } from "../data/entrants.js";
import { counted, exhibitionWords } from "../labels.js";
import { englishWords } from "../language/words.js";
import { cardPath, roundPath } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { baselinesNote, type Card, Column, cardFile, contentWidthPx, Dot, Note, Row, Text } from "./card.js";
import { drawable, drawableName } from "./drawable.js";

/** Most markets close within a week, so a card lasts until a week after its result. */
const cardDays = 14;
const mostPicks = 4;
const pickGapPx = 16;
/** A longer list of baselines would push the note onto a third line. */
const mostNoteChars = 50;

/** Null for an old round, and for one whose picks are not public. */
export function roundCardPathOf({ headAtMs }: SiteData, round: PublicRound): string | null {
  return round.startedAtMs > headAtMs - cardDays * dayMs && isDisclosed(round) ? cardPath(roundPath(round.id)) : null;
}

export function* roundCards(site: SiteData): Generator<SiteFile> {
  const { rounds, everyContestant } = site.record;
  for (const round of rounds) {
    const path = roundCardPathOf(site, round);
    if (!path) continue;
    const entrants = entrantsOf(round.entries, everyContestant);
    yield cardFile(site, path, { round, entrants }, roundCard);
  }
}

function roundCard({ round, entrants }: { round: PublicRound; entrants: PlayEntrant[] }): Card {
  const { id, market, entries, state, startedAtMs } = round;
  const outcomeWords = (outcome: string, mostEms: number): string =>
    drawable(outcome, mostEms, `Outcome ${market.outcomes.indexOf(outcome) + 1}`);
  const question = drawable(market.question, 92, "A question from a prediction market");
  const winner = resultOf(round)?.winner ?? null;
  const undecided =
    state === "resolved" ? "The market split 50/50" : "The bets are in, and the result is not yet known";
  const right = entries.filter(({ score }) => score?.won).length;
  const exhibition = exhibitionWords(round);
  const shown = entries.slice(0, mostPicks);
  const baselines = baselinesNote(
    entrants.map((entrant, place) => ({
      ...entrant,
      name: drawableName(entrant.name, entries[place]?.agent ?? "", 8),
    })),
  );
  const widthPx = (contentWidthPx + pickGapPx) / Math.max(2, shown.length) - pickGapPx;
  const isLong = (outcome: string): boolean => emsOf(outcome) > (widthPx - 36) / 25;
  const pick = ({ agent, name, bet, score }: PublicEntry, place: number): ReactElement => {
    const entrant = entrants[place] as PlayEntrant;
    const ending = bet && score && (score.won === null ? "Split" : score.won ? "Won" : "Lost");
    return (
      <Column
        width={widthPx}
        padding="14px 18px"
        gap={4}
        borderRadius={10}
        background={palette.card}
        border={`1px solid ${palette.rule}`}
      >
        <Row alignItems="center" gap={10} fontSize={22}>
          <Dot color={inkOf(entrant.color)} sizePx={15} />
          <Text>{drawableName(name, agent, (widthPx - 60) / 22)}</Text>
        </Row>
        <Text fontSize={isLong(bet?.outcome ?? "") ? 20 : 28} fontWeight={700}>
          {bet ? outcomeWords(bet.outcome, (widthPx - 36) / 18) : "No bet"}
        </Text>
        <Note>{phrases(bet && `at ${formatCents(fillPriceOf(bet))}`, isBaseline(entrant) && "no AI")}</Note>
        <Text fontSize={22} fontWeight={700} color={score?.won ? palette.good : palette.soft}>
          {ending && score ? `${ending}: ${formatProfit(score.profitMicros)}` : ""}
        </Text>
      </Column>
    );
  };
  return {
    kind: `A bet on a prediction market: round ${id}`,
    scope: [
      englishWords.longDate(dateOf(startedAtMs)),
      winner === null
        ? counted(entries.length, entrants.some(isBaseline) ? "entrant" : "agent")
        : `${right} of ${entries.length} right`,
    ],
    content: (
      <>
        <Text fontSize={question.length > 70 ? 36 : 48} fontWeight={700} letterSpacing={-0.5} lineClamp={3}>
          {question}
        </Text>
        <Text fontSize={32} fontWeight={700} color={palette.link}>
          {winner === null ? undecided : `The result: ${outcomeWords(winner, 26)}`}
        </Text>
        <Row gap={pickGapPx}>{each(shown, pick)}</Row>
        <Note>
          {phrases(
            entries.length > shown.length && `${shown.length} of ${entries.length} picks`,
            baselines.length > mostNoteChars ? "Some are baselines, no AI" : baselines,
            "One bet in game tokens confirms nothing",
            exhibition && `In no table: ${exhibition}`,
          )}
        </Note>
      </>
    ),
  };
}
