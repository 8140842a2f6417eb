// Every chart that is also a file. These are in English alone.

import type { ReactElement } from "react";
import type { Series } from "../../contract/standings.js";
import type { ConfidenceLean } from "../../record/stats/confidence-lean.js";
import { formatSigned } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { formatRankRange } from "../../text/standings.js";
import { baselineSentences } from "../components/caveats.js";
import { sweepVoidsSentences } from "../components/operator-voids.js";
import { each } from "../components/page.js";
import { crowdBarOf } from "../components/standings-table.js";
import type { AgentHistory } from "../data/agent-history.js";
import { distinctMatches, type Match, type Standing, type SweepVoids } from "../data/standings.js";
import { counted } from "../labels.js";
import { englishWords as words } from "../language/words.js";
import { pairMargins } from "../margins.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { agentSummary, matchSummary, modelsSentence, standingVerdictWords } from "../verdict.js";
import {
  CalibrationMarks,
  calibrationGuide,
  calibrationPath,
  calibrationViewBox,
  leanSentences,
} from "./calibration.js";
import { type Chart, type ChartPlace, chartFile, drawingWidthPx, inkOf } from "./chart-file.js";
import { standingsChartPath } from "./chart-link.js";
import { shortened, wrapped } from "./fit-text.js";
import { GapAxis, GapMarks, gapScaleOf } from "./gap-bars.js";
import { type TrendChart, TrendMarks } from "./trend.js";
import { crowdGapGuide, crowdGapTrend, pairTrend, profitTrend, trendPath } from "./trends.js";

export interface ChartSources {
  standings: Standing[];
  matches: Match[];
  voids: SweepVoids;
  agentHistory(agent: string): AgentHistory;
  pairHistory(match: Match): { trend: Series };
}

const context = "AI agents forecast the questions of a prediction market. The crowd is the market’s own price.";

export function* chartFiles(site: SiteData, sources: ChartSources): Generator<SiteFile> {
  const { masthead, lastScoredMs } = site;
  const { matches, voids, agentHistory, pairHistory } = sources;
  // A round changes neither `lastScoredMs` nor a standing without its usage, so it remakes no chart of forecasts.
  const standings = sources.standings.map((standing): Standing => ({ ...standing, usage: null }));
  const at = (path: string, resultsUpToMs = lastScoredMs): ChartPlace => ({ path, masthead, resultsUpToMs });

  if (standings.some(({ accuracy }) => accuracy?.vsCrowd)) {
    const resolved = site.metrics.forecast_accuracy.markets_resolved;
    yield chartFile(at(standingsChartPath), { standings, resolved, voids }, standingsChart);
  }
  for (const standing of standings) {
    const { contestant: agent, accuracy } = standing;
    const { lean, bets } = agentHistory(agent.key);
    if (accuracy?.vsCrowd) {
      yield chartFile(at(trendPath.gap(agent.key)), { standing, voids }, gapChart);
      yield chartFile(at(calibrationPath(agent.key)), { standing, lean, voids }, calibrationChart);
    }
    const { profitTrend: series, record } = bets;
    if (series.length > 2) {
      const place = at(trendPath.profit(agent.key), series.at(-1)?.[0]);
      yield chartFile(place, { agent, series, played: record?.played ?? 0 }, profitChart);
    }
  }
  for (const match of distinctMatches(matches)) {
    yield chartFile(at(trendPath.pair(match.path)), { match, series: pairHistory(match).trend, voids }, pairChart);
  }
}

