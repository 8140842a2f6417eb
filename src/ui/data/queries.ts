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

/** A report that a frame has read. */
interface Demand {
  name: Report;
  request: unknown[];
  cacheKey: string | null;
}

class Query implements QueryResult<unknown> {
  value: unknown = null;
  error: string | null = null;
  receivedAtMs = 0;
  lastRequest: string | null = null;
  stale = true;
  inFlight = false;
  notBeforeMs = 0;
  tookMs = 0;
  /** The cache key for which the value was last up to date. */
  cacheKey: string | null = null;
}

/** The least time between two requests for one report. Costly reports wait longer. */
const minIntervalMs: Partial<Record<Report, number>> = {
  status: 200,
  markets: 10_000,
  market: 2000,
  previewSweep: 10_000,
  standings: 3000,
  profile: 10_000,
  // A preview polls the venue.
  previewVoid: 3000,
  previewSweepVoid: 3000,
  transcript: 10_000,
  cost: 10_000,
};
const defaultMinIntervalMs = 700;
const retryMs = 3000;
/** How long `readCached` shows a report which a change may have outdated. */
const cachedAgeMs = 15 * minuteMs;
/** A slow report is kept longer still, so that cached reads take at most this share of a core. */
const cachedCoreShare = 0.01;
const maxQueries = 12;

/** A cache of reports. Reading one sends nothing: `fetchDemanded` then requests only those that were read. */
export class Queries {
  private readonly queries = new Map<string, Query>();
  private readonly demands = new Map<string, Demand>();

  constructor(
    private readonly reports: Reports,
    private readonly onResult: () => void,
  ) {}

  read<Name extends Report>(name: Name, ...request: Parameters<Reports[Name]>): QueryResult<Result<Name>> {
    return this.readCached(null, name, ...request);
  }

  /** Reads a costly report for a view that stays open all day. It is kept until `cacheKey` changes or it is old. */
  readCached<Name extends Report>(
    cacheKey: string | null,
    name: Name,
    ...request: Parameters<Reports[Name]>
  ): QueryResult<Result<Name>> {
    const key = keyOf(name, request);
    this.demands.set(key, { name, request, cacheKey });
    return (this.queries.get(key) ?? new Query()) as QueryResult<Result<Name>>;
  }

  /** Requests each report that was read since the last call, if it is missing or stale. */
  fetchDemanded(): void {
    for (const [key, demand] of this.demands) {
      const query = this.queries.get(key) ?? new Query();
      // A Map keeps the order of insertion, so this makes the query the last to be evicted.
      this.queries.delete(key);
      this.queries.set(key, query);
      if (query.inFlight || isStillCached(query, demand)) continue;
      const isDue = query.stale && performance.now() >= query.notBeforeMs;
      if (isDue || query.lastRequest !== JSON.stringify(demand.request)) void this.fetch(query, demand);
      if (!query.stale) query.cacheKey = demand.cacheKey ?? query.cacheKey;
    }
    this.demands.clear();
    for (const key of [...this.queries.keys()].slice(0, -maxQueries)) this.queries.delete(key);
  }

  /** Marks every report stale. `urgent` skips the wait between requests, so that an action's effect shows at once. */
  invalidate(urgent: boolean): void {
    for (const query of this.queries.values()) {
      query.stale = true;
      if (urgent) query.notBeforeMs = 0;
    }
  }

  /** Drops reports whose old values must not be shown, even for a moment. */
  forget(...names: Report[]): void {
    for (const key of this.queries.keys()) {
      if (names.some((name) => key.startsWith(`["${name}"`))) this.queries.delete(key);
    }
  }

  private async fetch(query: Query, { name, request }: Demand): Promise<void> {
    const intervalMs = minIntervalMs[name] ?? defaultMinIntervalMs;
    const startMs = performance.now();
    Object.assign(query, { inFlight: true, stale: false, notBeforeMs: startMs + intervalMs });
    query.lastRequest = JSON.stringify(request);
    try {
      query.value = await Reflect.apply(this.reports[name], this.reports, request);
      query.error = null;
      query.receivedAtMs = performance.now();
      query.tookMs = query.receivedAtMs - startMs;
      if (isPartial(query.value)) Object.assign(query, { stale: true, cacheKey: null });
    } catch (error) {
      query.error = messageOf(error);
      query.stale = true;
      query.notBeforeMs = performance.now() + Math.max(retryMs, intervalMs);
    }
    query.inFlight = false;
    this.onResult();
  }
}

/** An index that is catching up announces no change, so its answer is asked for again until it is whole. */
function isPartial(value: unknown): boolean {
  return typeof value === "object" && value !== null && "indexing" in value && value.indexing !== null;
}

function isStillCached(query: Query, { cacheKey }: Demand): boolean {
  const isOld = performance.now() >= query.receivedAtMs + Math.max(cachedAgeMs, query.tookMs / cachedCoreShare);
  const isUrgent = query.notBeforeMs === 0;
  return cacheKey !== null && cacheKey === query.cacheKey && query.error === null && !isOld && !isUrgent;
}

/** The key leaves out `limit`, so that a list keeps its rows on screen while a longer one is fetched. */
function keyOf(name: Report, request: unknown[]): string {
  return JSON.stringify([name, request], (field, value) => (field === "limit" ? undefined : value));
}
