// The console at rest.

import type { UsageLimit } from "../../contract/agent.js";
import type { RosterEntry } from "../../contract/contestant.js";
import type { ContestantDigest, Digest } from "../../contract/digest.js";
import { warnFromShare } from "../../contract/notices.js";
import type { BettingStanding, ForecastStanding, Standings } from "../../contract/standings.js";
import type { Status } from "../../contract/status.js";
import { periodCostWords, runMarksLegend } from "../../text/digest.js";
import { formatPercent, formatSigned, noFigure } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { scoredModelsOf } from "../../text/models.js";
import { usageLimitWords } from "../../text/money.js";
import { phrases } from "../../text/phrases.js";
import { formatRank, formatRankRange } from "../../text/standings.js";
import { bySign, dim, type Line, plain, spaces, warn } from "../layout/line.js";
import { drawBar } from "../layout/plot.js";
import { type Column, table } from "../layout/table.js";
import { latestRounds, roundsSection } from "./bets.js";
import { axisTitle, crowdInterval, verdict } from "./crowd-comparison.js";
import { overviewFacts } from "./overview-facts.js";
import { type Context, type Page, type Section, sectionOf, toneOf } from "./page.js";
import { runMark } from "./record-spans.js";

/** Each part is absent until its report has arrived. */
interface Contestant extends RosterEntry {
  recent: ContestantDigest | undefined;
  forecasts: ForecastStanding | undefined;
  betting: BettingStanding | undefined;
  /** The fullest of its usage limits. */
  limit: UsageLimit | undefined;
}

const wideFrom = 118;

export function overviewPage(context: Context): Page {
  const { queries, status, sinceMs, height } = context;
  const digest = queries.read("digest", { sinceMs });
  // Asked for last, so that their job does not slow the first screen.
  const standings = digest.value && queries.readCached(standingsCacheKey(status), "standings");
  return {
    kind: "list",
    intro: overviewFacts({ digest, standings }, context, height - status.roster.length - 1),
    sections: [
      contestantsSection(digest.value, standings?.value ?? null, context),
      roundsSection("Latest rounds", latestRounds(context), context),
    ],
  };
}

/** What the status shows of a change in the standings: a seal, a settled round, a void, a season or the roster. */
function standingsCacheKey({ lastSeal, pendingRounds, lastIncidentId, season, roster, finished }: Status): string {
  return [lastSeal?.date, pendingRounds, lastIncidentId, season, finished, ...roster.map(({ key }) => key)].join();
}

function contestantsSection(digest: Digest | null, standings: Standings | null, context: Context): Section {
  const contestants = context.status.roster.map((entry): Contestant => {
    const isOwn = ({ agent }: { agent: string }): boolean => agent === entry.key;
    const recent = digest?.contestants.find(isOwn);
    return {
      ...entry,
      recent,
      forecasts: standings?.forecasts.find(isOwn),
      betting: standings?.betting.find((row) => isOwn(row) && row.played > 0),
      limit: recent?.limits[0],
    };
  });
  const columns: Column<Contestant>[] = [
    ...resultColumns(standings, context),
    ...(["today", "month"] as const).map(costColumn),
    ...(contestants.some(({ limit }) => limit) ? [limitColumn(context)] : []),
    {
      title: "Model",
      optional: true,
      shrinksTo: 20,
      cell: (own) => dim(modelWords(own)),
    },
  ];
  return sectionOf("", table(contestants, columns, context.width), {
    id: ({ key }) => `contestant ${key}`,
    target: ({ key }) => ({ opens: { name: "agent", agent: key } }),
    notes: [[dim(runMarksLegend)]],
  });
}

/** Beside a score stand the models that earned it, and the one that runs today is told apart. */
function modelWords({ forecasts, betting, model, modelName, reasoning, cli }: Contestant): string {
  const scored = scoredModelsOf(forecasts, betting);
  if (scored.some((each) => each !== model)) return phrases(scored.join(", "), `now ${model}`);
  return phrases(scored[0] ?? modelName, reasoning, cli);
}

function resultColumns(standings: Standings | null, { status, width }: Context): Column<Contestant>[] {
  const isWide = width >= wideFrom;
  const side = isWide ? 10 : 4;
  const absent = dim(standings ? noFigure : "…");
  const interval = crowdInterval(standings?.forecasts ?? [], side);
  const verdictColumn: Column<Contestant> = {
    title: heads.verdict,
    cell: ({ forecasts }) => (forecasts?.vsCrowd ? verdict(forecasts.vsCrowd) : ""),
    shrinksTo: 12,
  };
  return [
    { title: heads.agent, shrinksTo: 8, cell: ({ key, name }) => toneOf(status, key)(name) },
    {
      title: heads.lastRuns,
      cell: ({ recent }) => recent?.lastRuns.map(runMark) ?? [],
      value: ({ recent }) => recent?.lastRuns.filter(({ outcome }) => outcome === "answered").length,
    },
    {
      title: isWide ? axisTitle(side) : heads.difference,
      name: heads.difference,
      cell: ({ forecasts }) => (forecasts?.vsCrowd ? interval(forecasts.vsCrowd) : [spaces(side), absent]),
      value: ({ forecasts }) => forecasts?.vsCrowd?.meanDiff,
    },
    {
      title: "Rank",
      cell: ({ forecasts }) =>
        forecasts?.rank ? formatRankRange(forecasts.rankRange) || formatRank(forecasts.rank) : absent,
      value: ({ forecasts }) => forecasts?.rank,
    },
    ...(isWide ? [verdictColumn] : []),
    {
      title: heads.profit,
      align: "right",
      cell: ({ betting }) => (betting ? bySign(betting.profit)(formatSigned(betting.profit)) : absent),
      value: ({ betting }) => betting?.profit,
    },
  ];
}

function costColumn(period: "today" | "month"): Column<Contestant> {
  return {
    title: period === "today" ? "Today" : "Month",
    align: "right",
    cell: ({ recent }) => (recent ? periodCostWords(recent[period]) : ""),
    value: ({ recent }) => recent?.[period].costUsd,
  };
}

function limitColumn({ width, nowMs }: Context): Column<Contestant> {
  const cell = ({ limit }: Contestant): Line => {
    if (!limit) return [];
    const tone = limit.usedShare >= warnFromShare ? warn : plain;
    if (width < wideFrom) return [tone(`${formatPercent(limit.usedShare)} ${limit.window}`)];
    return [...drawBar(limit.usedShare, 8, tone), tone(` ${usageLimitWords(limit, nowMs)}`)];
  };
  return { title: "Limit", shrinksTo: width < wideFrom ? 8 : 36, cell, value: ({ limit }) => limit?.usedShare };
}
