// Prometheus's text format. Scripts and dashboards rely on these names, so each must stay.

import type { ContestantDigest, Digest } from "../../contract/digest.js";
import type { Status } from "../../contract/status.js";
import { dayMs, secondMs } from "../../contract/units.js";

type Labels = Record<string, string>;
type Figure = number | boolean | null | undefined;

export interface Gauge {
  name: string;
  help: string;
  samples: { labels: Labels; value: number }[];
}

/** An unknown figure has no sample, since a zero would be false. */
export function metricsOf(status: Status, digest: Digest): Gauge[] {
  const { contestants, projectedMonthUsd, isProjectionLowerBound } = digest;
  const { budget, holds, stamps, publishing, room, lastBackup } = status;
  const seconds = (atMs: number | null | undefined): Figure => atMs && atMs / secondMs;
  const limits = contestants.flatMap(({ agent, limits: own }) =>
    own.map((limit) => ({ labels: { agent, window: limit.window }, ...limit })),
  );
  const costs = contestants.flatMap(({ agent, today, month }) => [
    { labels: { agent, period: "day" }, ...today },
    { labels: { agent, period: "month" }, ...month },
  ]);
  const parts = ["store", "site"] as const;
  const headrooms = [
    ...room.disks.flatMap((disk) => disk.holds.map((part) => ({ labels: { limit: `${part}_disk` }, ...disk }))),
    { labels: { limit: "github_pages" }, ...room.githubPages },
  ];
  return [
    gauge("build_info", "The version of Pitboss.", [[{ version: status.version }, 1]]),
    single("engine_up", "1 if an engine is running.", status.engine === "running"),
    single("paused", "1 if play is paused.", status.paused),
    single(
      "restored_copy",
      "1 in a restored home that has not taken over, and so publishes nothing.",
      status.restoredCopy,
    ),
    single("status_timestamp_seconds", "When these figures were read.", seconds(status.nowMs)),
    single("open_incidents", "Incidents that need the operator.", status.openIncidents.length),
    single(
      "warnings",
      "Warnings that stand, and are not acknowledged.",
      status.warnings.filter((each) => !each.acknowledged).length,
    ),
    single(
      "acknowledged_warnings",
      "Warnings that stand, and are acknowledged.",
      status.warnings.filter((each) => each.acknowledged).length,
    ),
    single("self_check_ok", "1 if the last self-check passed.", status.selfCheck?.ok),
    single("running_rounds", "Rounds that are running.", status.runningRounds.length),
    single("pending_rounds", "Rounds that await their result.", status.pendingRounds),
    single("rounds_today", "Today's scheduled rounds that are not void.", status.slots.used),
    gauge(
      "hold",
      "1 for each reason why a play may not start.",
      Object.entries(holds).flatMap(([play, own]) => own.map(({ name }): [Labels, Figure] => [{ play, name }, 1])),
    ),
    single("last_seal_timestamp_seconds", "When the last sweep was sealed.", seconds(status.lastSeal?.atMs)),
    single("last_stamp_timestamp_seconds", "When the record was last timestamped.", seconds(stamps?.lastAtMs)),
    single("last_publication_timestamp_seconds", "When the record was last published.", seconds(publishing?.lastAtMs)),
    single("publishing_failing", "1 if the last try to publish failed.", publishing && publishing.lastError !== null),
    gauge(
      "size_bytes",
      "The size of the store, and of the site without its git history.",
      parts.map((part) => [{ part }, room[part]?.bytes]),
    ),
    gauge(
      "growth_bytes_per_day",
      "How much a full day of play adds.",
      parts.map((part) => [{ part }, room[part]?.bytesPerDay]),
    ),
    gauge(
      "room_bytes",
      "What is free on a disk, or left under GitHub Pages' limit.",
      headrooms.map(({ labels, freeBytes }) => [labels, freeBytes]),
    ),
    gauge(
      "room_seconds",
      "How long that lasts in play, to a whole day.",
      headrooms.map(({ labels, daysLeft }) => [labels, seconds(daysLeft && daysLeft * dayMs)]),
    ),
    single("last_backup_timestamp_seconds", "When the last backup was taken.", seconds(lastBackup?.atMs)),
    single("last_backup_age_seconds", "How old the last backup is.", seconds(lastBackup?.ageMs)),
    gauge(
      "cost_dollars",
      "What a contestant has cost in this UTC day or month, where that is known.",
      costs.map(({ labels, runs, costUsd }) => [labels, runs === 0 ? 0 : costUsd]),
    ),
    gauge(
      "cost_is_lower_bound",
      "1 if a contestant may have cost more than its runs reported.",
      costs.map(({ labels, isLowerBound }) => [labels, isLowerBound]),
    ),
    single("projected_month_cost_dollars", "What this month should cost.", projectedMonthUsd),
    single(
      "projected_month_cost_is_lower_bound",
      "1 if the projection rests on incomplete figures.",
      projectedMonthUsd === null ? null : isProjectionLowerBound,
    ),
    gauge(
      "budget_cap_dollars",
      "The budget's caps.",
      budget.map(({ period, capUsd }) => [{ period }, capUsd]),
    ),
    gauge(
      "budget_spent_dollars",
      "What counts against each cap.",
      budget.map(({ period, spentUsd }) => [{ period }, spentUsd]),
    ),
    gauge(
      "budget_unreported_dollars",
      "The part of that which no run reported, and which is estimated.",
      budget.map(({ period, unreportedUsd }) => [{ period }, unreportedUsd]),
    ),
    gauge(
      "budget_spent_is_lower_bound",
      "1 if more may have been spent under a cap than the runs reported.",
      budget.map(({ period, isLowerBound }) => [{ period }, isLowerBound]),
    ),
    gauge(
      "empty_runs",
      "A contestant's latest runs in a row with no bet or forecast, up to 10.",
      contestants.map((each) => [{ agent: each.agent }, emptyRunsOf(each)]),
    ),
    gauge(
      "usage_limit_used_ratio",
      "How much of a subscription's limit is used.",
      limits.map(({ labels, usedShare }) => [labels, usedShare]),
    ),
    gauge(
      "usage_limit_reset_timestamp_seconds",
      "When that limit resets.",
      limits.map(({ labels, resetsAtMs }) => [labels, seconds(resetsAtMs)]),
    ),
  ].filter(({ samples }) => samples.length > 0);
}

