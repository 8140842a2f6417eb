// The wording of src/text, in the console's colours.

import { exclusionsOf } from "../../contract/counting.js";
import type { RecentRun, RunOutcome } from "../../contract/digest.js";
import type { Failure } from "../../contract/failure.js";
import type { Market, MarketStatus, ResolutionState } from "../../contract/market.js";
import type { Entry, Round } from "../../contract/records.js";
import type { Status } from "../../contract/status.js";
import { dateOf, isoOf } from "../../contract/units.js";
import { type Need, runMarks } from "../../text/digest.js";
import { formatDateTime, formatDuration, formatProfit, formatRelative } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { pricesWords, resolutionWords } from "../../text/markets.js";
import { timeLeftWords } from "../../text/reviews.js";
import { roundStateWords } from "../../text/rounds.js";
import type { RunModels } from "../../text/runs.js";
import { failureWords, modelWords } from "../../text/runs.js";
import { preSeasonWord } from "../../text/status.js";
import { accent, bad, bySign, dim, good, type Line, plain, type Span, type Tone, warn } from "../layout/line.js";
import type { Column } from "../layout/table.js";
import { type Context, type Target, toneOf } from "./page.js";

const resolutionTones: Partial<Record<ResolutionState, Tone>> = { disputed: warn, overdue: warn, void: bad };

const outcomeTones: Record<RunOutcome, Tone> = {
  answered: good,
  declined: warn,
  crashed: bad,
  timeout: warn,
  infra: dim,
  running: accent,
};

export function runMark({ outcome }: RecentRun): Span {
  return outcomeTones[outcome](runMarks[outcome]);
}

export function timeColumn<Item>(title: string, atMsOf: (item: Item) => number): Column<Item> {
  return { title, cell: (item) => dim(formatDateTime(atMsOf(item))), value: atMsOf };
}

/** An agent that has left the roster is known by its key. */
export function agentName(status: Status, agent: string): Span {
  return toneOf(status, agent)(status.roster.find(({ key }) => key === agent)?.name ?? agent);
}

export function agentColumn<Item extends { agent: string | null }>({ status }: Context): Column<Item> {
  return { title: heads.agent, shrinksTo: 10, cell: ({ agent }) => (agent === null ? "" : agentName(status, agent)) };
}

/** Changes when a play starts or ends, and so when there may be new runs to report on. */
export function playsCacheKey({ nowMs, slots, runningRounds, runningSweep, lastSeal }: Status): string {
  return [dateOf(nowMs), slots.used, ...runningRounds, runningSweep, lastSeal?.date].join();
}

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

/** Sorts by state, and within a state by the time of closing, which the cell gives as a span. */
export function stateValue(stateWords: string, { closesAtMs }: Market): string {
  return `${stateWords} ${isoOf(closesAtMs)}`;
}

/** Why a round is left out of the standings, or nothing if it is not. */
export function uncountedAs(round: Round): string {
  const exclusion = exclusionsOf(round).at(-1) ?? "";
  return exclusion === "pre-season" ? preSeasonWord : exclusion;
}

export function roundTarget(round: Round): Target {
  const links: Target = { opens: { name: "round", roundId: round.id }, marketPage: round.market.conditionId };
  return round.void && !isReversible(round)
    ? links
    : { ...links, round: { id: round.id, isVoid: round.void !== null } };
}

/** Only the operator's own void can be reversed, and only if the round had ended and its market stands. */
function isReversible({ void: voided, endedAtMs, status }: Round): boolean {
  return voided?.cause === "operator" && endedAtMs !== null && voided.atMs >= endedAtMs && status.state !== "void";
}

export function needTone({ severity }: Need): Tone {
  return { critical: bad, warning: warn, info: plain }[severity];
}

/** What the console says after the title of a review, whose own detail is worded for a shell. */
export function reviewPrompt({ review }: Need, nowMs: number): string | null {
  return review ? `${timeLeftWords(review, nowMs)} · press e` : null;
}

/** `NEEDS YOU`, `3 NEED YOU`, in the colour of the most urgent. */
export function needsLabel(needs: Need[]): Span {
  const tone = needs.some(({ severity }) => severity === "critical") ? bad : warn;
  return tone(needs.length > 1 ? `${needs.length} NEED YOU` : "NEEDS YOU");
}

export function model(run: RunModels, words = modelWords(run)): Span {
  return (run.modelSwitched ? warn : dim)(words);
}

export function evidence(failure: Failure): Span {
  return bad(failureWords(failure));
}
