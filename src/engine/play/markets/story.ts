// One market's story, from the store and from what the venue lists.

import { forecastScoreOf, scoringOf } from "../../../contract/counting.js";
import { isSettled, type Market, type SeenPrices } from "../../../contract/market.js";
import type { MarketStory, PriceMoment, StoryPrices, StorySweep } from "../../../contract/market-story.js";
import type { Round, Sweep, SweptMarket } from "../../../contract/records.js";
import { fromMicros, toProbabilities } from "../../../contract/units.js";
import { sweepRunName } from "../../../text/sweeps.js";
import type { HomeReader } from "../../store/home-reader.js";
import type { Store } from "../../store/store.js";
import { judgeMarkets } from "./candidates.js";
import type { FoundMarket } from "./find-story-market.js";
import { linesOf, vetoedIdsOf } from "./story-lines.js";

interface Swept extends SweptMarket {
  sweep: Sweep;
  position: number;
}

export function storyOf(reader: HomeReader, found: FoundMarket): MarketStory {
  const { store } = reader;
  const { conditionId, listed, allListed, venueUnreachable } = found;
  const nowMs = reader.clock.nowMs();
  const roundId = store.rounds.onMarket(conditionId)?.id;
  const round = roundId === undefined ? null : store.rounds.priced(roundId);
  const swept = sweptOf(store, conditionId);
  const plays = [
    round && { market: round.market, atMs: round.startedAtMs },
    swept && { market: swept.market, atMs: swept.sweep.startedAtMs },
  ].flatMap((play) => play ?? []);
  const played = plays.sort((a, b) => b.atMs - a.atMs).map(({ market }) => market);
  const listings = [listed, ...played, store.marketStories.listing(conditionId)].flatMap((each) => each ?? []);
  const [market] = listings;
  const descriptions = [...listings.map((each) => each.description), store.marketStories.sweptDescription(conditionId)];
  const [candidate = null] = listed ? judgeMarkets(reader, [listed], allListed) : [];
  const ids = [...new Set([...listings.map(({ id }) => id), ...vetoedIdsOf(store, conditionId)])];
  const subject = { conditionId, ids, sweep: swept && storySweepOf(swept), round };
  return {
    ...subject,
    market: market ? { ...market, description: descriptions.find(Boolean) ?? "" } : null,
    status: store.markets.status(conditionId),
    candidate,
    venueUnreachable,
    vetoed: store.marketStories.isVetoed(conditionId),
    prices: pricesOf(store, found, swept, round, nowMs),
    results: store.marketStories.results(conditionId),
    lines: linesOf(store, subject),
    nowMs,
  };
}

function sweptOf(store: Store, conditionId: string): Swept | null {
  const date = store.sweeps.dateOfMarket(conditionId);
  if (date === null) return null;
  const sweep = store.sweeps.get(date);
  const position = sweep.markets.findIndex(({ market }) => market.conditionId === conditionId);
  return { ...(sweep.markets[position] as SweptMarket), sweep, position };
}

function storySweepOf(swept: Swept): StorySweep {
  const { sweep, market, position } = swept;
  const probabilities = toProbabilities(market.prices);
  const crowdBrier = forecastScoreOf({ probabilities }, swept, sweep);
  return {
    date: sweep.date,
    season: sweep.season,
    sealed: sweep.seal !== null,
    marketId: market.id,
    outcomes: market.outcomes,
    scoring: sweep.seal ? scoringOf(swept, { seal: sweep.seal, void: sweep.void }) : "open",
    resolvedBeforeSeal: swept.resolvedBeforeSeal,
    void: sweep.void,
    marketVoid: swept.void,
    crowd: { probabilities, brier: crowdBrier },
    forecasts: sweep.runs.map((run) => {
      const { runId, agent, status, excused, answers } = run;
      const brier = forecastScoreOf(answers[position], swept, sweep);
      const vsCrowd = brier === null || crowdBrier === null ? null : brier - crowdBrier;
      return {
        runId,
        agent,
        name: sweepRunName(run),
        status,
        excused,
        answer: answers[position] ?? null,
        brier,
        vsCrowd,
      };
    }),
  };
}

function pricesOf(
  store: Store,
  { conditionId, listed }: FoundMarket,
  swept: Swept | null,
  round: Round | null,
  nowMs: number,
): StoryPrices[] {
  const asListed = (moment: PriceMoment, { outcomes, prices }: Market, atMs: number): StoryPrices => {
    return { moment, atMs, outcomes, prices };
  };
  const asSeen = (moment: PriceMoment, { outcomes }: Market, { pricesMicros, seenAtMs }: SeenPrices): StoryPrices => {
    return { moment, atMs: seenAtMs, outcomes, prices: pricesMicros.map(fromMicros) };
  };
  const followed = round?.market ?? swept?.market;
  const { closing, listed: polled } = store.prices.of(conditionId);
  // The poll's price comes first, so that this agrees with what the bets are said to be worth.
  const latest = followed && polled ? asSeen("latest", followed, polled) : listed && asListed("latest", listed, nowMs);
  const atEnd = swept?.pricesAtEndMicros && {
    pricesMicros: swept.pricesAtEndMicros,
    seenAtMs: swept.sweep.endedAtMs ?? swept.sweep.startedAtMs,
  };
  return [
    swept && asListed("sweep", swept.market, swept.sweep.startedAtMs),
    swept && atEnd && asSeen("sweep-end", swept.market, atEnd),
    round && asListed("round", round.market, round.startedAtMs),
    followed && closing && asSeen("close", followed, closing),
    isSettled(store.markets.state(conditionId)) ? null : latest,
  ]
    .flatMap((prices) => prices ?? [])
    .sort((a, b) => a.atMs - b.atMs);
}
