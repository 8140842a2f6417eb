import type { MarketStory, StoryPrices, StorySweep } from "../../contract/market-story.js";
import type { Round } from "../../contract/records.js";
import { formatBrier, formatDateTime } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  chancesWords,
  forecastWords,
  formatVsCrowd,
  idsWords,
  momentLabel,
  playWords,
  questionWords,
  roundScopeWords,
  rulesWords,
  stampedWords,
  storyHeads,
  sweepScopeWords,
  turnsOf,
} from "../../text/market-story.js";
import { closesWords, pricesWords, resolutionWords } from "../../text/markets.js";
import { phrases } from "../../text/phrases.js";
import { textOf } from "../../ui/layout/line.js";
import { labelled, layOut, type Paragraph } from "../../ui/layout/paragraph.js";
import { captioned, paragraphs } from "./layout.js";
import { betWords } from "./rounds.js";
import { table } from "./table.js";

const proseWidth = 80;

export function describeMarketStory(story: MarketStory): string {
  const { sweep, round, prices, nowMs } = story;
  const priceRows = table<StoryPrices>(prices, [
    { head: "Prices", cell: (each) => momentLabel(each, nowMs) },
    { head: heads.when, cell: ({ atMs }) => formatDateTime(atMs) },
    { head: "", cell: pricesWords },
  ]);
  return paragraphs(
    describeFacts(story),
    prices.length > 0 && priceRows,
    sweep && describeForecasts(sweep),
    round && describeBets(round),
    story.lines.length > 0 && describeLines(story),
  );
}

function describeFacts(story: MarketStory): string {
  const { market, status, conditionId } = story;
  const rules = rulesWords(story).split(/\n+/);
  return prose([
    labelled(heads.question, questionWords(story)),
    labelled("Market", phrases(idsWords(story), market?.category, market && closesWords(market))),
    labelled("Condition id", conditionId),
    labelled(heads.state, phrases(status && resolutionWords(status), playWords(story))),
    ...turnsOf(story).map(([label, words]) => labelled(label, words)),
    ...rules.map((text, index) => labelled(index === 0 ? storyHeads.rules : "", text)),
    ...(market?.link ? [labelled(storyHeads.link, market.link)] : []),
  ]);
}

function describeForecasts(sweep: StorySweep): string {
  const { crowd, outcomes, forecasts } = sweep;
  const rows = [
    { name: heads.crowd, runId: "", words: chancesWords(outcomes, crowd.probabilities), ...crowd, vsCrowd: null },
    ...forecasts.map((forecast) => ({ ...forecast, words: forecastWords(forecast, sweep) })),
  ];
  return captioned(
    { name: "Forecasts", scope: sweepScopeWords(sweep) },
    table(rows, [
      { head: heads.agent, cell: ({ name }) => name },
      { head: "Run", cell: ({ runId }) => runId, right: true },
      { head: heads.brier, cell: ({ brier }) => formatBrier(brier), right: true },
      { head: heads.difference, cell: ({ vsCrowd }) => formatVsCrowd(vsCrowd), right: true },
      { head: storyHeads.forecast, cell: ({ words }) => words, maxWidth: 300 },
    ]),
  );
}

function describeBets(round: Round): string {
  const bets = round.entries.flatMap((entry) => [
    labelled(entry.name, phrases(betWords(entry), `run ${entry.runId}`)),
    ...(entry.bet ? [labelled("", entry.bet.rationale)] : []),
  ]);
  return captioned({ name: "Bets", scope: roundScopeWords(round) }, prose(bets));
}

function describeLines({ lines }: MarketStory): string {
  return table(lines, [
    { head: storyHeads.line, cell: ({ seq }) => seq, right: true },
    { head: heads.when, cell: ({ atMs }) => formatDateTime(atMs) },
    { head: storyHeads.stamped, cell: stampedWords },
    { head: heads.what, cell: ({ summary }) => summary, maxWidth: 700 },
  ]);
}

/** Every line is labelled or indented, so that no text from a venue or an agent can pass for Pitboss's own. */
function prose(facts: Paragraph[]): string {
  return layOut(facts, proseWidth)
    .map((line) => textOf(line).trimEnd())
    .join("\n");
}
