import { causes } from "../../contract/failure.js";
import type { MarketStatus } from "../../contract/market.js";
import type { Entry, Round, RoundVoid } from "../../contract/records.js";
import { roundKinds } from "../../contract/records.js";
import { described, nullable, since } from "../encoding/encoder.js";
import { count, date, flag, oneOf, text, textOrNull, time, tokens } from "../encoding/values.js";
import { betFacts } from "./bet.js";
import { codedFacts } from "./coded.js";
import { roundMarketFacts } from "./market.js";
import type { Player, PublicEntry } from "./run.js";
import { entryFacts, playerFacts } from "./run.js";
import type { FactsOf } from "./table.js";
import { copierOf, fact } from "./table.js";

/** The public facts of a round. Its places: a `round` of rounds.json, and the ledger's `line` for its start. */
export const roundFacts = {
  id: fact("round_id", count),
  kind: fact("kind", oneOf(roundKinds)),
  season: fact({ round: "season_start", line: "season" }, nullable(date)),
  stakeMicros: fact("stake", tokens),
  sweptBefore: fact("swept_before", flag),
  startedAtMs: fact({ round: "started_at", line: "at" }, time),
  state: fact({ round: "state" }, oneOf(["running", "awaiting_resolution", "resolved", "void"])),
  endedAtMs: fact({ round: "ended_at" }, since(2, nullable(time), null)),
  salt: fact(
    { round: "salt" },
    since(2, described(textOrNull, "Opens the ledger's hash of the entries. Null while they are withheld"), null),
  ),
};

export const voidCause = oneOf([...causes, "market"]);

/** What rounds.json and the ledger both say of a round's void. */
export const roundVoidFacts = {
  cause: fact("cause", voidCause),
  reason: fact("reason", text),
  selfReportedBy: fact("self_reported_by", since(3, textOrNull, null)),
  ...codedFacts,
};

/** A running or void round has no `entries`. It names its players in `withheld`, and says nothing of what they did. */
export interface PublicRound extends FactsOf<typeof roundFacts> {
  market: FactsOf<typeof roundMarketFacts>;
  status: MarketStatus;
  void: RoundVoid | null;
  entries: PublicEntry[];
  withheld: Player[];
}

const copyRound = copierOf(roundFacts);
const copyMarket = copierOf(roundMarketFacts);
const copyPlayer = copierOf(playerFacts);
const copyEntry = copierOf({ ...playerFacts, ...entryFacts });
const copyBet = copierOf(betFacts);

export function publicRoundOf(round: Round, salt: string | null): PublicRound {
  const isShown = isDisclosed(round);
  return Object.assign(copyRound({ ...round, salt: isShown ? salt : null }), {
    market: copyMarket(round.market),
    status: round.status,
    void: round.void,
    entries: isShown ? round.entries.map(publicEntryOf) : [],
    withheld: isShown ? [] : round.entries.map(copyPlayer),
  });
}

export function publicEntryOf(entry: Entry): PublicEntry {
  const { bet, score } = entry;
  return Object.assign(copyEntry(entry), { bet: bet && copyBet({ ...bet, asks: bet.asks ?? null }), score });
}

export function isDisclosed({ state }: Pick<PublicRound, "state">): boolean {
  return state === "awaiting_resolution" || state === "resolved";
}

export function playersOf({ entries, withheld }: PublicRound): (PublicEntry | Player)[] {
  return [...entries, ...withheld];
}
