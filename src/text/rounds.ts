import type { Bet, Entry, ExitReason, Round, Score } from "../contract/records.js";
import { formatCents, formatMoney, formatPercent, formatStopwatch } from "./format.js";
import { resolutionWords } from "./markets.js";
import { phrases } from "./phrases.js";
import { crashWords } from "./runs.js";

export const forfeitWord = "forfeit";

const exitReasonWords: Record<ExitReason, string> = {
  bet: "bet",
  timeout: `${forfeitWord}: out of time`,
  crash: `${forfeitWord}: ended early`,
  infra: "stopped, not at fault",
};

/** `running`, `void (login)`, or else the state of its market. */
export function roundStateWords(round: Round): string {
  if (round.void) return `void (${round.void.cause})`;
  return round.state === "running" ? "running" : resolutionWords(round.status);
}

/** How an agent's part in a round ended, or that it has not. */
export function exitWords({
  exitReason,
  exitCode = null,
}: Pick<Entry, "exitReason"> & Partial<Pick<Entry, "exitCode">>): string {
  if (exitReason === "crash" && exitCode !== null)
    return `${forfeitWord}: ${exitCode === 0 ? "chose not to bet" : crashWords(exitCode)}`;
  return exitReason === null ? "running" : exitReasonWords[exitReason];
}

export function stakeWords({ stakeMicros }: Pick<Round, "stakeMicros">): string {
  return `stake ${formatMoney(stakeMicros)}`;
}

/** How many agents picked each outcome: `3 Yes · 1 No`. */
export function picksWords({ entries, market }: Round): string {
  const picks = market.outcomes.map((outcome) => {
    const count = entries.filter(({ bet }) => bet?.outcome === outcome).length;
    return count > 0 && `${count} ${outcome}`;
  });
  return phrases(...picks) || "no bets";
}

/** What a bet paid for a share, on average. */
export function formatAveragePrice({ costMicros, sharesMicros }: Bet): string {
  return formatCents(costMicros / sharesMicros);
}

/** `Owls 63¢`. */
export function pickWords(bet: Bet): string {
  return `${bet.outcome} ${formatAveragePrice(bet)}`;
}

/** When on the round's clock the bet came: `at 1:31`. */
export function decidedWords({ decidedMs }: Bet): string {
  return `at ${formatStopwatch(decidedMs)}`;
}

export function confidenceWords({ confidence }: Bet): string {
  return `${formatPercent(confidence)} sure`;
}

export function scoreWord({ won }: Score): string {
  if (won === null) return "push";
  return won ? "won" : "lost";
}
