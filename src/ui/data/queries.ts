import { messageOf } from "../../contract/failure.js";
import type { Reports } from "../../contract/operations.js";
import { minuteMs } from "../../contract/units.js";

type Report = Exclude<keyof Reports, "exportSite">;
type Result<Name extends Report> = Awaited<ReturnType<Reports[Name]>>;

/** The last value that arrived, and the error of a later request if that failed. */
export interface QueryResult<Value> {
  value: Value | null;
  error: string | null;
  receivedAtMs: number;
}

interface Query extends QueryResult<unknown> {
  lastRequest: string | null;
  stale: boolean;
  inFlight: boolean;
  notBeforeMs: number;
  tookMs: number;
  /** The cache key with which the report was last requested. */
  cacheKey: string | null;
}

/** The least time between two requests for one report. Costly reports wait longer. */
const minIntervalMs: Partial<Record<Report, number>> = {
  status: 200,
  markets: 10_000,
  standings: 3000,
  profile: 10_000,
  // A preview polls the venue.
  previewVoid: 3000,
  previewSweepVoid: 3000,
  transcript: 10_000,
};
const defaultMinIntervalMs = 700;
const retryMs = 3000;
/** How long `readCached` shows a report which a change may have outdated. */
const cachedAgeMs = 15 * minuteMs;
/** A slow report is kept longer still, so that cached reads take at most this share of a core. */
const cachedCoreShare = 0.01;
const maxQueries = 12;

/** A cache of reports. Reading one requests it if it is missing or stale, so only what is on screen is fetched. */
export class Queries {
  private readonly queries = new Map<string, Query>();

  constructor(
    private readonly reports: Reports,
    private readonly onResult: () => void,
  ) {}

  read<Name extends Report>(name: Name, ...request: Parameters<Reports[Name]>): QueryResult<Result<Name>> {
    const key = keyOf(name, request);
    const lastRequest = JSON.stringify(request);
    const query = this.queries.get(key) ?? newQuery();
    this.markRecentlyUsed(key, query);
    if (
      !query.inFlight &&
      (query.lastRequest !== lastRequest || (query.stale && performance.now() >= query.notBeforeMs))
    ) {
      query.lastRequest = lastRequest;
      const report = this.reports[name] as (...request: unknown[]) => Promise<unknown>;
      void this.fetch(query, () => report.apply(this.reports, request), minIntervalMs[name] ?? defaultMinIntervalMs);
    }
    return query as QueryResult<Result<Name>>;
  }

  /** Reads a costly report for a view that stays open all day. A change counts only once `cacheKey` differs, or the value is old. */
  readCached<Name extends Report>(
    cacheKey: string,
    name: Name,
    ...request: Parameters<Reports[Name]>
  ): QueryResult<Result<Name>> {
    const key = keyOf(name, request);
    const query = this.queries.get(key) ?? newQuery();
    this.markRecentlyUsed(key, query);
    const isOld = performance.now() >= query.receivedAtMs + Math.max(cachedAgeMs, query.tookMs / cachedCoreShare);
    const isDue = query.cacheKey !== cacheKey || isOld || query.error !== null || query.notBeforeMs === 0;
    if (isDue && !query.inFlight) {
      this.read(name, ...request);
      if (query.inFlight || !query.stale) query.cacheKey = cacheKey;
    }
    return query as QueryResult<Result<Name>>;
  }

  /** Marks every report stale. `urgent` skips the wait between requests, so that an action's effect shows at once. */
  invalidate(urgent: boolean): void {
    for (const query of this.queries.values()) {
      query.stale = true;
      if (urgent) query.notBeforeMs = 0;
    }
  }

  /** Drops a report whose old value must not be shown, even for a moment. */
  forget(name: Report): void {
    for (const key of this.queries.keys()) {
      if (key.startsWith(`["${name}"`)) this.queries.delete(key);
    }
  }

  private markRecentlyUsed(key: string, query: Query): void {
    this.queries.delete(key);
    this.queries.set(key, query);
    const [leastRecent = key] = this.queries.keys();
    if (this.queries.size > maxQueries) this.queries.delete(leastRecent);
  }

  private async fetch(query: Query, request: () => Promise<unknown>, intervalMs: number): Promise<void> {
    const startMs = performance.now();
    Object.assign(query, { inFlight: true, stale: false, notBeforeMs: startMs + intervalMs });
    try {
      query.value = await request();
      query.error = null;
      query.receivedAtMs = performance.now();
      query.tookMs = query.receivedAtMs - startMs;
    } catch (error) {
      query.error = messageOf(error);
      query.stale = true;
      query.notBeforeMs = performance.now() + Math.max(retryMs, intervalMs);
    }
    query.inFlight = false;
    this.onResult();
  }
}

/** It leaves out `limit`, so that a list keeps its rows on screen while a longer one is fetched. */
function keyOf(name: Report, request: unknown[]): string {
  return JSON.stringify([name, request], (field, value) => (field === "limit" ? undefined : value));
}

function newQuery(): Query {
  return {
    value: null,
    error: null,
    receivedAtMs: 0,
    lastRequest: null,
    stale: true,
    inFlight: false,
    notBeforeMs: 0,
    tookMs: 0,
    cacheKey: null,
  };
}
