// Keeps the search index in step with the store, a slice of work at a time.

import type { IndexProgress } from "../../../contract/search.js";
import { dateOf } from "../../../contract/units.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import { sourcesOf } from "../../../record/transcripts/sources.js";
import { tokensOf } from "../../../text/words.js";
import { type SearchIndex, withSearchIndex } from "../../store/search-index.js";
import type { ListedPlay, ListedRun } from "../../store/searchable.js";
import type { Store } from "../../store/store.js";

const leastCpuShare = 0.25;

export interface IndexRequest {
  cacheDir: string | null;
  /** How long to work on the index before answering from what it has. */
  buildMs: number;
  limit: number;
  agent?: string;
  since?: string;
}

/** A key changes whenever the text behind it may have, so the index never updates an entry. */
type Keyed<Listed> = Listed & { key: string };

export interface Play extends Keyed<ListedPlay> {
  roundId: number | null;
  date: string;
  runs: Keyed<ListedRun>[];
}

export interface IndexedRecord {
  index: SearchIndex;
  /** Newest first: the plays that were asked about, with those of their runs that were asked about and are indexed. */
  plays: Play[];
  /** Runs that were asked about, and are left out until they end. */
  running: ListedRun[];
  indexing: IndexProgress | null;
}

export function withIndexedRecord<Answer>(
  store: Store,
  { cacheDir, buildMs, agent, since = "" }: IndexRequest,
  answer: (record: IndexedRecord) => Answer,
): Answer {
  return withSearchIndex(cacheDir, store.ledger, (index) => {
    const all = playsOf(store);
    catchUp(index, store, all, cacheDir === null ? Number.POSITIVE_INFINITY : buildMs);
    return index.read(() => {
      const held = index.keys();
      const isHeld = ({ key }: { key: string }): boolean => held.has(key);
      const ended = all.flatMap(endedRunsOf);
      const runsDone = ended.filter(isHeld).length;
      const asked = all
        .filter(({ date }) => date >= since)
        .map((play) => ({ ...play, runs: play.runs.filter((run) => agent === undefined || run.agent === agent) }));
      return answer({
        index,
        plays: asked.filter(isHeld).map((play) => ({ ...play, runs: endedRunsOf(play).filter(isHeld) })),
        running: asked.flatMap(({ runs }) => runs.filter(({ hasEnded }) => !hasEnded)),
        indexing: runsDone === ended.length && all.every(isHeld) ? null : { runsDone, runsTotal: ended.length },
      });
    });
  });
}

function endedRunsOf({ runs }: Play): Play["runs"] {
  return runs.filter(({ hasEnded }) => hasEnded);
}

function playsOf(store: Store): Play[] {
  const [plays, runs] = store.read(() => [store.searchable.plays(), store.searchable.runs()] as const);
  const runsOfPlay = groupBy(runs, ({ play }) => String(play));
  return plays.map((listed) => {
    const { play, startedAtMs } = listed;
    const own = runsOfPlay.get(String(play)) ?? [];
    // A sweep that is discarded and played again has the same date, but new runs.
    const key = `${play} ${own[0]?.runId}`;
    return {
      ...listed,
      key,
      ...(typeof play === "number" ? { roundId: play, date: dateOf(startedAtMs) } : { roundId: null, date: play }),
      runs: own.map((run) => ({
        ...run,
        key: `run ${run.runId} ${run.lastPartId} ${run.hasBet}`,
      })),
    };
  });
}

/** Newest first, so that a partial answer is the start of the whole one. Each call adds something, however short its time. */
function catchUp(index: SearchIndex, store: Store, plays: Play[], buildMs: number): void {
  const wanted = plays.flatMap((play) => [play, ...endedRunsOf(play)]);
  const wantedKeys = new Set(wanted.map(({ key }) => key));
  const known = index.keys();
  if (known.size === wanted.length && wanted.every(({ key }) => known.has(key))) return;
  index.change(() => {
    const isTimeUp = timerOf(buildMs);
    // Another process may have had its turn meanwhile.
    const held = index.keys();
    for (const key of held) if (!wantedKeys.has(key)) index.remove(key);
    for (const entry of wanted.filter(({ key }) => !held.has(key))) {
      if ("runId" in entry) addRun(index, store, entry);
      else index.add(entry.key, tokensOf(store.searchable.marketsOf(entry.play).map(({ question }) => question)), []);
      if (isTimeUp()) return;
    }
  });
}

/** On a busy machine it runs on until it has had some CPU, or starting the process would be nearly all of the work. */
function timerOf(spanMs: number): () => boolean {
  const [untilMs, cpuBefore] = [performance.now() + spanMs, process.cpuUsage()];
  return () => performance.now() >= untilMs && process.cpuUsage(cpuBefore).user / 1000 >= spanMs * leastCpuShare;
}

/** The prompt is left out: it repeats the questions, which would then be found once for each run. */
function addRun(index: SearchIndex, { searchable }: Store, { key, runId }: Keyed<ListedRun>): void {
  const events = [...searchable.events(runId)];
  index.add(key, tokensOf([...searchable.betTexts(runId), ...events.map(({ text }) => text)]), sourcesOf(events));
}
