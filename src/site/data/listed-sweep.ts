import { scoringOf } from "../../contract/counting.js";
import type { Seal } from "../../contract/records.js";
import { isDuelKey } from "../../contract/records.js";
import { fingerprintOf } from "../../record/encoding/sha256.js";
import type { PublicSweep } from "../../record/facts/sweep.js";
import { runScoresOf } from "../../record/stats/agent-profile.js";

/** A sweep as the lists show it. */
export interface ListedSweep {
  date: string;
  seal: Seal;
  /** Differs after any change to the sweep, so that its files can be known to be current without reading it. */
  fingerprint: string;
  /** The key of each run. */
  agents: string[];
  questions: number;
  scored: number;
  lastResultMs: number;
  /** Why the day does not count, or null. */
  exclusion: "void" | "pre-season" | null;
  /** The agent with the lowest mean gap, among those that answered every scored question. */
  best: { name: string; gap: number } | null;
}

export function listedSweepOf(sweep: PublicSweep): ListedSweep {
  const { date, seal, markets, runs } = sweep;
  const scored = markets.filter((swept) => scoringOf(swept, sweep) === "scored").length;
  const [best] = runScoresOf(sweep)
    .filter(({ key, n }) => !isDuelKey(key) && n === scored)
    .map(({ key, brier, crowdBrier }) => ({
      name: runs.find(({ agent }) => agent === key)?.name ?? key,
      gap: brier - crowdBrier,
    }))
    .sort((left, right) => left.gap - right.gap);
  return {
    date,
    seal,
    fingerprint: fingerprintOf(sweep),
    agents: runs.map(({ agent }) => agent),
    questions: markets.length,
    scored,
    lastResultMs: Math.max(0, ...markets.map(({ status }) => status.result?.resolvedAtMs ?? 0)),
    exclusion: sweep.void ? "void" : sweep.season === null ? "pre-season" : null,
    best: best ?? null,
  };
}
