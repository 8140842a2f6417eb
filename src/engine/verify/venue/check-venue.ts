import { isSettled, type MarketStatus } from "../../../contract/market.js";
import { dayMs, hourMs, isoOf, microsPerUnit } from "../../../contract/units.js";
import type { PublicMarket } from "../../../record/facts/market.js";
import type { PublicRecord } from "../../../record/public-record.js";
import { shown } from "../../../text/shown.js";
import { marketFrom } from "../../venues/unlisted-market.js";
import type { Resolution, Venue } from "../../venues/venue.js";
import type { Findings } from "../findings.js";

/** A result shows on an exchange some time after its own date, and is then found by the next poll. */
const noticeMs = hourMs;

/** What an export says of one market in one play. */
interface Claim {
  /** Such as "round 7". */
  play: string;
  market: PublicMarket;
  status: MarketStatus;
  /** A result of this time or earlier came too early for the play to count. */
  playedAtMs: number;
  /** A void round does not say whether its market was cancelled, or had resolved too early. */
  isVoidRound: boolean;
}

interface Times {
  headMs: number;
  giveUpAfterMs: number;
}

type Verdict = "agrees" | "unconfirmed" | { fault: string } | { since: string };
type Resolved = Extract<Resolution, { state: "resolved" }>;

export interface VenueReport {
  markets: number;
  /** The markets on which the venue neither confirms nor contradicts the export. */
  unconfirmed: number;
  /** What has happened since the export's head, which is no fault. */
  since: string[];
  /** The earlier of each market's close and its result, as far as the venue gives them. */
  deadlinesMs: Map<string, number>;
}

/** Asks the venue about every market, and judges the export as of `headMs`. */
export async function checkAgainstVenue(
  record: PublicRecord,
  headMs: number,
  venue: Venue,
  findings: Findings,
): Promise<VenueReport> {
  const claims = claimsIn(record);
  const markets = [...new Map(claims.map(({ market }) => [market.conditionId, market])).values()];
  const [asked, { signal }] = [markets.map(marketFrom), new AbortController()];
  const resolutions = await venue.resolutions(asked, signal);
  const listings = await venue.refresh(asked, signal);
  const times = { headMs, giveUpAfterMs: record.ruleBook.rules.unresolved_void_days * dayMs };
  if (markets.length > 0 && resolutions.size === 0)
    findings.add("the venue knows none of the export's markets, so it may be the wrong one");
  const [unconfirmed, since, deadlinesMs] = [new Set<string>(), new Map<string, string>(), new Map<string, number>()];
  for (const claim of claims) {
    const { conditionId, id } = claim.market;
    const resolution = resolutions.get(conditionId);
    const resolvedAtMs = resolution?.state === "resolved" ? resolution.resolvedAtMs : null;
    deadlinesMs.set(conditionId, Math.min(listings.get(conditionId)?.closesAtMs ?? Infinity, resolvedAtMs ?? Infinity));
    const verdict = verdictOn(claim, resolution, times);
    if (verdict === "unconfirmed") unconfirmed.add(conditionId);
    else if (verdict === "agrees") continue;
    else if ("fault" in verdict) findings.add(`market ${shown(id)} of ${claim.play} ${verdict.fault}`);
    else since.set(conditionId, `market ${shown(id)}: ${verdict.since}`);
  }
  return { markets: markets.length, unconfirmed: unconfirmed.size, since: [...since.values()], deadlinesMs };
}

function claimsIn({ sweeps, rounds }: PublicRecord): Claim[] {
  const swept = sweeps.flatMap(({ date, markets, seal }) =>
    markets.map(({ market, status }) => ({
      play: `the sweep of ${date}`,
      market,
      status,
      playedAtMs: seal.sealedAtMs,
      isVoidRound: false,
    })),
  );
  const played = rounds
    .filter((round) => round.state !== "running" && (!round.void || round.void.cause === "market"))
    .map(({ id, market, status, startedAtMs, void: voided }): Claim => {
      const claimed: MarketStatus = voided ? { state: "void", result: null } : status;
      return {
        play: `round ${id}`,
        market,
        status: claimed,
        playedAtMs: startedAtMs - 1,
        isVoidRound: voided !== null,
      };
    });
  return [...swept, ...played];
}