export function describeMetrics(gauges: Gauge[]): string {
  return gauges
    .flatMap(({ name, help, samples }) => [
      `# HELP ${name} ${help}`,
      `# TYPE ${name} gauge`,
      ...samples.map(({ labels, value }) => {
        const pairs = Object.entries(labels).map(([label, text]) => `${label}=${JSON.stringify(text)}`);
        return `${name}${pairs.length > 0 ? `{${pairs.join(",")}}` : ""} ${value}`;
      }),
    ])
    .join("\n");
}

/** A repeated sample would make Prometheus refuse the whole file, so only the last is kept. */
function gauge(name: string, help: string, figures: [Labels, Figure][]): Gauge {
  const distinct = new Map(figures.map((figure) => [JSON.stringify(figure[0]), figure]));
  const samples = [...distinct.values()].flatMap(([labels, figure]) =>
    figure === null || figure === undefined ? [] : { labels, value: Number(figure) },
  );
  return { name: `pitboss_${name}`, help, samples };
}

function single(name: string, help: string, figure: Figure): Gauge {
  return gauge(name, help, [[{}, figure]]);
}

function emptyRunsOf({ lastRuns }: ContestantDigest): number {
  const sinceAnswer = lastRuns.slice(lastRuns.findLastIndex(({ outcome }) => outcome === "answered") + 1);
  return sinceAnswer.filter(({ outcome }) => outcome !== "infra" && outcome !== "running").length;
}
