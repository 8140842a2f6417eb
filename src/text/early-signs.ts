// What is known before a verdict, in words: whether an agent copies, the wait, and the gap to the closing price.

import type { ScoredCall } from "../contract/profile.js";
import {
  type CloseComparison,
  type ForecastPlace,
  type ForecastStanding,
  mostSweepsToVerdict,
  type NoEstimate,
  type Standings,
  sideOfZero,
  type Verdict,
  type Wait,
} from "../contract/standings.js";
import { roundTo } from "../contract/units.js";
import { formatCount, formatPercent, formatSigned, noFigure } from "./format.js";
import { type Caption, formatInterval, verdictWords } from "./standings.js";

export type EarlySigns = Pick<ForecastStanding, "distanceFromCrowd" | "vsClose">;
type Scope = Pick<Standings, "slice" | "retired">;

/** The prompt gives prices to three decimals, so an agent that returns them is nearer than this. */
const copyDistance = 0.001;
/** A bookmaker's own odds are typically this near the average of all. */
const nearDistance = 0.01;
/** A bootstrap of fewer rows says nothing. */
const leastCloses = 10;

export const earlySignsCaption: Caption = {
  name: "Early signs",
  scope: "against the crowd · they rank and confirm nothing",
};

export const earlySignLimit =
  "The early sign is the gap to the close in Brier points: negative if the market moved towards the agent. " +
  "It cannot see what the market never learns.";

export function isCopy({ distanceFromCrowd }: Partial<EarlySigns>): boolean {
  return (distanceFromCrowd ?? Number.POSITIVE_INFINITY) < copyDistance;
}

/** The verdict against the crowd, where a copy is told from an agent whose own views are inconclusive. */
export function rowVerdictWords(row: Partial<EarlySigns> & { vsCrowd?: ForecastPlace["vsCrowd"] | null }): string {
  if (!row.vsCrowd) return "";
  return row.vsCrowd.verdict === "inconclusive" && isCopy(row) ? "copies the price" : verdictWords(row.vsCrowd);
}

export type Stance = "copy" | "near" | "own";

export function stanceOf(distanceFromCrowd: number): Stance {
  if (isCopy({ distanceFromCrowd })) return "copy";
  return distanceFromCrowd < nearDistance ? "near" : "own";
}

/** In points of probability: `2.6`. */
export function formatDistance(distanceFromCrowd: number): string {
  return (distanceFromCrowd * 100).toFixed(1);
}

/** `0.0 pts: a copy`, `0.5 pts: near a copy`, `2.6 pts: own views`. */
export function distanceWords(distanceFromCrowd: number | null): string {
  if (distanceFromCrowd === null) return noFigure;
  const stance = { copy: "a copy", near: "near a copy", own: "own views" }[stanceOf(distanceFromCrowd)];
  return `${formatDistance(distanceFromCrowd)} pts: ${stance}`;
}

export function distanceSentence(distanceFromCrowd: number): string {
  const stances = { copy: "It copies the price", near: "It stays near the price", own: "It has views of its own" };
  return `${stances[stanceOf(distanceFromCrowd)]}: ${formatDistance(distanceFromCrowd)} points from the crowd, on average.`;
}

export const waitHead = "Verdict at this rate";

const mostSweeps = `${mostSweepsToVerdict} sweeps`;

const noEstimateWords: Record<NoEstimate | "slice" | "retired", [brief: string, whole: string]> = {
  "too-few-events": ["too few events yet", "No estimate yet: too few events are scored to give a rate."],
  "no-gap": ["never: no gap", "No verdict at this rate: there is no gap to confirm."],
  "no-interval": ["none: constant gap", "No verdict at this rate: a gap that never varies has no interval."],
  "too-far": [`over ${mostSweeps}`, `Over ${mostSweeps} to a verdict at this rate: the gap is too small.`],
  "strict-reading": ["strict reading denies", "No verdict at this rate: the strict reading would not confirm it."],
  bootstrap: ["bootstrap denies", "No verdict at this rate: the bootstrap, which weighs each market, does not agree."],
  slice: ["none in a slice", "No verdict: a slice confirms nothing."],
  retired: ["none: retired", "No verdict is coming: a retired agent plays no more sweeps."],
};

/** Under `waitHead`: `in 129 sweeps`, `confirmed now`, or why there is no figure. `agents` are those compared. */
export function waitWords(wait: Wait, agents: string[], scope: Scope): string {
  return waitTexts(wait, agents, scope)[0];
}

export function waitSentence(wait: Wait, agents: string[], scope: Scope): string {
  return waitTexts(wait, agents, scope)[1];
}

/** The sweeps still to play, or why there is no such figure. */
export function outlookOf(wait: Wait, isRetired: boolean): number | NoEstimate | "confirmed" | "retired" {
  if (wait.sweepsToVerdict === 0) return "confirmed";
  return isRetired ? "retired" : (wait.sweepsToVerdict ?? wait.noEstimate ?? "too-few-events");
}

function waitTexts(wait: Wait, agents: string[], { slice, retired }: Scope): [string, string] {
  if (slice) return noEstimateWords.slice;
  const isRetired = agents.some((agent) => retired.includes(agent));
  const outlook = outlookOf(wait, isRetired);
  if (outlook === "confirmed") return ["confirmed now", "None: the verdict is confirmed now."];
  if (typeof outlook === "string") return noEstimateWords[outlook];
  const sweeps = formatCount(outlook, "sweep");
  return [`in ${sweeps}`, `A confirmed verdict in ${sweeps}, at this rate.`];
}

/** `-0.000584 good`, `+0.000021 unclear`, or why there is no sign. It is always shown with `earlySignLimit`. */
export function earlySignWords(row: EarlySigns): string {
  const { vsClose } = row;
  if (!vsClose) return "no closing prices";
  if (isCopy(row)) return "none: a copy";
  const sign = { better: "good", worse: "bad", inconclusive: "unclear" }[earlySideOf(vsClose)];
  return `${formatGapToClose(vsClose.meanDiff)} ${sign}`;
}

/** It goes by the interval as it is published, so that the site and the console agree. */
export function earlySideOf({ n, ci }: CloseComparison): Verdict {
  return n < leastCloses ? "inconclusive" : sideOfZero([roundTo(ci[0], 6), roundTo(ci[1], 6)]);
}

/** The same, with its interval and the number of closing prices behind it. */
export function earlySignDetails(row: EarlySigns): string {
  if (!row.vsClose || isCopy(row)) return earlySignWords(row);
  const { n, ci } = row.vsClose;
  return `${earlySignWords(row)} (${formatInterval(ci, formatGapToClose)}, on ${formatCount(n, "close")})`;
}

export function formatGapToClose(gap: number): string {
  return formatSigned(gap, 6);
}

/** `The result was Foxes. It gave that 10%, and the crowd 38%. The market moved away from the agent, to close at 52%.` */
export function missSentence({ winner, probability, crowdProbability, closingProbability }: ScoredCall): string {
  const told = `The result was ${winner}. It gave that ${formatPercent(probability)}, and the crowd ${formatPercent(crowdProbability)}.`;
  if (closingProbability === null) return `${told} No closing price was seen.`;
  const close = formatPercent(closingProbability);
  if (close === formatPercent(crowdProbability)) return `${told} The market stayed there until it closed.`;
  const isTowards = (closingProbability - crowdProbability) * (probability - crowdProbability) > 0;
  return `${told} The market moved ${isTowards ? "towards" : "away from"} the agent, to close at ${close}.`;
}
