import type { SelfCheck, Status } from "../../contract/status.js";
import { deliveryWords, publishedWords } from "../../text/digest.js";
import { formatCount, formatRelative, formatUtc } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { incidentDetail } from "../../text/incidents.js";
import { budgetWords } from "../../text/money.js";
import { phrases } from "../../text/phrases.js";
import { headroomWords, lastBackupWords, sizeWords } from "../../text/room.js";
import { displacedServiceWarning, placeWords, startAdvice, systemctlWords } from "../../text/service.js";
import {
  seasonWords,
  selfCheckResultWords,
  selfCheckTimesWords,
  selfCheckWord,
  slotsWords,
  upcomingWords,
} from "../../text/status.js";
import { facts } from "./layout.js";

export function describeStatus(status: Status): string {
  const { nowMs, room } = status;
  const live = [
    ...status.runningRounds.map((id) => `round ${id}`),
    status.runningSweep && `sweep of ${status.runningSweep}`,
  ];
  const isStopped = status.engine === "stopped";
  return facts([
    [
      "Engine",
      phrases(
        status.engine,
        status.pause && `PAUSED${status.pause.untilMs === null ? "" : ` until ${formatUtc(status.pause.untilMs)}`}`,
        status.pause?.reason,
        status.restoredCopy && "RESTORED COPY",
        `version ${status.version}`,
        status.pid !== null && `process ${status.pid}`,
      ),
    ],
    ["Runs", isStopped ? null : placeWords(status)],
    ["To start", isStopped && startAdvice(status.service)],
    ["Warning", displacedServiceWarning(status)],
    ["Playing", phrases(describeMode(status), seasonWords(status.season), status.finished && "finished")],
    ["Sandbox", unconfinedWarning(status)],
    ["Time", formatUtc(nowMs)],
    ["Contestants", status.roster.map(({ name }) => name).join(", ")],
    isStopped ? ["Interrupted", phrases(...live) || null] : ["Live", phrases(...live) || "nothing"],
    ["Rounds", phrases(`${slotsWords(status)} today`, `${status.pendingRounds} pending`)],
    [heads.nextRound, upcomingWords(status.nextRound, nowMs)],
    [heads.nextSweep, upcomingWords(status.nextSweep, nowMs)],
    [
      heads.selfCheck,
      status.selfCheck ? describeSelfCheck(status.selfCheck, nowMs) : isStopped ? null : selfCheckWord(null),
    ],
    ["Budget", status.budget.length > 0 && budgetWords(status.budget)],
    [
      "Last seal",
      status.lastSeal &&
        `${status.lastSeal.date} · ${formatRelative(Math.min(status.lastSeal.atMs, nowMs - 1), nowMs)}`,
    ],
    ["Last stamp", status.stamps && deliveryWords(status.stamps, nowMs)],
    ["Published", status.publishing && publishedWords(status)],
    ["Store", sizeWords(room.store)],
    ["Site", status.publishing && (room.site ? sizeWords(room.site) : "not measured yet")],
    ["Room", headroomWords(room) || null],
    ["Last backup", lastBackupWords(status.lastBackup)],
    ...status.warnings.map(({ title, detail, acknowledged }): [string, string] =>
      acknowledged ? ["Acknowledged", title] : ["Warning", phrases(title, detail)],
    ),
    ...status.pendingAmendments.map((change): [string, string] => [
      heads.pendingAmendment,
      `${change}; see \`pitboss rules\``,
    ]),
    ...incidentFacts(status),
  ]);
}

/** An engine of another release is described by the few fields that every release sends. */
export function describeOtherVersion(
  status: Pick<Status, "engine" | "version" | "pid" | "paused" | "openIncidents" | "service">,
): string {
  const restart = status.service ? systemctlWords("restart", status.service) : "`pitboss stop`, and then a start,";
  return facts([
    ["Engine", phrases(status.engine, status.paused && "PAUSED", `version ${status.version}`, `process ${status.pid}`)],
    ["Upgrade", `This command is another version. ${restart} finishes the upgrade.`],
    ...incidentFacts(status),
  ]);
}

export function unconfinedWarning({ unconfined }: Status): string | null {
  return unconfined
    ? "UNCONFINED: bubblewrap cannot run here, so the built-in baselines play without a sandbox."
    : null;
}

function incidentFacts({ openIncidents }: Pick<Status, "openIncidents">): [string, string][] {
  return [
    ["Incidents", openIncidents.length === 0 ? "none open" : `${formatCount(openIncidents.length, "incident")} open`],
    ...openIncidents.map((incident): [string, string] => [
      `#${incident.id}`,
      phrases(incident.title, incidentDetail(incident)),
    ]),
  ];
}

function describeMode({ mode, venue }: Status): string {
  return mode === "rehearsal" ? "REHEARSAL on replayed markets" : `${mode} orders on ${venue}`;
}

function describeSelfCheck(selfCheck: SelfCheck, nowMs: number): string {
  return phrases(selfCheckResultWords(selfCheck), selfCheckTimesWords(selfCheck, nowMs));
}