function verdictOn(claim: Claim, resolution: Resolution | undefined, times: Times): Verdict {
  if (!isSettled(claim.status.state)) return verdictOnOpen(claim, resolution, times);
  return claim.status.result ? verdictOnResult(claim, resolution, times) : verdictOnVoid(claim, resolution, times);
}

function verdictOnOpen(
  { market }: Claim,
  resolution: Resolution | undefined,
  { headMs, giveUpAfterMs }: Times,
): Verdict {
  if (!resolution) return "unconfirmed";
  if (resolution.state !== "resolved" && resolution.state !== "cancelled") return "agrees";
  const news = resolution.state === "resolved" ? resultWords(market, resolution) : "cancelled";
  // An undated ending may be recent, until the day on which the market had to be settled or given up.
  const latestMs =
    (resolution.state === "resolved" ? resolution.resolvedAtMs : null) ?? market.closesAtMs + giveUpAfterMs;
  return latestMs + noticeMs < headMs ? { fault: `is left open, but the venue has it ${news}` } : { since: news };
}

function verdictOnResult(
  { market, status, playedAtMs }: Claim,
  resolution: Resolution | undefined,
  { headMs }: Times,
): Verdict {
  if (!resolution) return { fault: "has a result, but the venue does not know it" };
  // A venue also says `closed` when it cannot show a result just now.
  if (resolution.state === "closed") return "unconfirmed";
  if (resolution.state === "disputed") return { since: "disputed" };
  if (resolution.state !== "resolved") return { fault: `has a result, but the venue has it ${resolution.state}` };
  const news = resultWords(market, resolution);
  const { resolvedAtMs } = resolution;
  if (resolution.payoutsMicros.join() !== status.result?.payoutsMicros.join()) {
    return (resolvedAtMs ?? 0) > headMs
      ? { since: `corrected, and ${news}` }
      : { fault: `has another result than the venue, which has it ${news}` };
  }
  if (resolvedAtMs === null || resolvedAtMs <= playedAtMs === status.result.resolvedAtMs <= playedAtMs) return "agrees";
  return { fault: `has its result on the wrong side of the play: the venue has it ${news}` };
}

function verdictOnVoid(
  { market, playedAtMs, isVoidRound }: Claim,
  resolution: Resolution | undefined,
  times: Times,
): Verdict {
  if (resolution?.state === "cancelled") return "agrees";
  const giveUpAtMs = market.closesAtMs + times.giveUpAfterMs;
  const couldGiveUp = times.headMs >= giveUpAtMs;
  if (resolution?.state !== "resolved") {
    if (couldGiveUp) return "agrees";
    return !resolution || resolution.state === "closed"
      ? "unconfirmed"
      : { fault: `is void, but the venue has it ${resolution.state}` };
  }
  const { resolvedAtMs } = resolution;
  if (resolvedAtMs === null && (couldGiveUp || isVoidRound)) return "unconfirmed";
  if (resolvedAtMs !== null && isVoidRound && resolvedAtMs <= playedAtMs) return "agrees";
  if (resolvedAtMs !== null && couldGiveUp && resolvedAtMs + noticeMs >= giveUpAtMs) return "agrees";
  return { fault: `is void, but the venue has it ${resultWords(market, resolution)}` };
}

function resultWords({ outcomes }: PublicMarket, { payoutsMicros, resolvedAtMs }: Resolved): string {
  const winner = outcomes[payoutsMicros.indexOf(microsPerUnit)];
  return `${winner === undefined ? "split" : `won by ${shown(winner)}`}${resolvedAtMs === null ? "" : ` at ${isoOf(resolvedAtMs)}`}`;
}