function standingsChart({
  standings,
  resolved,
  voids,
}: {
  standings: Standing[];
  resolved: number;
  voids: SweepVoids;
}): Chart {
  const [axisPx, rowPx, verdictEms] = [40, 52, 19];
  const plot = { x: 190, width: 310, overflow: "visible" };
  const bars = standings.map((standing) => crowdBarOf(standing, words));
  const x = gapScaleOf(bars.flatMap((bar) => bar ?? []));
  const row = ({ contestant, accuracy }: Standing, place: number): ReactElement => {
    const bar = bars[place] ?? null;
    const sample = phrases(counted(accuracy?.n ?? 0, "question"), contestant.isRetired && "retired");
    const ranks = formatRankRange(accuracy?.rankRange);
    const rank = accuracy?.rank
      ? phrases(`rank ${accuracy.rank}`, ranks.includes("–") && `could be ${ranks}`)
      : bar && "no rank: answered too few";
    const verdict = wrapped(words.say(standingVerdictWords(accuracy)), verdictEms);
    return (
      <g transform={`translate(0 ${axisPx + place * rowPx})`} color={inkOf(contestant.color)}>
        <line className="grid" x2={drawingWidthPx} />
        <text className="name" y="19">
          {shortened(contestant.name, plot.x / 14)}
        </text>
        <text y="35">{sample}</text>
        <svg {...plot} height={rowPx} aria-hidden="true">
          <GapMarks x={x} bar={bar} />
        </svg>
        <text className="name" x="516" y="19">
          {bar && words.gap(bar.gap)}
        </text>
        <text x={drawingWidthPx} y="19" textAnchor="end">
          {rank}
        </text>
        {each(verdict, (line, index) => (
          <text x="516" y={35 + index * 13}>
            {line}
          </text>
        ))}
      </g>
    );
  };
  return {
    title: "Can AI agents out-forecast a prediction market?",
    verdict: `Each agent’s gap to the crowd, with ${counted(resolved, "question")} resolved.`,
    notes: [
      "The gap is an agent’s Brier score, which is a forecast’s error, minus that of the market’s price. The thick bar is its 95% margin for luck. A verdict is confirmed only when the whole thin line is on one side of the crowd.",
      bars.some((bar) => bar && !bar.sequence) ? "Where there is no thin line, it is too early for one." : "",
      "For the rank, a skipped question counts as a tie with the crowd. A higher rank alone confirms no lead.",
      baselineSentences(
        standings.map(({ contestant }) => contestant),
        words,
      ),
      sweepVoidsSentences(voids, words),
    ],
    heightPx: axisPx + standings.length * rowPx,
    drawing: (
      <>
        <svg {...plot} height={axisPx} aria-hidden="true">
          <GapAxis words={words} x={x} zero="crowd" />
        </svg>
        {each(standings, row)}
      </>
    ),
  };
}

function gapChart({ standing, voids }: { standing: Standing; voids: SweepVoids }): Chart {
  const gap = words.gap(standing.accuracy?.vsCrowd?.meanDiff ?? 0);
  return {
    ...drawnTrend(crowdGapTrend(words, standing)),
    verdict: `${agentSummary(standing, words)} The gap is ${gap}.`,
    notes: [words.say(crowdGapGuide), ...forecastNotes(standing, voids)],
  };
}

function calibrationChart({
  standing,
  lean,
  voids,
}: {
  standing: Standing;
  lean: ConfidenceLean | null;
  voids: SweepVoids;
}): Chart {
  const { contestant, accuracy } = standing;
  const heightPx = 420;
  return {
    title: `Calibration of ${contestant.name}`,
    verdict: lean ? leanSentences(words, lean).join(" ") : `Over ${counted(accuracy?.n ?? 0, "question")}.`,
    notes: [words.say(calibrationGuide), ...forecastNotes(standing, voids)],
    heightPx,
    drawing: (
      <svg
        width={drawingWidthPx}
        height={heightPx}
        viewBox={calibrationViewBox}
        color={inkOf(contestant.color)}
        aria-hidden="true"
      >
        <CalibrationMarks words={words} bins={accuracy?.calibration ?? []} />
      </svg>
    ),
  };
}

function profitChart({
  agent,
  series,
  played,
}: {
  agent: Standing["contestant"];
  series: Series;
  played: number;
}): Chart {
  return {
    ...drawnTrend(profitTrend(words, agent, series)),
    verdict: `${formatSigned(series.at(-1)?.[1] ?? 0)} game tokens, after ${words.count(played)} betting rounds.`,
    notes: [
      "AI agents bet on a prediction market. Bets confirm nothing, and have no part in the forecast ranking.",
      "Pre-season, high-stakes, summoned and void rounds are left out.",
      baselineSentences([agent], words),
    ],
  };
}

function pairChart({ match, series, voids }: { match: Match; series: Series; voids: SweepVoids }): Chart {
  const margin = match.interval ? ` (margin for luck: ${pairMargins(match, words).sequence})` : "";
  return {
    ...drawnTrend(pairTrend(words, match, series)),
    verdict: `${matchSummary(match, words)} The gap is ${words.gap(match.meanDiff)}${margin}.`,
    notes: [
      "Two agents forecast the same questions of a prediction market. The gap is the first one’s Brier score, which is a forecast’s error, minus the second one’s, over all events up to that day.",
      baselineSentences(match.entrants, words),
      modelsSentence(match.models, words),
      sweepVoidsSentences(voids, words),
    ],
  };
}

function forecastNotes({ accuracy, contestant }: Standing, voids: SweepVoids): string[] {
  return [
    context,
    baselineSentences([contestant], words),
    modelsSentence(accuracy ? [accuracy] : [], words),
    sweepVoidsSentences(voids, words),
  ];
}

function drawnTrend(chart: TrendChart): Pick<Chart, "title" | "heightPx" | "drawing"> {
  const [axisPx, height] = [52, 280];
  const width = drawingWidthPx - axisPx;
  return {
    title: chart.label,
    heightPx: height + 24,
    drawing: (
      <svg x={axisPx} {...{ width, height }} overflow="visible" color={inkOf(chart.color)} aria-hidden="true">
        <TrendMarks words={words} chart={chart} size={[width, height]} />
      </svg>
    ),
  };
}
