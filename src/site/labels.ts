// The short phrases that several pages share.

import type { VoidCause } from "../contract/records.js";
import type { CrowdComparison } from "../contract/standings.js";
import type { PublicRound } from "../record/facts/round.js";
import type { PublicSweepRun } from "../record/facts/run.js";
import { exclusionOf } from "../record/stats/round-outcome.js";
import { formatCount, formatGrouped } from "../text/format.js";
import { type Message, message } from "../text/message.js";
import { valueAt } from "./value-at.js";

/** `1,214 questions`. */
export function counted(count: number, noun: string): string {
  return formatCount(count, noun, formatGrouped);
}

/** Where an agent stands against the crowd, in words that need no statistics. */
export function crowdVerdictWords(
  comparison: Pick<CrowdComparison, "verdict" | "confirmed"> | null | undefined,
): Message {
  if (!comparison) return message("no score yet");
  const { verdict, confirmed } = comparison;
  if (verdict === "inconclusive") return message("too close to call");
  if (verdict === "better") return confirmed ? message("confirmed better") : message("looks better, not confirmed");
  return confirmed ? message("confirmed worse") : message("looks worse, not confirmed");
}

export const causeWords: Record<VoidCause, Message> = {
  sandbox: message("a fault of the sandbox"),
  login: message("a failed login"),
  "usage-limit": message("a usage limit"),
  "vendor-outage": message("a vendor’s outage"),
  model: message("a withdrawn model"),
  venue: message("a fault of the exchange"),
  engine: message("a fault of the benchmark’s own machine or program"),
  operator: message("the operator’s decision"),
  market: message("the market itself"),
};

/** Why a round is outside the betting table, or null. */
export function exhibitionWords(round: PublicRound): Message | null {
  const kinds = {
    "pre-season": message("pre-season"),
    "high-stakes": message("high stakes"),
    summon: message("summoned by the operator"),
  };
  return valueAt(kinds, exclusionOf(round) ?? "");
}

/** Why a run was lost to infrastructure. */
export function lossWords({ cause, selfReported }: PublicSweepRun): Message {
  return selfReported ? message("an outage, by its own account") : causeWords[cause ?? "engine"];
}
