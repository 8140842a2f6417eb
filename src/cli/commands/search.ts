import { Refusal } from "../../contract/failure.js";
import type { Reports } from "../../contract/operations.js";
import type { IndexProgress } from "../../contract/search.js";
import type { SourcesReport, WatchedUses } from "../../contract/sources.js";
import { withReports } from "../../engine/host/home-reports.js";
import { note } from "../../engine/host/process/stderr.js";
import { formatGrouped } from "../../text/format.js";
import { indexingWords, noHitWords, scopeWords } from "../../text/search.js";
import type { Context } from "../context.js";
import { describeHits } from "../describe/search.js";
import { describeSources } from "../describe/sources.js";
import { jsonRows, report } from "../output.js";

const hitRows = 20;
const sourceRows = 50;
/** Of searches and flagged uses in the overview, so that they do not push its hosts off the screen. */
const overviewRows = 5;
/** As the socket allows. */
const maxTypedChars = 10_000;

interface Filter {
  agent?: string;
  since?: string;
  limit?: number;
}

export async function search(context: Context, typed: string[], options: Filter): Promise<void> {
  const { agent, since, limit = context.json ? jsonRows : hitRows } = options;
  const text = typed.join(" ");
  if (text.length > maxTypedChars) throw new Refusal(`Search for at most ${formatGrouped(maxTypedChars)} characters.`);
  const { hits, scope } = await whenIndexed(context, limit + 1, (reports, limit) =>
    reports.search({ text, agent, since, limit }),
  );
  report(context, hits.slice(0, limit), (shown) => describeHits(shown, scope, text));
  if (context.json && hits.length === 0) note(`${noHitWords(text)} ${scopeWords(scope)}`);
  if (hits.length > limit) note(`There are more than these ${limit}. Raise --limit to see them.`);
}

export async function sources(context: Context, options: Filter & { run?: number; host?: string }): Promise<void> {
  const { agent, since, run: runId, host, limit = context.json ? jsonRows : sourceRows } = options;
  const { indexing, ...found } = await whenIndexed(context, limit, (reports, limit) =>
    reports.sources({ agent, since, runId, host, limit }),
  );
  const hasEveryUse = runId !== undefined || host !== undefined;
  const rows = options.limit ?? (hasEveryUse ? limit : overviewRows);
  const latest = found.uses.slice(0, rows);
  const uses = hasEveryUse || options.limit !== undefined ? latest : withNewestOfEach(latest, found.watchedUses);
  const shown = { ...found, indexing, searches: found.searches.slice(0, rows), uses };
  report(context, found, () => describeSources(shown, { host, hasEveryUse }));
  if (context.json && Math.max(...Object.values(found.totals)) > limit) {
    note(`A list has more than these ${limit}. Raise --limit to see them.`);
  }
}

/** So that an address that is used every day hides no other. */
function withNewestOfEach(latest: SourcesReport["uses"], watchedUses: WatchedUses[]): SourcesReport["uses"] {
  const newest = watchedUses
    .flatMap((uses) => uses.newest ?? [])
    .sort((a, b) => b.runId - a.runId || b.eventIndex - a.eventIndex);
  const byPlace = [...latest, ...newest].map(
    (use) => [`${use.runId} ${use.eventIndex} ${use.host} ${use.text}`, use] as const,
  );
  return [...new Map(byPlace).values()];
}

/** Each answer takes the index further. Those in between are not shown, so they are asked for one row. */
function whenIndexed<Answer extends { indexing: IndexProgress | null }>(
  context: Context,
  limit: number,
  ask: (reports: Reports, limit: number) => Promise<Answer>,
): Promise<Answer> {
  return withReports(context, async (reports) => {
    let said = "";
    for (let rows = limit; ; ) {
      const answer = await ask(reports, rows);
      if (answer.indexing === null && rows === limit) return answer;
      rows = answer.indexing ? 1 : limit;
      const words = answer.indexing ? indexingWords(answer.indexing) : said;
      // While another process builds, an answer can come with no progress.
      if (words !== said) note(words);
      said = words;
    }
  });
}
