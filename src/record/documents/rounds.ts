// rounds.json.

import * as z from "zod";
import type { MarketResult } from "../../contract/market.js";
import type { JsonOf } from "../encoding/encoder.js";
import { list, nullable, of } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import {
  anyNumber,
  constant,
  count,
  flag,
  mostContestants,
  oneOf,
  price,
  signedTokens,
  text,
  textOrNull,
  time,
} from "../encoding/values.js";
import { roundTranscriptPath } from "../export-paths.js";
import type { PublicBet } from "../facts/bet.js";
import { betFacts, noBet } from "../facts/bet.js";
import { roundMarketFacts } from "../facts/market.js";
import type { PublicRound } from "../facts/round.js";
import { playersOf, roundFacts, roundVoidFacts } from "../facts/round.js";
import type { Player, PublicEntry } from "../facts/run.js";
import { entryFacts, playerFacts } from "../facts/run.js";
import { viewOf } from "../facts/table.js";
import { releasedKeys } from "../legacy/released-keys.js";
import type { PublicRecord } from "../public-record.js";
import { fillPriceOf } from "../stats/betting-table.js";
import type { CrowdBet } from "../stats/crowd-bet.js";
import { crowdBetOf } from "../stats/crowd-bet.js";
import { exclusionOf, exclusions, isExhibition, resultOf, settledAtMsOf } from "../stats/round-outcome.js";
import { betLink, explorerLink, marketLink } from "./links.js";

const fallbackColor = "#808080";

/** What a round's JSON needs of the rest of the record. */
export type RoundSetting = Pick<PublicRecord, "everyContestant" | "rehearsal">;

/** One player's part in a round. `entry` is null while it is withheld. */
interface Part {
  round: PublicRound;
  player: Player;
  entry: PublicEntry | null;
  bet: PublicBet | null;
  color: string;
  link: string | null;
}

/** The site of AgentpitBench expects these keys, for features that Pitboss does not have. */
const alwaysNull = constant(z.null(), null);

const transaction = object<string>()({ hash: text, url: of(text, (hash) => explorerLink("tx", hash)) });

const entry = object<Part>()(
  {
    ...viewOf(playerFacts, "entry").under(({ player }: Part) => player),
    ...viewOf(entryFacts, "entry").whereKnown(({ entry }: Part) => entry ?? {}),
    ...viewOf(betFacts, "entry").whereKnown(({ entry, bet }: Part) => bet ?? (entry ? noBet : {})),
    color: of(text, ({ color }) => color),
    avg_price: of(nullable(anyNumber), ({ bet }) => bet && fillPriceOf(bet)),
    statement: alwaysNull,
    payout: of(nullable(signedTokens), ({ entry }) => entry?.score?.payoutMicros ?? null),
    pnl: of(nullable(signedTokens), ({ entry }) => entry?.score?.profitMicros ?? null),
    won: of(nullable(flag), ({ entry }) => entry?.score?.won ?? null),
    tweet_id: alwaysNull,
    transcript: of(textOrNull, ({ round, entry }) => entry && roundTranscriptPath(round.id, entry.agent)),
    tail_url: of(textOrNull, ({ link, bet }) => betLink(link, bet?.outcome, "tail")),
    fade_url: of(textOrNull, (part) => betLink(part.link, otherOutcomeOf(part), "fade")),
    wallet_url: of(textOrNull, ({ bet }) => (bet?.wallet ? explorerLink("address", bet.wallet) : null)),
    txs: of(list(transaction), ({ bet }) => bet?.transactions ?? []),
  },
  releasedKeys.entry,
);

const crowd = object<CrowdBet | null>()({
  outcome: of(textOrNull, (bet) => bet?.outcome ?? null),
  price: of(nullable(anyNumber), (bet) => bet?.price ?? null),
  won: of(nullable(flag), (bet) => bet?.score?.won ?? null),
  pnl: of(nullable(signedTokens), (bet) => bet?.score?.profitMicros ?? null),
});

const humans = object<MarketResult | null>()({
  picked: of(count, () => 0),
  by_outcome: constant(z.object({}), {}),
  right: of(nullable(count), (result) => result && 0),
  winners: constant(z.array(z.never()), []),
});

type Source = { round: PublicRound; setting: RoundSetting };

export const roundDocument = object<Source>()(
  {
    ...viewOf(roundFacts, "round").under(({ round }: Source) => round),
    ...viewOf(roundMarketFacts, "round").under(({ round }: Source) => round.market),
    market_link: of(textOrNull, ({ round }) => marketLink(round)),
    winner: of(textOrNull, ({ round }) => resultOf(round)?.winner ?? null),
    resolved_at: of(nullable(time), ({ round }) => settledAtMsOf(round)),
    exhibition: of(flag, ({ round }) => isExhibition(round)),
    exclusion: of(nullable(oneOf(exclusions)), ({ round }) => exclusionOf(round)),
    thread_tweet_id: alwaysNull,
    results_tweet_id: alwaysNull,
    split: of(flag, ({ round }) => new Set(round.entries.flatMap(({ bet }) => bet?.outcome ?? [])).size > 1),
    entries: of(list(entry, mostContestants), partsOf),
    high_stakes: of(flag, ({ round }) => round.kind === "high-stakes"),
    crowd: of(crowd, ({ round }) => (round.state === "void" ? null : crowdBetOf(round))),
    humans: of(humans, ({ round }) => resultOf(round)),
    sealed: of(flag, ({ round }) => round.state === "running"),
    payouts: of(nullable(list(price)), ({ round }) => resultOf(round)?.payoutsMicros ?? null),
    void: of(nullable(viewOf(roundVoidFacts)), ({ round }) => round.void),
    rehearsal: of(flag, ({ setting }) => setting.rehearsal),
  },
  releasedKeys.round,
);

export type EntryJson = JsonOf<typeof entry>;
export type RoundJson = JsonOf<typeof roundDocument>;

/** The rounds as rounds.json has them, newest first. */
export const roundsDocument = of(list(roundDocument), (record: RoundSetting & Pick<PublicRecord, "rounds">) =>
  record.rounds.map((round) => ({ round, setting: record })).reverse(),
);

function partsOf({ round, setting }: Source): Part[] {
  const link = marketLink(round);
  return playersOf(round).map((player) => {
    const entry = "bet" in player ? player : null;
    const color = setting.everyContestant.find(({ key }) => key === player.agent)?.color ?? fallbackColor;
    return { round, player, entry, bet: entry?.bet ?? null, color, link };
  });
}

/** Undefined unless the bet leaves exactly one. */
function otherOutcomeOf({ round, bet }: Part): string | undefined {
  const others = bet ? round.market.outcomes.filter((outcome) => outcome !== bet.outcome) : [];
  return others.length === 1 ? others[0] : undefined;
}
