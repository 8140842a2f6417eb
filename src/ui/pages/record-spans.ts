// The wording of src/text, in the console's colours.

import { exclusionsOf } from "../../contract/counting.js";
import type { Failure } from "../../contract/failure.js";
import type { Market, MarketStatus, ResolutionState } from "../../contract/market.js";
import type { Entry, Round } from "../../contract/records.js";
import { formatDuration, formatProfit, formatRelative } from "../../text/format.js";
import { pricesWords, resolutionWords } from "../../text/markets.js";
import { roundStateWords } from "../../text/rounds.js";
import type { RunModels } from "../../text/runs.js";
import { failureWords, modelWords } from "../../text/runs.js";
import { preSeasonWord } from "../../text/status.js";
import { accent, bad, bySign, dim, type Line, plain, type Span, type Tone, warn } from "../layout/line.js";
import type { Target } from "./page.js";

const resolutionTones: Partial<Record<ResolutionState, Tone>> = { disputed: warn, overdue: warn, void: bad };

export function prices(market: Pick<Market, "outcomes" | "prices">): Line {
  return [plain(pricesWords(market))];
}

export function profit(entry: Entry): Span {
  if (!entry.score) return plain("");
  return bySign(entry.score.profitMicros)(formatProfit(entry.score.profitMicros));
}

export function roundState(round: Round, nowMs: number): Span {
  if (round.void) return bad(roundStateWords(round));
  return round.state === "running" ? accent(roundStateWords(round)) : resolution(round.market, round.status, nowMs);
}

/** A market's state, with the time to its close or since. */
export function resolution({ closesAtMs }: Market, status: MarketStatus, nowMs: number): Span {
  const timings: Partial<Record<ResolutionState, string>> = {
    open: closesAtMs > nowMs ? `, closes ${formatRelative(closesAtMs, nowMs)}` : ", past its close",
    overdue: ` ${formatDuration(nowMs - closesAtMs)}`,
  };
  return (resolutionTones[status.state] ?? plain)(resolutionWords(status) + (timings[status.state] ?? ""));
}

/** Why a round is left out of the standings, or nothing if it is not. */
export function uncountedAs(round: Round): string {
  const exclusion = exclusionsOf(round).at(-1) ?? "";
  return exclusion === "pre-season" ? preSeasonWord : exclusion;
}

export function roundTarget(round: Round): Target {
  return { opens: { name: "round", roundId: round.id }, round: { id: round.id, isVoid: round.void !== null } };
}

export function model(run: RunModels, words = modelWords(run)): Span {
  return (run.modelSwitched ? warn : dim)(words);
}

export function evidence(failure: Failure): Span {
  return bad(failureWords(failure));
}
