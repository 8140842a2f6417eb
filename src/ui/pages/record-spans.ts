import type { Failure } from "../../contract/failure.js";
import type { Market, MarketStatus } from "../../contract/market.js";
import type { Bet, Entry, Round, Run } from "../../contract/records.js";
import { fromMicros } from "../../contract/units.js";
import { formatCents, formatDateTime, formatDuration, formatSigned } from "../../text/format.js";
import { accent, bad, bySign, dim, joined, type Line, plain, type Span, warn } from "../layout/line.js";
import type { Target } from "./page.js";

export function prices({ outcomes, prices }: Pick<Market, "outcomes" | "prices">): Line {
  return joined(outcomes.map((outcome, index) => [dim(`${outcome} `), plain(formatCents(prices[index] ?? 0))]));
}

export function averagePrice(bet: Bet): string {
  return formatCents(Math.round((bet.costMicros / bet.sharesMicros) * 100) / 100);
}

export function profit(entry: Entry): Span {
  if (!entry.score) return plain("");
  return bySign(entry.score.profitMicros)(formatSigned(fromMicros(entry.score.profitMicros)));
}

/** `3 Yes · 1 No`. */
export function picks({ entries, market }: Round): string {
  const counts = market.outcomes.map((outcome) => ({
    outcome,
    count: entries.filter(({ bet }) => bet?.outcome === outcome).length,
  }));
  const picked = counts.filter(({ count }) => count > 0).map(({ count, outcome }) => `${count} ${outcome}`);
  return picked.join(" · ") || "no bets";
}

export function roundState(round: Round, nowMs: number): Span {
  if (round.void) return bad(`void: ${round.void.cause}`);
  return round.state === "running" ? accent("running") : resolution(round.market, round.status, nowMs);
}

export function resolution({ closesAtMs }: Market, { state, result }: MarketStatus, nowMs: number): Span {
  switch (state) {
    case "open":
      return closesAtMs > nowMs
        ? plain(`open, closes in ${formatDuration(closesAtMs - nowMs)}`)
        : plain("open, past its close");
    case "waiting":
      return plain("closed, waiting");
    case "disputed":
      return warn("disputed");
    case "overdue":
      return warn(`overdue ${formatDuration(nowMs - closesAtMs)}`);
    case "resolved":
      return plain(`resolved ${result?.winner ?? "50/50"}`);
    case "void":
      return bad("void");
  }
}

/** Why a round is outside the neutral tables, if it is. */
export function uncountedAs({ kind, season }: Round): string {
  if (kind !== "regular") return kind;
  return season === null ? "pre-season" : "";
}

export function roundTarget(round: Round): Target {
  return { opens: { name: "round", roundId: round.id }, round: { id: round.id, isVoid: round.void !== null } };
}

export function model(run: Pick<Run, "requestedModel" | "reportedModel" | "modelSwitched">): Span {
  if (run.modelSwitched) return warn(`SWITCHED to ${run.reportedModel} from ${run.requestedModel}`);
  return dim(run.reportedModel ?? run.requestedModel);
}

export function evidence({ cause, detail, resetsAtMs }: Failure): Span {
  return bad(`${cause}: ${detail}${resetsAtMs === null ? "" : ` (resets ${formatDateTime(resetsAtMs)} UTC)`}`);
}
