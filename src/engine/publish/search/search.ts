import type { SearchAnswer, SearchHit } from "../../../contract/search.js";
import { cleanLine } from "../../../text/clean.js";
import { cutText } from "../../../text/trim.js";
import { tokensOf, wordsOf } from "../../../text/words.js";
import type { Store } from "../../store/store.js";
import { type IndexRequest, type Play, withIndexedRecord } from "./indexed-record.js";
import { matchIn } from "./match.js";

export interface SearchRequest extends IndexRequest {
  text: string;
}

const maxQuestionChars = 200;

/** The index only names candidates. Every hit is then found in the store's own text, so none is stale or false. */
export function searchRecord(store: Store, request: SearchRequest): SearchAnswer {
  const words = wordsOf(request.text);
  const withMarkets = request.agent === undefined;
  return withIndexedRecord(store, request, ({ index, plays, running, indexing }) => {
    const candidates = words.length > 0 ? index.keysWith(tokensOf(words)) : new Set<string>();
    const named = withMarkets ? marketsWithId(store, plays, request.text.trim().replace(/^#/, "")) : [];
    const hits = named.slice(0, request.limit);
    for (const hit of hitsIn(store, plays, { words, candidates, withMarkets })) {
      if (hits.length >= request.limit) break;
      if (hit.kind === "market" && named.some(({ conditionId }) => conditionId === hit.conditionId)) continue;
      if (hits.push(hit) >= request.limit) break;
    }
    const covered = plays.filter(({ runs }) => withMarkets || runs.length > 0);
    const runs = covered.flatMap((play) => play.runs);
    const [firstDate = null, lastDate = null] = [covered.at(-1)?.date, covered[0]?.date];
    const scope = {
      markets: withMarkets && firstDate !== null ? store.searchable.countMarkets(firstDate) : 0,
      bets: runs.filter(({ hasBet }) => hasBet).length,
      transcripts: runs.length,
      running: running.length,
      firstDate,
      lastDate,
    };
    return { hits, scope, indexing };
  });
}

/** The played markets with that short id, each in its newest play. */
function marketsWithId({ marketStories, rounds, searchable }: Store, plays: Play[], id: string): SearchHit[] {
  return marketStories.withShortId(id).flatMap((conditionId): SearchHit[] => {
    const own = [rounds.onMarket(conditionId)?.id, marketStories.sweepOf(conditionId)?.date];
    const found = plays.find(({ play }) => own.includes(play));
    const market = found && searchable.marketsOf(found.play).find((each) => each.conditionId === conditionId);
    if (!found || !market) return [];
    const { roundId, date } = found;
    const place = { marketId: market.id, conditionId, runId: null, agent: null, roundId, date, eventIndex: null };
    const excerpt = cutText(cleanLine(market.question), maxQuestionChars);
    return [{ kind: "market", ...place, excerpt, isVoid: Boolean(found.isVoid || market.isVoid) }];
  });
}

interface Query {
  words: string[];
  candidates: Set<string>;
  withMarkets: boolean;
}

function* hitsIn(
  { searchable }: Store,
  plays: Play[],
  { words, candidates, withMarkets }: Query,
): Generator<SearchHit> {
  // A market that was both swept and bet on is one hit.
  const foundMarkets = new Set<string>();
  for (const { key, play, roundId, date, isVoid, runs } of plays) {
    const candidateRuns = runs.filter((run) => candidates.has(run.key));
    if (candidateRuns.length === 0 && !candidates.has(key)) continue;
    const markets = searchable.marketsOf(play);
    const own = roundId === null ? undefined : markets[0];
    const place = {
      marketId: own?.id ?? null,
      conditionId: own?.conditionId ?? null,
      runId: null,
      agent: null,
      roundId,
      date,
      eventIndex: null,
      isVoid: Boolean(isVoid),
    };
    for (const { id: marketId, conditionId, ...market } of withMarkets && candidates.has(key) ? markets : []) {
      const match = foundMarkets.has(conditionId) ? null : matchIn([{ text: market.question }], words);
      if (!match) continue;
      foundMarkets.add(conditionId);
      const { excerpt } = match;
      yield { kind: "market", ...place, marketId, conditionId, excerpt, isVoid: Boolean(isVoid || market.isVoid) };
    }
    for (const { runId, agent } of candidateRuns) {
      const inBet = matchIn(
        searchable.betTexts(runId).map((text) => ({ text })),
        words,
      );
      if (inBet) yield { kind: "bet", ...place, runId, agent, excerpt: inBet.excerpt };
      const match = matchIn(searchable.events(runId), words);
      if (match)
        yield { kind: "transcript", ...place, runId, agent, excerpt: match.excerpt, eventIndex: match.position };
    }
  }
}
