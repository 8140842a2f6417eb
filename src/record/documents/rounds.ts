import { exclusionsOf } from "../../contract/counting.js";
import type { Entry, Round } from "../../contract/records.js";
import { fromMicros, isoOf, roundTo, secondMs } from "../../contract/units.js";
import { seconds } from "../encoding/numbers.js";
import { roundTranscriptPath } from "../export-paths.js";
import { asksJson } from "../ledger/commitments.js";
import type { Player, PublicRecord, PublicRound } from "../public-record.js";
import type { EntryJson, RoundJson } from "../schemas/rounds.js";
import { fillPriceOf } from "../stats/betting-table.js";
import { crowdBetOf } from "../stats/crowd-bet.js";
import { betLink, explorerLink, marketLink } from "./links.js";

const fallbackColor = "#808080";

/** The content of rounds.json, newest round first. */
export function roundsJson(record: PublicRecord): RoundJson[] {
  const colors = new Map(record.everyContestant.map(({ key, color }) => [key, color]));
  return record.rounds.map((round) => roundJson(round, colors, record.rehearsal)).reverse();
}

function roundJson(round: PublicRound, colors: Map<string, string>, rehearsal: boolean): RoundJson {
  const { market } = round;
  const result = round.state === "resolved" ? round.status.result : null;
  const voided = round.state === "void" ? round.void : null;
  const link = marketLink(round);
  const entries = [...round.entries, ...round.withheld].map((entry) =>
    entryJson(round, entry, colors.get(entry.agent) ?? fallbackColor, link),
  );
  const exclusion = exclusionOf(round);
  return {
    round_id: round.id,
    market_id: market.id,
    slug: market.slug,
    question: market.question,
    outcomes: market.outcomes,
    prices_at_start: market.prices,
    end_date: isoOf(market.closesAtMs),
    started_at: seconds(round.startedAtMs),
    state: round.state,
    winner: result?.winner ?? null,
    resolved_at: seconds(result?.resolvedAtMs ?? voided?.atMs ?? null),
    market_link: link,
    exhibition: exclusion !== null || round.state === "void",
    exclusion,
    thread_tweet_id: null,
    results_tweet_id: null,
    split: new Set(entries.flatMap((entry) => entry.outcome ?? [])).size > 1,
    entries,
    stake: fromMicros(round.stakeMicros),
    high_stakes: round.kind === "high-stakes",
    crowd: crowdJson(round),
    humans: { picked: 0, by_outcome: {}, right: result ? 0 : null, winners: [] },
    sealed: round.state === "running",
    condition_id: market.conditionId,
    event: market.event,
    category: market.category,
    kind: round.kind,
    season_start: round.season,
    swept_before: round.sweptBefore,
    payouts: result?.payoutsMicros.map(fromMicros) ?? null,
    void: voided && { cause: voided.cause, reason: voided.reason },
    rehearsal,
    ended_at: seconds(round.endedAtMs),
    salt: round.salt,
  };
}

function exclusionOf(round: Round): RoundJson["exclusion"] {
  const cause = round.state === "void" ? round.void?.cause : undefined;
  if (cause === "operator") return "operator";
  if (cause !== undefined && cause !== "market") return "infra";
  const [exclusion = null] = exclusionsOf(round);
  return exclusion === "summoned" ? "summon" : exclusion;
}

function crowdJson(round: Round): RoundJson["crowd"] {
  const bet = round.state === "void" ? null : crowdBetOf(round);
  return {
    outcome: bet?.outcome ?? null,
    price: bet?.price ?? null,
    won: bet?.score?.won ?? null,
    pnl: bet?.score ? fromMicros(bet.score.profitMicros) : null,
  };
}

function entryJson(round: Round, entry: Entry | Player, color: string, link: string | null): EntryJson {
  const shown = "bet" in entry ? entry : null;
  const bet = shown?.bet ?? null;
  const score = shown?.score ?? null;
  const [otherOutcome, ...more] = bet ? round.market.outcomes.filter((outcome) => outcome !== bet.outcome) : [];
  return {
    agent: entry.agent,
    name: entry.name,
    color,
    outcome: bet?.outcome ?? null,
    avg_price: bet && fillPriceOf(bet),
    shares_filled: shown && fromMicros(bet?.sharesMicros ?? 0),
    stake_filled: shown && fromMicros(bet?.costMicros ?? 0),
    confidence: bet?.confidence ?? null,
    rationale: bet?.rationale ?? null,
    quote: bet?.quote ?? null,
    statement: null,
    decided_s: bet && roundTo(bet.decidedMs / secondMs, 1),
    exit_reason: shown?.exitReason ?? null,
    model_reported: shown?.reportedModel ?? null,
    cli_version: shown?.cliVersion ?? null,
    payout: score && fromMicros(score.payoutMicros),
    pnl: score && fromMicros(score.profitMicros),
    won: score?.won ?? null,
    tweet_id: null,
    transcript: shown && roundTranscriptPath(round.id, entry.agent),
    tail_url: betLink(link, bet?.outcome, "tail"),
    fade_url: more.length === 0 ? betLink(link, otherOutcome, "fade") : null,
    wallet: bet?.wallet ?? null,
    wallet_url: bet?.wallet ? explorerLink("address", bet.wallet) : null,
    txs: (bet?.transactions ?? []).map((hash) => ({ hash, url: explorerLink("tx", hash) })),
    model_requested: shown?.requestedModel ?? null,
    model_switched: shown?.modelSwitched ?? null,
    limit_price: bet && fromMicros(bet.limitMicros),
    orders: bet?.orders ?? null,
    asks: asksJson(bet),
  };
}
