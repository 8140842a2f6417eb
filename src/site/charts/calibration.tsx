// How often things happened, against the chance that an agent gave them.
import { scaleLinear, scaleSqrt } from "d3-scale";
import type { ReactElement } from "react";
import type { CalibrationBin } from "../../contract/profile.js";
import { roundTo } from "../../contract/units.js";
import type { ConfidenceLean } from "../../record/stats/confidence-lean.js";
import { formatPercent } from "../../text/format.js";
import { type Message, message } from "../../text/message.js";
import { each, useWords } from "../components/page.js";
import { safeColor } from "../components/parts.js";
import { ChartTable } from "../components/table.js";
import type { Words } from "../language/words.js";
import { agentPath, chartPath } from "../paths.js";
import { ChartLink } from "./chart-link.js";
import type { ChartedAgent } from "./trends.js";

export const calibrationViewBox = "0 0 340 326";
export const calibrationGuide = message(
  "Do things that it calls 70% likely happen 70% of the time? If so, the dots lie on the diagonal. Larger dots hold more forecasts.",
);

const x = scaleLinear([0, 1], [54, 324]);
const y = scaleLinear([0, 1], [284, 14]);
const ticks = [0, 0.25, 0.5, 0.75, 1];

const leanVerdicts: Record<ConfidenceLean["verdict"], Message> = {
  over: message("It is over-confident, by more than luck explains."),
  under: message("It is under-confident, by more than luck explains."),
  "too-close": message("It is not confirmed to be over-confident or under-confident."),
  "too-early": message("It is too early to say whether it is over-confident or under-confident."),
};

export function calibrationPath(key: string): string {
  return chartPath(agentPath(key), "calibration");
}

export function leanSentences({ say, figure }: Words, lean: ConfidenceLean): [verdict: string, evidence: string] {
  return [
    say(leanVerdicts[lean.verdict]),
    say(
      "Over {count, plural, one {# question} other {# questions}}, it gave its favourite outcome {given} on average, and that outcome happened {happened} of the time.",
      { count: lean.n, given: figure(formatPercent(lean.given)), happened: figure(formatPercent(lean.happened)) },
    ),
  ];
}

export function Calibration({ agent, bins }: { agent: ChartedAgent; bins: CalibrationBin[] }): ReactElement {
  const words = useWords();
  const { say } = words;
  const share = (value: number | null): string => words.figure(formatPercent(value));
  const label = say("Calibration of {name}", { name: agent.name });
  return (
    <figure className="calibration">
      <svg viewBox={calibrationViewBox} color={safeColor(agent.color)} role="img" aria-label={label}>
        <CalibrationMarks words={words} bins={bins} />
      </svg>
      <div className="under-chart">
        <ChartTable
          label={label}
          rows={bins.filter(({ n }) => n > 0)}
          columns={[
            { head: say("Chance"), cell: ({ low, high }) => words.range([low, high], formatPercent) },
            { head: say("Outcomes"), kind: "figure", cell: ({ n }) => words.count(n) },
            { head: say("Average"), kind: "figure", cell: ({ meanForecast }) => share(meanForecast) },
            { head: say("Happened"), kind: "figure", cell: ({ observed }) => share(observed) },
          ]}
        />
        <ChartLink file={calibrationPath(agent.key)} />
      </div>
    </figure>
  );
}

export function CalibrationMarks({ words, bins }: { words: Words; bins: CalibrationBin[] }): ReactElement {
  const { say, figure } = words;
  const filled = bins.filter(({ n }) => n > 0);
  const radius = scaleSqrt([0, Math.max(...filled.map(({ n }) => n))], [2, 11]);
  return (
    <>
      {each(ticks, (tick) => (
        <>
          <line className="grid" x1={x(0)} x2={x(1)} y1={y(tick)} y2={y(tick)} />
          <line className="grid" x1={x(tick)} x2={x(tick)} y1={y(0)} y2={y(1)} />
          <text x={x(0) - 6} y={y(tick) + 4} textAnchor="end">
            {figure(formatPercent(tick))}
          </text>
          <text x={x(tick)} y={y(0) + 17} textAnchor="middle">
            {figure(formatPercent(tick))}
          </text>
        </>
      ))}
      <line className="zero" x1={x(0)} y1={y(0)} x2={x(1)} y2={y(1)} />
      {each(filled, ({ n, meanForecast, observed }) => (
        <circle
          className="mark dot"
          cx={roundTo(x(meanForecast ?? 0), 1)}
          cy={roundTo(y(observed ?? 0), 1)}
          r={roundTo(radius(n), 1)}
        />
      ))}
      <text className="side" x={x(0.5)} y="321" textAnchor="middle">
        {say("The chance that it gave")}
      </text>
      <text className="side" transform={`translate(11 ${y(0.5)}) rotate(-90)`} textAnchor="middle">
        {say("How often it happened")}
      </text>
    </>
  );
}
