// The one place that decides what the public may see. Private fields are left out or blanked here, so no document can
// leak them, and fields are copied by name, so that a new one is private until it is added.

import manifest from "../../package.json" with { type: "json" };
import { unknownUsage } from "../contract/agent.js";
import type {
  AuditEntry,
  ChangelogEntry,
  Duel,
  Incident,
  Publisher,
  Round,
  Run,
  SweepRun,
} from "../contract/records.js";
import type { RuleBook } from "../contract/rules.js";
import type { Spending } from "../contract/standings.js";
import type { Snapshot } from "../engine/publish/snapshot.js";
import { spendingOf } from "../engine/publish/usage-totals.js";
import { currentFormat, type Format } from "./formats.js";
import { seasonAt } from "./rules/seasons.js";
import type { ListedContestant, Rosters } from "./stats/contestants.js";
import { isSealed, type SealedSweep } from "./stats/what-counts.js";

export type Player = Pick<Run, "agent" | "name">;

/** A running or void round has no `entries`. It names its players in `withheld`, and says nothing of what they did. */
export interface PublicRound extends Round {
  withheld: Player[];
  /** Public only while the entries are. */
  salt: string | null;
}

export type PublicIncident = Omit<Incident, "evidence">;

/** The only input of an export's documents. The exporter builds it from the store, and `verify` from an export. */
export interface PublicRecord extends Rosters {
  /** Chooses the documents' keys and the arithmetic. */
  format: Format;
  /** The program that wrote the export, and its version. */
  generator: string;
  takenAtMs: number;
  rehearsal: boolean;
  ruleBook: RuleBook;
  /** The start date of the current season, or null in pre-season. */
  season: string | null;
  changelog: ChangelogEntry[];
  correctedOn: string | null;
  publisher: Publisher;
  rounds: PublicRound[];
  sweeps: SealedSweep[];
  duels: Duel[];
  incidents: PublicIncident[];
  audit: AuditEntry[];
  spending: Spending[];
}

export function publicRecordOf(snapshot: Snapshot, { operator, site, disclosure }: Publisher): PublicRecord {
  return {
    format: currentFormat,
    generator: `pitboss ${manifest.version}`,
    takenAtMs: snapshot.takenAtMs,
    rehearsal: snapshot.rehearsal,
    ruleBook: snapshot.ruleBook,
    season: seasonAt(snapshot.ruleBook.seasons, snapshot.takenAtMs),
    changelog: snapshot.changelog,
    correctedOn: snapshot.correctedOn,
    publisher: { operator, site, disclosure },
    roster: snapshot.roster.map(publicContestantOf),
    everyContestant: snapshot.everyContestant.map(publicContestantOf),
    rounds: snapshot.rounds.map((round) => publicRoundOf(round, snapshot.saltOf(round.id))),
    sweeps: snapshot.sweeps.filter(isSealed).map(publicSweepOf),
    duels: snapshot.duels,
    incidents: snapshot.incidents.map(publicIncidentOf),
    audit: snapshot.audit,
    spending: spendingOf(snapshot),
  };
}

export function publicRoundOf(round: Round, salt: string | null): PublicRound {
  const { id, kind, season, state, market, status, stakeMicros, sweptBefore, startedAtMs, endedAtMs } = round;
  const disclosed = state === "awaiting_resolution" || state === "resolved";
  return {
    id,
    kind,
    season,
    state,
    market,
    status,
    stakeMicros,
    sweptBefore,
    startedAtMs,
    endedAtMs,
    void: round.void,
    entries: disclosed
      ? round.entries.map((entry) => ({
          ...publicRunOf(entry),
          exitReason: entry.exitReason,
          bet: entry.bet,
          score: entry.score,
        }))
      : [],
    withheld: disclosed ? [] : round.entries.map(({ agent, name }) => ({ agent, name })),
    salt: disclosed ? salt : null,
  };
}

function publicSweepOf(sweep: SealedSweep): SealedSweep {
  const { date, season, startedAtMs, endedAtMs, markets, runs, seal } = sweep;
  return { date, season, startedAtMs, endedAtMs, markets, runs: runs.map(publicSweepRunOf), seal, void: sweep.void };
}

function publicSweepRunOf(run: SweepRun): SweepRun {
  const { status, timedOut, answers, selfReported, excused } = run;
  return { ...publicRunOf(run), status, timedOut, answers, selfReported, excused };
}

/** Of a failure only the cause is public, since its detail may name local paths. Usage is public only in totals. */
function publicRunOf(run: Run): Run {
  return {
    runId: run.runId,
    agent: run.agent,
    name: run.name,
    requestedModel: run.requestedModel,
    reportedModel: run.reportedModel,
    modelSwitched: run.modelSwitched,
    cliVersion: run.cliVersion,
    cli: run.cli,
    reasoning: run.reasoning,
    exitCode: null,
    usage: unknownUsage,
    failure: run.failure && { cause: run.failure.cause, detail: "", resetsAtMs: null },
  };
}

/** Without the command, mounts and variables that a configured contestant also has. */
function publicContestantOf({
  key,
  name,
  color,
  cli,
  model,
  modelName,
  reasoning,
}: ListedContestant): ListedContestant {
  return { key, name, color, cli, model, modelName, reasoning };
}

function publicIncidentOf({ id, cause, title, what, fix, roundId, openedAtMs, closedAtMs }: Incident): PublicIncident {
  return { id, cause, title, what, fix, roundId, openedAtMs, closedAtMs };
}
