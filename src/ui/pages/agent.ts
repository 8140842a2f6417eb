// Why an agent stands where it does.
import type { RecentRun } from "../../contract/digest.js";
import type { AgentProfile, CalibrationBin, GroupScore, ScoredCall } from "../../contract/profile.js";
import { roundTo } from "../../contract/units.js";
import { sumOf } from "../../record/stats/aggregate.js";
import { missSentence } from "../../text/early-signs.js";
import { formatBrier, formatCount, formatPercent } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { emptyRunWords } from "../../text/runs.js";
import { formatDifference } from "../../text/standings.js";
import { lostToInfrastructureWords } from "../../text/sweeps.js";
import { wrap } from "../layout/fit.js";
import { bold, bySign, dim, joined, type Line, plain, type Span, spaces, strong } from "../layout/line.js";
import { paragraph } from "../layout/paragraph.js";
import { drawBar } from "../layout/plot.js";
import { type Column, numberColumn, table } from "../layout/table.js";
import { standingSections } from "./agent-standing.js";
import { type Context, type Page, type Section, sectionOf, type Target, toneOf, whenLoaded } from "./page.js";
import { runMark } from "./record-spans.js";

type Scores = Pick<GroupScore, "brier" | "crowdBrier">;

export function agentPage(agent: string, context: Context): Page {
  const { queries, sinceMs, width } = context;
  const digest = queries.read("digest", { sinceMs });
  const standings = queries.read("standings");
  const report = queries.read("profile", { agent });
  const recent = digest.value?.contestants.find((each) => each.agent === agent);
  // A section that came late would shift the others under the selection.
  const isPartial = [digest, standings].some(({ value, error }) => value === null && error === null);
  return whenLoaded(isPartial ? { ...report, value: null } : report, (profile) => ({
    kind: "list",
    intro: [...wrap(summary(profile, context), width), []],
    sections: [
      ...(standings.value ? standingSections(agent, standings.value, width) : []),
      missesSection(profile, context),
      sectionOf("By category", table(profile.categories, groupColumns(heads.category), width), {
        id: ({ key }) => `category ${key}`,
      }),
      calibrationSection(profile, context),
      lastRunsSection(recent?.lastRuns.toReversed() ?? [], context),
      sectionOf("By day", table(profile.days, groupColumns<AgentProfile["days"][number]>(heads.date), width), {
        id: ({ key }) => `day ${key}`,
        target: ({ key, runId }) => transcriptOf(runId, key),
      }),
    ],
  }));
}

function summary({ agent, name, categories }: AgentProfile, { status }: Context): Line {
  const isRetired = !status.roster.some(({ key }) => key === agent);
  const title = [bold(toneOf(status, agent)(name)), dim(isRetired ? " (retired)" : ""), spaces(2)];
  const count = sumOf(categories, ({ n }) => n);
  if (count === 0) {
    return [
      ...title,
      dim(status.season === null ? "Pre-season forecasts do not count." : "No forecast of its has been scored yet."),
    ];
  }
  const meanOf = (score: keyof Scores): number => sumOf(categories, (group) => group[score] * group.n) / count;
  const scores = { brier: meanOf("brier"), crowdBrier: meanOf("crowdBrier") };
  return [
    ...title,
    ...joined([
      plain(formatCount(count, "forecast")),
      plain(`${heads.brier} ${formatBrier(scores.brier)}, crowd ${formatBrier(scores.crowdBrier)}`),
      difference(scores),
      dim("lower is better"),
    ]),
  ];
}

function groupColumns<Group extends GroupScore>(title: string): Column<Group>[] {
  return [
    { title, shrinksTo: 20, cell: ({ key }) => key },
    numberColumn(heads.scored, ({ n }) => n, String),
    numberColumn(heads.brier, ({ brier }) => brier, formatBrier),
    numberColumn(heads.crowd, ({ crowdBrier }) => crowdBrier, formatBrier),
    { title: heads.difference, align: "right", cell: difference, value: gapOf },
  ];
}

