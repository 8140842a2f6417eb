import type { Market } from "../contract/market.js";
import { type Answer, type Duel, isDuelKey, type Sweep, type SweepRun, type SweptMarket } from "../contract/records.js";
import { toProbabilities } from "../contract/units.js";
import { formatCount, formatPercent, noFigure } from "./format.js";
import { resolutionWords } from "./markets.js";
import { phrases } from "./phrases.js";
import { crashWords } from "./runs.js";

export const missedWord = "missed";
export const lostToInfrastructureWords = "lost to infrastructure";

/** `running`, then `sealed`, then `published`, or `void`. */
export function sweepStateWords({ seal, void: voided }: Sweep): string {
  if (!seal) return "running";
  if (voided) return "void";
  return seal.publishedAtMs === null ? "sealed" : "published";
}

/** Enough of a seal to tell it from another. The sweep's own page has all of it. */
export function shortSealWords({ seal }: Sweep): string {
  return seal?.sha256.slice(0, 12) ?? noFigure;
}

/** `2 void markets · 1 excused run`, or nothing. */
export function voidedPartsWords({ markets, runs }: Sweep): string {
  const [voided, excused] = [markets.filter((swept) => swept.void).length, runs.filter((run) => run.excused).length];
  return phrases(voided > 0 && formatCount(voided, "void market"), excused > 0 && formatCount(excused, "excused run"));
}

/** A duel's old side is named by its model, which is short enough for a column. */
export function sweepRunName({ agent, name, requestedModel }: SweepRun): string {
  return isDuelKey(agent) ? requestedModel : name;
}

export function forecastCount({ answers }: SweepRun): number {
  return answers.filter((answer) => "probabilities" in answer).length;
}

/** How many markets a run forecast, short enough for a table: `28/30`, `running` or `infra`. */
export function answeredWords(run: SweepRun, { markets }: Sweep): string {
  if (run.status === "running" || run.status === "infra") return run.status;
  return `${forecastCount(run)}/${markets.length}`;
}

/** What cut a run short, or nothing. */
export function cutShortWords({ status, timedOut, selfReported, excused, exitCode }: SweepRun): string {
  if (excused) return `excused: ${excused.reason}`;
  if (status === "infra") return lostToInfrastructureWords + (selfReported ? ", by its own account" : "");
  if (timedOut) return "out of time";
  return exitCode ? crashWords(exitCode) : "";
}

/** How many of a sweep's markets have resolved: `12/30`. */
export function resolvedCountWords({ markets }: Sweep): string {
  return `${markets.filter(({ status }) => status.state === "resolved").length}/${markets.length}`;
}

export function sweptMarketWords({ status, resolvedBeforeSeal, void: voided }: SweptMarket): string {
  if (voided) return `voided: ${voided.reason}`;
  return resolvedBeforeSeal ? "unscored" : resolutionWords(status);
}

/** The market's prices at the sweep, as a forecast. */
export function crowdAnswer({ prices }: Market): Answer {
  return { probabilities: toProbabilities(prices) };
}

/** The probability given to the market's first outcome. */
export function firstProbabilityWords(answer: Answer | undefined): string {
  if (!answer) return noFigure;
  return "missed" in answer ? missedWord : formatPercent(answer.probabilities[0] ?? null);
}

/** Which sweep a duel is part of. */
export function duelSweepWords({ date }: Duel): string {
  return date ?? "the next";
}
