// Hashes by which a short line commits to facts that the export gives in full elsewhere.
import type { Entry, Sweep } from "../../contract/records.js";
import { fromMicros, roundTo, secondMs } from "../../contract/units.js";
import { compareText } from "../../text/order.js";
import { toAsciiJson } from "../encoding/ascii-json.js";
import { sha256Of } from "../encoding/sha256.js";
import type { EntryJson } from "../schemas/rounds.js";

/** What an agent did in a round, under the keys of rounds.json. The keys and their order are part of format 2. */
export function committedFactsOf({ bet, ...entry }: Entry): Partial<Record<keyof EntryJson, unknown>> {
  return {
    agent: entry.agent,
    name: entry.name,
    outcome: bet?.outcome ?? null,
    shares_filled: fromMicros(bet?.sharesMicros ?? 0),
    stake_filled: fromMicros(bet?.costMicros ?? 0),
    confidence: bet?.confidence ?? null,
    rationale: bet?.rationale ?? null,
    quote: bet?.quote ?? null,
    decided_s: bet && roundTo(bet.decidedMs / secondMs, 1),
    exit_reason: entry.exitReason,
    model_reported: entry.reportedModel,
    cli_version: entry.cliVersion,
    wallet: bet?.wallet ?? null,
    txs: bet?.transactions ?? [],
    model_requested: entry.requestedModel,
    model_switched: entry.modelSwitched,
    limit_price: bet && fromMicros(bet.limitMicros),
    orders: bet?.orders ?? null,
    asks: asksJson(bet),
  };
}

export function asksJson(bet: Entry["bet"]): [price: number, size: number][] | null {
  return bet?.asks?.map(({ priceMicros, sharesMicros }) => [fromMicros(priceMicros), fromMicros(sharesMicros)]) ?? null;
}

/** The salt keeps anyone from guessing the picks of a void round from their hash. */
export function entriesSha256Of(entries: Entry[], salt: string): string {
  return sha256Of(salt + toAsciiJson(entries.map(committedFactsOf)));
}

/** Covers what a results file says of a sweep beyond its sealed file and its results. */
export function sweepDetailsSha256Of({ markets, runs }: Pick<Sweep, "markets" | "runs">): string {
  const byId = markets
    .map(({ market }, position) => ({ ...market, position }))
    .sort((left, right) => compareText(left.id, right.id));
  const runDetails = runs
    .toSorted((left, right) => compareText(left.agent, right.agent))
    .map((run) => ({
      agent: run.agent,
      name: run.name,
      cli_version: run.cliVersion,
      cause: run.status === "infra" ? (run.failure?.cause ?? null) : null,
      timed_out: run.timedOut,
      missed: byId.flatMap(({ position }) => {
        const answer = run.answers[position];
        return answer && "missed" in answer ? answer.missed : [];
      }),
      self_reported: run.selfReported,
    }));
  return sha256Of(toAsciiJson({ categories: byId.map(({ category }) => category), runs: runDetails }));
}
