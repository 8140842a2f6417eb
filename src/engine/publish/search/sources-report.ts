import type { SourcesReport, SourceUse, WatchedUses } from "../../../contract/sources.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import { isWatched } from "../../../record/transcripts/sources.js";
import { nearest } from "../../../text/nearest.js";
import { compareText } from "../../../text/order.js";
import { cutText } from "../../../text/trim.js";
import type { Store } from "../../store/store.js";
import { type IndexRequest, withIndexedRecord } from "./indexed-record.js";

export interface SourcesRequest extends IndexRequest {
  runId?: number;
  /** In lower case: a host, whose subdomains count too, or with no dot a part of any host's name. */
  host?: string;
  watched: string[];
  /** The one of `watched` that is `[publish].site`. */
  ownSite?: string | null;
}

type Use = SourcesReport["uses"][number];

/** An agent chooses how long its queries are, and the engine has to pass them on. */
const maxTextChars = 1000;
/** A long build is asked about many times, and would otherwise spend most of its time on partial answers. */
const maxRunsWhileIndexing = 200;

/** Uses are flagged here and not in the index, so that a new entry of the watch list covers old runs. */
export function sourcesReportOf(store: Store, request: SourcesRequest): SourcesReport {
  const { runId, host, watched, limit } = request;
  const isAsked = (run: { runId: number }): boolean => runId === undefined || run.runId === runId;
  const isFlagged = flagging(watched);
  return withIndexedRecord(store, request, ({ index, plays, running, indexing }) => {
    const indexed = plays.flatMap(({ roundId, date, runs: all }) =>
      all.filter(isAsked).map(({ key, runId, agent }) => ({ key, runId, agent, roundId, date })),
    );
    const runs = indexing ? indexed.slice(0, maxRunsWhileIndexing) : indexed;
    const everyUse = runs.flatMap(({ key, runId, agent, roundId, date }) =>
      index
        .usesOf(key)
        .reverse()
        .map((use): Use => ({ runId, agent, roundId, date, ...use, flagged: isFlagged(use) })),
    );
    const uses = everyUse.filter((use) => host === undefined || isAt(use, host));
    const [hosts, searches] = [hostsOf(uses), searchesIn(uses)];
    const listed = uses.filter(({ flagged }) => flagged || host !== undefined || runId !== undefined);
    const isHostUnused = host !== undefined && uses.length === 0;
    return {
      hosts: hosts.slice(0, limit),
      searches: searches.slice(0, limit).map(({ runId, agent, roundId, date, text, eventIndex }) => {
        return { runId, agent, roundId, date, query: cutText(text, maxTextChars), eventIndex };
      }),
      uses: listed.slice(0, limit).map(withTextCut),
      agents: agentsOf(runs, uses),
      totals: { hosts: hosts.length, searches: searches.length, uses: listed.length },
      running: running.filter(isAsked).length,
      nearestHost:
        (isHostUnused ? nearest(host, [...new Set(everyUse.flatMap((use) => use.host ?? []))]) : null) ?? null,
      watched,
      watchedUses: watchedUsesOf(uses, request),
      indexing,
    };
  });
}

function withTextCut(use: Use): Use {
  return { ...use, text: cutText(use.text, maxTextChars) };
}

function watchedUsesOf(uses: Use[], { watched, ownSite }: SourcesRequest): WatchedUses[] {
  const flaggedUses = uses.filter(({ flagged }) => flagged);
  return watched.map((address) => {
    const own = flaggedUses.filter(flagging([address]));
    const agents = [...groupBy(own, ({ agent }) => agent)]
      .map(([agent, { length }]) => ({ agent, count: length }))
      .sort((a, b) => compareText(a.agent, b.agent));
    return { address, isOwnSite: address === ownSite, agents, newest: own[0] ? withTextCut(own[0]) : null };
  });
}

function isAt({ host }: SourceUse, asked: string): boolean {
  return host !== null && (asked.includes(".") ? `.${host}`.endsWith(`.${asked}`) : host.includes(asked));
}

/** Agents go back to the same addresses, so each is judged once. */
function flagging(watched: string[]): (use: SourceUse) => boolean {
  const verdicts = new Map<string, boolean>();
  return (use) => {
    const key = `${use.host} ${use.text}`;
    const verdict = verdicts.get(key) ?? isWatched(use, watched);
    verdicts.set(key, verdict);
    return verdict;
  };
}

/** A search that names several hosts has a use for each, and is still one search. */
function searchesIn(uses: Use[]): Use[] {
  return uses.filter(({ kind, runId, eventIndex }, place) => {
    const before = uses[place - 1];
    return kind === "search" && (before?.runId !== runId || before.eventIndex !== eventIndex);
  });
}

function hostsOf(uses: Use[]): SourcesReport["hosts"] {
  const addressed = uses.filter(({ host }) => host !== null);
  return [...groupBy(addressed, ({ host }) => host ?? "")]
    .map(([host, own]) => ({
      host,
      count: own.length,
      agents: [...new Set(own.map(({ agent }) => agent))].sort(compareText),
      flagged: own.some(({ flagged }) => flagged),
    }))
    .sort((a, b) => Number(b.flagged) - Number(a.flagged) || b.count - a.count || compareText(a.host, b.host));
}

function agentsOf(runs: { agent: string }[], uses: Use[]): SourcesReport["agents"] {
  const usesOfAgent = groupBy(uses, ({ agent }) => agent);
  return [...groupBy(runs, ({ agent }) => agent)]
    .map(([agent, { length }]) => {
      const own = usesOfAgent.get(agent) ?? [];
      return {
        agent,
        runs: length,
        searches: searchesIn(own).length,
        addresses: own.filter(({ host }) => host !== null).length,
        flagged: own.filter(({ flagged }) => flagged).length,
      };
    })
    .sort((a, b) => compareText(a.agent, b.agent));
}