function calibrationSection({ calibration }: AgentProfile, { width }: Context): Section {
  const barWidth = Math.min(30, Math.floor((width - 38) / 2));
  const shareColumn = (title: string, value: (bin: CalibrationBin) => number | null): Column<CalibrationBin> => ({
    title,
    cell: (bin) => [plain(`${formatPercent(value(bin)).padStart(4)} `), ...drawBar(value(bin) ?? 0, barWidth, plain)],
    value,
  });
  const columns: Column<CalibrationBin>[] = [
    {
      title: "Forecasts of",
      cell: ({ low, high }) => `${formatPercent(low)} to ${formatPercent(high)}`,
      value: ({ low }) => low,
    },
    numberColumn(heads.scored, ({ n }) => n, String),
    shareColumn("It said", ({ meanForecast }) => meanForecast),
    shareColumn("It happened", ({ observed }) => observed),
  ];
  const bins = calibration.filter(({ n }) => n > 0);
  return sectionOf("Calibration", table(bins, columns, width), {
    id: ({ low }) => `bin ${low}`,
    scope: "well calibrated if the two bars are alike",
  });
}

function missesSection({ worstMisses }: AgentProfile, { width }: Context): Section {
  const columns: Column<ScoredCall>[] = [
    { title: heads.question, shrinksTo: 26, cell: ({ market }) => market.question },
    { title: heads.winner, shrinksTo: 9, cell: ({ winner }) => winner },
    numberColumn("It said", ({ probability }) => probability, formatPercent),
    numberColumn(heads.crowd, ({ crowdProbability }) => crowdProbability, formatPercent),
    numberColumn("Close", ({ closingProbability }) => closingProbability, formatPercent),
    { title: heads.difference, align: "right", cell: difference, value: gapOf },
    { title: heads.date, optional: true, cell: ({ date }) => dim(date) },
    { title: heads.category, optional: true, cell: ({ market }) => dim(market.category) },
  ];
  return sectionOf("Worst misses", table(worstMisses, columns, width), {
    id: (call) => `miss ${worstMisses.indexOf(call)}`,
    target: ({ runId, date, market }) => ({
      opens: { name: "run", runId, play: { date }, at: { marketId: market.id } },
      marketPage: market.conditionId,
    }),
    detail: (call) => [
      paragraph(joined([strong(call.market.question), dim(`market ${call.market.id}`), dim(call.date)])),
      paragraph([plain(missSentence(call))]),
    ],
    scope: "the chance that it gave the winner",
  });
}

function lastRunsSection(runs: RecentRun[], { width }: Context): Section {
  const columns: Column<RecentRun>[] = [
    {
      title: "Play",
      cell: ({ roundId, sweepDate }) => (roundId === null ? `sweep ${sweepDate}` : `round ${roundId}`),
      value: ({ runId }) => runId,
    },
    { title: "Outcome", cell: (run) => [runMark(run), plain(` ${outcomeWords(run)}`)] },
  ];
  return sectionOf(heads.lastRuns, table(runs, columns, width), {
    id: ({ runId }) => `run ${runId}`,
    target: ({ runId, roundId, sweepDate }) =>
      roundId === null ? transcriptOf(runId, sweepDate ?? "") : { opens: { name: "run", runId, play: { roundId } } },
  });
}

function outcomeWords(run: RecentRun): string {
  if (run.outcome === "answered") return run.roundId === null ? "forecast" : "bet";
  if (run.outcome === "infra") return lostToInfrastructureWords;
  return run.outcome === "running" ? run.outcome : emptyRunWords(run);
}

function transcriptOf(runId: number, date: string): Target {
  return { opens: { name: "run", runId, play: { date } } };
}

function gapOf({ brier, crowdBrier }: Scores): number {
  return brier - crowdBrier;
}

function difference(scores: Scores): Span {
  return bySign(-roundTo(gapOf(scores), 4))(formatDifference(gapOf(scores)));
}
