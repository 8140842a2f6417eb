// The overview in words, for the console at rest, `pitboss digest` and the daily alert.

import type { ContestantDigest, Digest, RunOutcome } from "../contract/digest.js";
import type { CostTotal } from "../contract/money.js";
import type { Severity, Warning } from "../contract/notices.js";
import type { Standings } from "../contract/standings.js";
import type { Delivery, Status } from "../contract/status.js";
import { formatCost, formatCount, formatRelative, formatSigned, formatUtc, listWords, noFigure } from "./format.js";
import { incidentDetail } from "./incidents.js";
import { scoredModelsOf } from "./models.js";
import { budgetWords, usageLimitWords } from "./money.js";
import { phrases } from "./phrases.js";
import { pendingChangeTitle } from "./rules.js";
import { startAdvice } from "./service.js";
import { formatDifference, formatRank, formatRankRange } from "./standings.js";

export interface Overview {
  status: Status;
  digest: Digest;
  standings: Standings;
}

/** Only a warning has a key. */
export type Need = Omit<Warning, "key"> & Partial<Pick<Warning, "key">>;

export const runMarks: Record<RunOutcome, string> = {
  answered: "✓",
  declined: "○",
  crashed: "✗",
  timeout: "t",
  infra: "·",
  running: "…",
};

export const runMarksLegend = "✓ bet or forecast, ○ gave none, ✗ crashed, t out of time, · infrastructure";

/** `3 sweeps sealed and stamped · 14 rounds · 1 void (login)`. */
export function happenedWords({ sweepsSealed, sweepsStamped, rounds, voids }: Digest): string {
  const stamped = sweepsStamped === sweepsSealed ? " and stamped" : `, ${sweepsStamped} stamped`;
  const causes = [...new Set(voids.map(({ cause }) => cause))].join(", ");
  const happened = phrases(
    sweepsSealed > 0 && `${formatCount(sweepsSealed, "sweep")} sealed${sweepsStamped > 0 ? stamped : ""}`,
    rounds > 0 && formatCount(rounds, "round"),
    voids.length > 0 && `${formatCount(voids.length, "void")} (${causes})`,
  );
  return happened || "no play";
}

/** Everything that waits for the operator, most urgent first. */
export function needsOf({ engine, service, openIncidents, warnings, pendingAmendments, publishing }: Status): Need[] {
  const need = (severity: Severity, title: string, detail: string): Need => ({ severity, title, detail });
  const isPushReported = openIncidents.some(({ evidence }) => evidence === publishing?.lastError);
  return [
    ...(engine === "stopped" ? [need("critical", "The engine is not running", startAdvice(service))] : []),
    ...openIncidents.map((incident) => need("critical", incident.title, incidentDetail(incident))),
    ...(publishing?.lastError && !isPushReported ? [need("warning", "Publishing failed", publishing.lastError)] : []),
    ...warnings.filter(({ acknowledged }) => !acknowledged),
    ...pendingAmendments.map((change) => need("info", pendingChangeTitle(change), change)),
  ];
}

/** `4m ago`, `2d 1h ago · FAILING`, `never`, `off`. */
export function deliveryWords(delivery: Delivery | null, nowMs: number): string {
  if (!delivery) return "off";
  const { lastAtMs, isOwed, lastError } = delivery;
  const last = lastAtMs === null ? "never" : formatRelative(Math.min(lastAtMs, nowMs - 1), nowMs);
  return phrases(last, isOwed && (lastError === null ? "under way" : "FAILING"));
}

export function publishedWords({ publishing, restoredCopy, nowMs }: Status): string {
  return restoredCopy ? "NOTHING from this restored copy" : deliveryWords(publishing, nowMs);
}

/** `sealed 2026-10-12 · stamped 4m ago · published 4m ago`. */
export function recordWords(status: Status): string {
  const { lastSeal, stamps, publishing, nowMs } = status;
  return phrases(
    lastSeal ? `sealed ${lastSeal.date}` : "no seal yet",
    stamps ? `stamped ${deliveryWords(stamps, nowMs)}` : "stamps off",
    publishing ? `published ${publishedWords(status)}` : "publishing off",
  );
}

/** A period with no run has no figure, which is not the same as an unknown one. */
export function periodCostWords(total: CostTotal): string {
  return total.runs === 0 ? noFigure : formatCost(total.costUsd, total.isLowerBound);
}

/** The whole overview as labelled lines. */
export function digestFacts({ status, digest, standings }: Overview): [label: string, value: string][] {
  const labelled = (label: string, values: string[]): [string, string][] =>
    values.map((value, index) => [index === 0 ? label : "", value]);
  const needs = needsOf(status).map(({ title, detail }) => `${title}: ${detail}`);
  return [
    ["Since", `${formatUtc(digest.sinceMs)}: ${happenedWords(digest)}`],
    ...labelled("Also", [...digest.cliChanges, ...digest.pastIncidents]),
    ...labelled("Needs you", needs.length > 0 ? needs : ["nothing"]),
    ...labelled(
      "Acknowledged",
      status.warnings.flatMap(({ title, acknowledged }) => (acknowledged ? title : [])),
    ),
    [
      "Play",
      status.paused
        ? (status.holds.round.find(({ name }) => name === "paused")?.why ?? "")
        : `next round: ${status.nextRound.why}`,
    ],
    ["Record", recordWords(status)],
    ["Budget", budgetWords(status.budget, digest)],
    ...digest.contestants.map((each): [string, string] => [each.name, contestantWords(each, standings, digest.nowMs)]),
    ["", runMarksLegend],
  ];
}

export function digestText(overview: Overview): string {
  return digestFacts(overview)
    .map(([label, value]) => (label ? `${label}: ${value}` : `  ${value}`))
    .join("\n");
}

export function digestLine({ status, digest }: Overview): string {
  const needs =
    needsOf(status)
      .map(({ title }) => title)
      .join("; ") || "nothing";
  const budget = budgetWords(status.budget, digest);
  const happened = [`${happenedWords(digest)}.`, ...digest.cliChanges].join(" ");
  return `Since ${formatUtc(digest.sinceMs)}: ${happened} Needs you: ${needs}. Budget: ${budget}.`;
}

function contestantWords(
  { agent, lastRuns, today, month, limits }: ContestantDigest,
  standings: Standings,
  nowMs: number,
): string {
  const forecasts = standings.forecasts.find((row) => row.agent === agent);
  const betting = standings.betting.find((row) => row.agent === agent && row.played > 0);
  const models = scoredModelsOf(forecasts, betting);
  return phrases(
    lastRuns.map(({ outcome }) => runMarks[outcome]).join("") || "no run yet",
    forecasts?.vsCrowd &&
      `${formatDifference(forecasts.vsCrowd.meanDiff)} vs crowd, rank ${formatRankRange(forecasts.rankRange) || formatRank(forecasts.rank)}`,
    betting && `profit ${formatSigned(betting.profit)}`,
    models.length > 0 && `by ${listWords(models)}`,
    `today ${periodCostWords(today)}`,
    `month ${periodCostWords(month)}`,
    ...limits.map((limit) => `limit ${usageLimitWords(limit, nowMs)}`),
  );
}
