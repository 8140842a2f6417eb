import type { MarketStory, StoryPrices, StorySweep } from "../../contract/market-story.js";
import type { Round } from "../../contract/records.js";
import { formatBrier, formatDateTime } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  chancesWords,
  type Fact,
  factsOf,
  forecastWords,
  formatVsCrowd,
  momentLabel,
  roundScopeWords,
  stampedWords,
  storyHeads,
  sweepScopeWords,
} from "../../text/market-story.js";
import { pricesWords } from "../../text/markets.js";
import { phrases } from "../../text/phrases.js";
import { captioned, paragraphs } from "./layout.js";
import { betWords } from "./rounds.js";
import { table } from "./table.js";
import { wrappedFacts } from "./wrapped.js";

export function describeMarketStory(story: MarketStory): string {
  const { sweep, round, prices, nowMs } = story;
  const priceRows = table<StoryPrices>(prices, [
    { head: "Prices", cell: (each) => momentLabel(each, nowMs) },
    { head: heads.when, cell: ({ atMs }) => formatDateTime(atMs) },
    { head: "", cell: pricesWords },
  ]);
  return paragraphs(
    wrappedFacts(factsOf(story)),
    prices.length > 0 && priceRows,
    sweep && describeForecasts(sweep),
    round && describeBets(round),
    story.lines.length > 0 && describeLines(story),
  );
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
  const bets = round.entries.flatMap((entry): Fact[] => {
    const bet: Fact = [entry.name, phrases(betWords(entry), `run ${entry.runId}`)];
    return entry.bet ? [bet, ["", entry.bet.rationale]] : [bet];
  });
  return captioned({ name: "Bets", scope: roundScopeWords(round) }, wrappedFacts(bets));
}

function describeLines({ lines }: MarketStory): string {
  return table(lines, [
    { head: storyHeads.line, cell: ({ seq }) => seq, right: true },
    { head: heads.when, cell: ({ atMs }) => formatDateTime(atMs) },
    { head: storyHeads.stamped, cell: stampedWords },
    { head: heads.what, cell: ({ summary }) => summary, maxWidth: 700 },
  ]);
}
