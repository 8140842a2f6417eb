import { Refusal } from "../../contract/failure.js";
import type { Reports } from "../../contract/operations.js";
import type { Round } from "../../contract/records.js";
import type { Slice, Standings } from "../../contract/standings.js";
import { pairOf, unplayedPair } from "../../contract/standings.js";
import { withReports } from "../../engine/host/home-reports.js";
import { note } from "../../engine/host/process/stderr.js";
import { contestantNamed } from "../../text/nearest.js";
import type { Context } from "../context.js";
import { describeAudit, describeIncidents } from "../describe/incidents.js";
import { paragraphs } from "../describe/layout.js";
import { describeMarkets } from "../describe/markets.js";
import { describePair } from "../describe/pairs.js";
import { describePositions } from "../describe/positions.js";
import { describePendingRounds, describeRound, describeRounds } from "../describe/rounds.js";
import { describeRules } from "../describe/rules.js";
import { describeStandings } from "../describe/standings.js";
import { describeDuels, describeSweep, describeSweeps } from "../describe/sweeps.js";
import { jsonRows, report } from "../output.js";

const tableRows = 50;

interface ListOptions {
  limit?: number;
}

export function standings(context: Context, { season, since, category, preSeason }: Slice): Promise<void> {
  return show(context, (reports) => reports.standings({ season, since, category, preSeason }), describeStandings);
}

export async function compare(context: Context, a: string, b: string): Promise<void> {
  const all = await withReports(context, (reports) => reports.standings());
  const [first, second] = [keyOf(all, a), keyOf(all, b)];
  if (first === second) throw new Refusal("Name two different contestants.");
  report(context, pairOf(all.pairs, first, second) ?? unplayedPair(first, second), (pair) => describePair(pair, all));
}

function keyOf({ forecasts }: Standings, typed: string): string {
  const contestants = forecasts.map(({ agent, name }) => ({ key: agent, name }));
  return contestantNamed(typed, contestants).key;
}

export function markets(context: Context, options: ListOptions): Promise<void> {
  // JSON has every market by default, since the venue's scan has a limit of its own.
  const limit = options.limit ?? (context.json ? Number.POSITIVE_INFINITY : undefined);
  return showList(context, { limit }, (reports) => reports.markets(), describeMarkets);
}

export function rounds(
  context: Context,
  roundId: number | undefined,
  options: ListOptions & { pending?: boolean },
): Promise<void> {
  if (roundId !== undefined) return show(context, (reports) => reports.round({ roundId }), describeRound);
  if (options.pending) return pendingRounds(context, options);
  return showList(context, options, (reports, limit) => reports.rounds({ limit }), describeRounds);
}

/** It reads every pending round, because `--limit` must not change the totals. */
async function pendingRounds(context: Context, options: ListOptions): Promise<void> {
  const [pending, nowMs] = await withReports(
    context,
    async (reports) =>
      [
        await reports.rounds({ limit: Number.MAX_SAFE_INTEGER, pending: true }),
        // A rehearsal has a clock of its own. `status` fails on a wrong configuration, which this report does not need.
        await reports.status().then((status) => status.nowMs, Date.now),
      ] as const,
  );
  const describe = (shown: Round[]): string =>
    paragraphs(describePendingRounds(shown), describePositions(shown, pending, nowMs));
  return showList(context, options, async () => pending, describe);
}

export function sweeps(context: Context, date: string | undefined, options: ListOptions): Promise<void> {
  if (date !== undefined) return show(context, (reports) => reports.sweep({ date }), describeSweep);
  return showList(context, options, (reports, limit) => reports.sweeps({ limit }), describeSweeps);
}

export function duels(context: Context): Promise<void> {
  return show(context, (reports) => reports.duels(), describeDuels);
}

export function incidents(context: Context, options: ListOptions): Promise<void> {
  return showList(context, options, (reports, limit) => reports.incidents({ limit }), describeIncidents);
}

export function audit(context: Context, options: ListOptions): Promise<void> {
  return showList(context, options, (reports, limit) => reports.audit({ limit }), describeAudit);
}

export function rules(context: Context): Promise<void> {
  return show(context, (reports) => reports.rules(), describeRules);
}

async function show<Value>(
  context: Context,
  ask: (reports: Reports) => Promise<Value>,
  describe: (value: Value) => string,
): Promise<void> {
  report(context, await withReports(context, ask), describe);
}

/** Prints at most `limit` rows, and says on stderr if there are more. */
async function showList<Row>(
  context: Context,
  { limit = context.json ? jsonRows : tableRows }: ListOptions,
  ask: (reports: Reports, limit: number) => Promise<Row[]>,
  describe: (rows: Row[]) => string,
): Promise<void> {
  const rows = await withReports(context, (reports) => ask(reports, limit + 1));
  report(context, rows.slice(0, limit), describe);
  if (rows.length > limit) note(`There are more than these ${limit}. Raise --limit to see them.`);
}
