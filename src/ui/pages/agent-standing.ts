// The top of an agent's page: whether it copies, how it stands against the crowd, and how long a verdict will take.

import type { Standings } from "../../contract/standings.js";
import {
  distanceSentence,
  earlySignDetails,
  earlySignLimit,
  isCopy,
  rowVerdictWords,
  waitSentence,
} from "../../text/early-signs.js";
import { heads } from "../../text/heads.js";
import { formatDifference, formatInterval } from "../../text/standings.js";
import { wrap } from "../layout/fit.js";
import { dim, type Line, plain, textOf, warn } from "../layout/line.js";
import { verdict } from "./crowd-comparison.js";
import type { Section } from "./page.js";

const labelWidth = 12;

/** None for an agent without a score. */
export function standingSections(agent: string, standings: Standings, width: number): Section[] {
  const row = standings.forecasts.find((each) => each.agent === agent);
  if (!row?.vsCrowd || row.distanceFromCrowd === null) return [];
  const { vsCrowd, distanceFromCrowd } = row;
  const facts: [label: string, value: Line][] = [
    ["Distance", [(isCopy(row) ? warn : plain)(distanceSentence(distanceFromCrowd))]],
    [
      heads.verdict,
      [
        { ...verdict(vsCrowd), text: rowVerdictWords(row) },
        dim(` · 95% interval ${formatInterval(vsCrowd.ci, formatDifference)}`),
      ],
    ],
    ["Wait", [plain(waitSentence(vsCrowd, [agent], standings))]],
    ["Early sign", [plain(earlySignDetails(row))]],
  ];
  const rows = facts.map(([label, value]) => {
    const lines = (): Line[] =>
      wrap(value, width - labelWidth).map((line, index) => [
        dim((index === 0 ? label : "").padEnd(labelWidth)),
        ...line,
      ]);
    const text = (): string => `${label} ${textOf(value)}`;
    return { id: `standing ${label}`, lines, text, value: () => null, target: () => ({ copies: text }) };
  });
  return [{ title: "", titles: () => [], sortKeys: [], rows, notes: wrap([dim(earlySignLimit)], width) }];
}
