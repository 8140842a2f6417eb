import { messageOf } from "../../contract/failure.js";
import type { Reports } from "../../contract/operations.js";

type Report = Exclude<keyof Reports, "exportSite">;
type Result<Name extends Report> = Awaited<ReturnType<Reports[Name]>>;

/** The last good answer stays beside the error of a later attempt. */
export interface QueryResult<Value> {
  value: Value | null;
  error: string | null;
  receivedAtMs: number;
}

interface Query extends QueryResult<unknown> {
  asked: string | null;
  stale: boolean;
  asking: boolean;
  notBeforeMs: number;
}

/** The least time between two requests for one report. Markets come from the venue, and standings are much work. */
const minIntervalMs: Partial<Record<Report, number>> = {
  status: 200,
  markets: 10_000,
  standings: 3000,
  transcript: 10_000,
};
const defaultMinIntervalMs = 700;
const retryMs = 3000;
const maxQueries = 12;

/** Reports as the views read them. Only what a view reads is asked for, and again only once something changed. */
export class Queries {
  private readonly queries = new Map<string, Query>();

  constructor(
    private readonly reports: Reports,
    private readonly onResult: () => void,
  ) {}

  read<Name extends Report>(name: Name, ...request: Parameters<Reports[Name]>): QueryResult<Result<Name>> {
    // A list that grows keeps its rows on screen while the longer one is fetched.
    const key = JSON.stringify([name, request], (field, value) => (field === "limit" ? undefined : value));
    const asked = JSON.stringify(request);
    const query = this.queries.get(key) ?? newQuery();
    this.keep(key, query);
    if (!query.asking && (query.asked !== asked || (query.stale && performance.now() >= query.notBeforeMs))) {
      query.asked = asked;
      const report = this.reports[name] as (...request: unknown[]) => Promise<unknown>;
      void this.ask(query, () => report.apply(this.reports, request), minIntervalMs[name] ?? defaultMinIntervalMs);
    }
    return query as QueryResult<Result<Name>>;
  }

  /** `urgent` is for the operator's own doing, whose effect should show at once. */
  invalidate(urgent: boolean): void {
    for (const query of this.queries.values()) {
      query.stale = true;
      if (urgent) query.notBeforeMs = 0;
    }
  }

  /** For a report whose old answer must not be shown, even for a moment. */
  forget(name: Report): void {
    for (const key of this.queries.keys()) {
      if (key.startsWith(`["${name}"`)) this.queries.delete(key);
    }
  }

  private keep(key: string, query: Query): void {
    this.queries.delete(key);
    this.queries.set(key, query);
    const [leastRecent = key] = this.queries.keys();
    if (this.queries.size > maxQueries) this.queries.delete(leastRecent);
  }

  private async ask(query: Query, request: () => Promise<unknown>, intervalMs: number): Promise<void> {
    Object.assign(query, { asking: true, stale: false, notBeforeMs: performance.now() + intervalMs });
    try {
      query.value = await request();
      query.error = null;
      query.receivedAtMs = performance.now();
    } catch (error) {
      query.error = messageOf(error);
      query.stale = true;
      query.notBeforeMs = performance.now() + Math.max(retryMs, intervalMs);
    }
    query.asking = false;
    this.onResult();
  }
}

function newQuery(): Query {
  return { value: null, error: null, receivedAtMs: 0, asked: null, stale: true, asking: false, notBeforeMs: 0 };
}
