import type { SelfCheck, Status, Upcoming } from "../../contract/status.js";
import { formatCount, formatDateTime, formatRelative } from "../../text/format.js";
import { facts, phrases } from "./layout.js";
import { unconfinedWarning } from "./unconfined.js";

export function describeStatus(status: Status): string {
  const { slots, nowMs } = status;
  const live = [
    ...status.runningRounds.map((id) => `round ${id}`),
    status.runningSweep && `sweep of ${status.runningSweep}`,
  ];
  const isAtRest = status.engine === "stopped";
  return facts([
    [
      "Engine",
      phrases(
        status.engine,
        status.paused && "PAUSED",
        `version ${status.version}`,
        status.pid !== null && `process ${status.pid}`,
      ),
    ],
    [
      "Playing",
      phrases(
        describeMode(status),
        status.season === null ? "pre-season" : `Season ${status.season}`,
        status.finished && "finished",
      ),
    ],
    ["Sandbox", unconfinedWarning(status)],
    ["Time", `${formatDateTime(nowMs)} UTC`],
    ["Contestants", status.roster.map(({ name }) => name).join(", ")],
    isAtRest ? ["Interrupted", phrases(...live) || null] : ["Live", phrases(...live) || "nothing"],
    ["Rounds", phrases(`${slots.used} of ${slots.perDay} today`, `${status.pendingRounds} pending`)],
    ["Next round", describeUpcoming(status.nextRound, nowMs)],
    ["Next sweep", describeUpcoming(status.nextSweep, nowMs)],
    ["Self-check", status.selfCheck ? describeSelfCheck(status.selfCheck, nowMs) : isAtRest ? null : "not run yet"],
    ...status.pendingAmendments.map((change): [string, string] => ["Not in force", `${change}; see \`pitboss rules\``]),
    [
      "Incidents",
      status.openIncidents.length === 0 ? "none open" : `${formatCount(status.openIncidents.length, "incident")} open`,
    ],
    ...status.openIncidents.map(({ id, title, evidence, fix }): [string, string] => [
      `#${id}`,
      phrases(title, evidence ?? fix),
    ]),
  ]);
}

function describeMode({ mode, venue }: Status): string {
  return mode === "rehearsal" ? "REHEARSAL on replayed markets" : `${mode} orders on ${venue}`;
}

function describeUpcoming({ atMs, why }: Upcoming, nowMs: number): string {
  return phrases(atMs !== null && atMs > nowMs && formatRelative(atMs, nowMs), why);
}

function describeSelfCheck({ ok, atMs, checks, retryAtMs }: SelfCheck, nowMs: number): string {
  const failed = checks.filter((check) => !check.ok).map(({ name }) => name);
  return phrases(
    ok ? "ok" : `FAILED for ${failed.join(", ")}`,
    formatRelative(Math.min(atMs, nowMs - 1), nowMs),
    retryAtMs !== null && `tried again ${formatRelative(Math.max(retryAtMs, nowMs), nowMs)}`,
  );
}
