import type { Failure } from "../../../contract/failure.js";
import type { Round, VoidCause } from "../../../contract/records.js";
import type { House } from "../../core/context.js";
import { closeIncident, evidenceOf, openIncident, publicAccountOf, reportIncident } from "../../core/incidents.js";
import { lostEnding } from "../agent-run.js";

const worryingStreak = 3;

interface Grounds {
  cause: VoidCause;
  /** Public, as is `aftermath`. */
  reason: string;
  aftermath?: string;
  evidence?: string;
}

/** Voids a round for everyone, and stops its agents. A round that is already void keeps its first cause. */
export function voidRound(house: House, roundId: number, { cause, reason, aftermath, evidence }: Grounds): void {
  const { store } = house;
  if (store.rounds.get(roundId).void) return;
  house.commit(() => {
    store.rounds.setVoid(roundId, { cause, reason, atMs: house.clock.nowMs() });
    house.audit(cause === "operator" ? "operator" : "engine", "void", `round ${roundId}`, reason);
    reportIncident(house, `round:${roundId}`, {
      cause,
      title: `Round ${roundId} is void`,
      what: aftermath ? `${reason} (${aftermath})` : reason,
      fix: "The round is void for every agent, and counts in no table.",
      evidence: evidence ?? null,
      roundId,
    });
    house.requestPublication();
  });
  house.plays.halt(roundId);
}

export function voidForFailure(house: House, roundId: number, who: string, failure: Failure): void {
  const reason = `${publicAccountOf(failure.cause, who)}.`;
  voidRound(house, roundId, { cause: failure.cause, reason, evidence: evidenceOf(failure) });
}

/** A failure that the self-check cannot see would otherwise void every round with no incident left open. */
export function watchVoidStreak(house: House): void {
  const { failures } = house.store.rounds.voidStreak();
  if (failures < worryingStreak) {
    closeIncident(house, "void-streak");
    return;
  }
  const lastVoid = house.store.rounds.newest(2 * worryingStreak).find((round) => round.void)?.void;
  openIncident(house, "void-streak", {
    cause: lastVoid?.cause ?? "engine",
    title: "Rounds keep being voided",
    what: "Infrastructure has voided several rounds in a row.",
    fix: "New rounds wait ever longer, until one succeeds.",
    evidence: `${failures} in a row. The last: ${lastVoid?.reason ?? "see `pitboss rounds`."}`,
  });
}

/** Ends the rounds that the store has as running and no process runs. */
export function voidInterruptedRounds(house: House): void {
  const { store, plays } = house;
  const interrupted = store.rounds.unendedIds().filter((roundId) => !plays.has(roundId));
  for (const roundId of interrupted) house.commit(() => endInterrupted(house, store.rounds.get(roundId)));
}

function endInterrupted(house: House, round: Round): void {
  const { store } = house;
  const reason = "The engine stopped during the round.";
  voidRound(house, round.id, { cause: "engine", reason });
  const ending = lostEnding({ cause: "engine", detail: reason, resetsAtMs: null });
  for (const { runId, bet } of round.entries.filter((entry) => entry.exitReason === null)) {
    store.runs.end(runId, bet ? "done" : "infra", ending);
  }
  store.rounds.end(round.id, Math.max(house.clock.nowMs(), round.startedAtMs));
}
