import { scoringOf } from "../../contract/counting.js";
import type { Seal } from "../../contract/records.js";
import { isDuelKey } from "../../contract/records.js";
import { fingerprintOf } from "../../record/encoding/sha256.js";
import type { PublicSweepRun } from "../../record/facts/run.js";
import type { PublicSweep } from "../../record/facts/sweep.js";
import { runScoresOf } from "../../record/stats/agent-profile.js";
import { formatDifference } from "../../text/standings.js";

/** A sweep as the lists show it. */
export interface ListedSweep {
  date: string;
  seal: Seal;
  /** Differs after any change to the sweep, so that its files can be known to be current without reading it. */
  fingerprint: string;
  players: Pick<PublicSweepRun, "agent" | "name" | "requestedModel">[];
  questions: number;
  scored: number;
  lastResultMs: number;
  /** Why the day does not count, or null. */
  exclusion: "void" | "pre-season" | null;
  /** The lowest gap on the sweep's own page, with every run that shows it there. */
  best: { gap: number; runs: BestRun[] } | null;
}

export interface BestRun {
  /** Its model, in a duel. */
  name: string;
  isDuel: boolean;
  /** How many of the scored questions it answered. */
  scored: number;
}

export function listedSweepOf(sweep: PublicSweep): ListedSweep {
  const { date, seal, markets, runs } = sweep;
  const scored = markets.filter((swept) => scoringOf(swept, sweep) === "scored").length;
  return {
    date,
    seal,
    fingerprint: fingerprintOf(sweep),
    players: runs.map(({ agent, name, requestedModel }) => ({ agent, name, requestedModel })),
    questions: markets.length,
    scored,
    lastResultMs: Math.max(0, ...markets.map(({ status }) => status.result?.resolvedAtMs ?? 0)),
    exclusion: sweep.void ? "void" : sweep.season === null ? "pre-season" : null,
    best: bestOf(sweep),
  };
}

function bestOf(sweep: PublicSweep): ListedSweep["best"] {
  const gaps = runScoresOf(sweep).map(({ key, n, brier, crowdBrier }) => ({ key, n, gap: brier - crowdBrier }));
  if (gaps.length === 0) return null;
  const gap = Math.min(...gaps.map((own) => own.gap));
  const runs = sweep.runs.flatMap(({ agent, name, requestedModel }) => {
    const own = gaps.find(({ key }) => key === agent);
    if (!own || formatDifference(own.gap) !== formatDifference(gap)) return [];
    return { name: isDuelKey(agent) ? requestedModel : name, isDuel: isDuelKey(agent), scored: own.n };
  });
  return { gap, runs };
}
