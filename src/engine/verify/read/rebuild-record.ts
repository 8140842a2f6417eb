import type { Duel } from "../../../contract/records.js";
import type { Spending } from "../../../contract/standings.js";
import { contestantFrom } from "../../../record/facts/contestant.js";
import { ruleBookFrom } from "../../../record/facts/rule-book.js";
import type { Format } from "../../../record/formats.js";
import type { PublicIncident, PublicRecord } from "../../../record/public-record.js";
import type { IncidentJson } from "../../../record/schemas/governance.js";
import type { MetricsJson } from "../../../record/schemas/summaries.js";
import type { DuelJson } from "../../../record/schemas/tables.js";
import { methodologyChangelog } from "../../store/home-reader.js";
import type { Findings } from "../findings.js";
import type { Documents } from "./read-documents.js";
import type { SealedDay } from "./read-seals.js";
import { toMs } from "./rebuild-market.js";
import { rebuildRound } from "./rebuild-round.js";
import { rebuildSweep } from "./rebuild-sweep.js";

/** Rebuilds the record from an export's facts, reading no derived figure. Null if a round or a sweep is inconsistent. */
export function rebuildRecord(
  format: Format,
  documents: Documents,
  days: SealedDay[],
  findings: Findings,
): PublicRecord | null {
  const { methodology, metrics } = documents;
  const { seasons, operator, site, disclosure } = methodology;
  const rounds = documents.rounds.map((round) => findings.attempt(() => rebuildRound(round, seasons))).reverse();
  const sweeps = days.map((day) => findings.attempt(() => rebuildSweep(day, seasons)));
  if (!rounds.every((round) => round !== null) || !sweeps.every((sweep) => sweep !== null)) return null;
  return {
    format,
    generator: methodology.generator ?? "",
    takenAtMs: toMs(metrics.generated_at),
    rehearsal: methodology.rehearsal,
    // A rule that is dropped as unknown is reported by the comparison.
    ruleBook: ruleBookFrom(methodology),
    season: methodology.current_season,
    changelog: methodology.changelog.map((entry, index) => ({
      ...entry,
      source: entry.source ?? (index < methodologyChangelog.length ? "methodology" : "home"),
    })),
    correctedOn: methodology.corrected_on ?? null,
    publisher: { operator, site, disclosure },
    roster: methodology.roster.map(contestantFrom),
    everyContestant: [...methodology.roster, ...methodology.former_contestants].map(contestantFrom),
    rounds: rounds,
    sweeps,
    duels: metrics.launch_day_duels.map(rebuildDuel),
    incidents: documents.incidents.map(rebuildIncident),
    audit: documents.audit.map(({ at, ...entry }) => ({ ...entry, atMs: toMs(at) })),
    spending: metrics.usage.map(rebuildSpending),
  };
}

function rebuildDuel({ duel_id, agent, name, old_model, new_model, date }: DuelJson): Duel {
  return { id: duel_id, agent, name, oldModel: old_model, newModel: new_model, date };
}

function rebuildIncident({ round_id, opened_at, closed_at, ...incident }: IncidentJson): PublicIncident {
  const closedAtMs = closed_at === null ? null : toMs(closed_at);
  return { ...incident, roundId: round_id, openedAtMs: toMs(opened_at), closedAtMs };
}

function rebuildSpending(usage: MetricsJson["usage"][number]): Spending {
  return {
    agent: usage.agent,
    name: usage.name,
    runs: usage.runs,
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens,
    costUsd: usage.cost_usd,
    runsWithUnknownCost: usage.runs_with_unknown_cost,
    sweepCostUsd: usage.sweep_cost_usd ?? null,
    modelSwitches: usage.model_switches,
  };
}
