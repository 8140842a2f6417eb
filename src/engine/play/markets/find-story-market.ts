// Which market the operator means: one of the record, of any age, or one that the venue lists.

import { setImmediate } from "node:timers/promises";
import { isSettled, type Market } from "../../../contract/market.js";
import { secondMs } from "../../../contract/units.js";
import { looksLikeMarketId, nearestMarketId, notFound, withQuestion } from "../../../text/nearest.js";
import { shown } from "../../../text/shown.js";
import { systemClock } from "../../base/clock.js";
import type { NameSource } from "../../store/market-stories.js";
import type { Store } from "../../store/store.js";
import { answerWithin } from "./answer-within.js";
import { sharedIdRefusal } from "./candidates.js";

export interface FoundMarket {
  conditionId: string;
  listed: Market | null;
  /** All that the venue lists, if it was asked and answered. */
  allListed: Market[];
  venueUnreachable: boolean;
}

/** In real time, since a person is waiting. The record can answer alone for a market that it has. */
const venuePatienceMs = { recorded: 3 * secondMs, unrecorded: 60 * secondMs };
const namesPerTurn = 500;

export async function findStoryMarket(
  store: Store,
  scan: (signal: AbortSignal) => Promise<Market[]>,
  name: string,
): Promise<FoundMarket> {
  const state = store.markets.state(name);
  if (isSettled(state)) return { conditionId: name, listed: null, allListed: [], venueUnreachable: false };
  const isConditionId = state !== null || store.marketStories.wasEverVetoed(name);
  const recorded = isConditionId ? [name] : store.marketStories.withShortId(name);
  const listing = await answerWithin(
    systemClock,
    venuePatienceMs[recorded.length > 0 ? "recorded" : "unrecorded"],
    scan,
  );
  const markets = listing ?? [];
  const listedAs = (conditionId: string): Market | null =>
    markets.find((each) => each.conditionId === conditionId) ?? null;
  const namesakes = markets.filter(({ id }) => id === name).map(({ conditionId }) => conditionId);
  const named = isConditionId || listedAs(name) ? [name] : [...new Set([...namesakes, ...recorded])];

  const [conditionId] = named;
  if (conditionId === undefined) {
    const venue = listing ? "and the venue lists none" : "and the venue did not give its list";
    const problem = `The record has no market ${shown(name)}, ${venue}.`;
    throw notFound(
      problem,
      await nearestName(store, markets, name),
      "`pitboss search WORDS` finds one by its question.",
    );
  }
  if (named.length > 1) {
    const questionOf = (id: string): string => (listedAs(id) ?? store.marketStories.listing(id))?.question ?? "vetoed";
    throw sharedIdRefusal(
      name,
      named.map((id) => ({ conditionId: id, question: questionOf(id) })),
    );
  }
  return { conditionId, listed: listedAs(conditionId), allListed: markets, venueUnreachable: listing === null };
}

/** With its question. A long record has 100,000 names, so they are compared over many turns of the event loop. */
export async function nearestName(store: Store, listed: Market[], typed: string): Promise<string | undefined> {
  if (!looksLikeMarketId(typed)) return undefined;
  const isConditionId = /^0x/i.test(typed);
  const sources: NameSource[] = isConditionId ? ["condition", "vetoedCondition"] : ["round", "sweep", "veto"];
  let nearest = nearestMarketId(
    typed,
    listed.map(({ id, conditionId }) => (isConditionId ? conditionId : id)),
  );
  for (const source of sources) {
    for (let after: string | undefined = ""; after !== undefined; ) {
      await setImmediate();
      const names = store.marketStories.namesAfter(source, after, namesPerTurn);
      nearest = nearestMarketId(typed, nearest === undefined ? names : [nearest, ...names]);
      after = names[namesPerTurn - 1];
    }
  }
  if (nearest === undefined) return undefined;
  const [recorded = nearest] = store.marketStories.withShortId(nearest);
  const market =
    listed.find(({ id, conditionId }) => id === nearest || conditionId === nearest) ??
    store.marketStories.listing(recorded);
  return withQuestion(nearest, market?.question);
}
