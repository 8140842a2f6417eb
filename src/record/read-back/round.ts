import { toMs } from "../../contract/units.js";
import { shown } from "../../text/shown.js";
import type { EntryJson, RoundJson } from "../documents/rounds.js";
import { paths } from "../export-paths.js";
import type { PublicBet } from "../facts/bet.js";
import { betFacts } from "../facts/bet.js";
import { roundMarketFacts } from "../facts/market.js";
import type { PublicRound } from "../facts/round.js";
import { isDisclosed, roundFacts, roundVoidFacts } from "../facts/round.js";
import type { PublicEntry } from "../facts/run.js";
import { entryFacts, playerFacts } from "../facts/run.js";
import { viewOf } from "../facts/table.js";
import type { Format } from "../formats.js";
import { scoreBet } from "../rules/scoring.js";
import { seasonAt } from "../rules/seasons.js";
import { readResult } from "./result.js";

const round = viewOf(roundFacts, "round");
const roundVoid = viewOf(roundVoidFacts);
const market = viewOf(roundMarketFacts, "round");
const player = viewOf(playerFacts, "entry");
const entry = viewOf({ ...playerFacts, ...entryFacts }, "entry");
const bet = viewOf(betFacts, "entry");

/** Reads a round from its fills and its result. No published score is read, so that each is checked. */
export function readRound(json: RoundJson, seasons: string[], format: Format): PublicRound {
  const where = `${paths.rounds}: round ${json.round_id}`;
  const { outcomes } = json;
  if (json.prices_at_start.length !== outcomes.length) throw new Error(`${where} lacks one price for each outcome`);
  if ((json.state === "void") !== (json.void !== null))
    throw new Error(`${where} is void without a cause, or has a cause and is not void`);
  const reporter = json.void?.self_reported_by ?? null;
  if (reporter !== null && !json.entries.some(({ agent }) => agent === reporter))
    throw new Error(`${where} is void on the word of ${shown(reporter)}, who did not play in it`);
  const result = readResult(json, outcomes, where);
  const facts = round.read(json);
  const readEntry = (own: EntryJson): PublicEntry => {
    const placed = own.outcome === null ? null : readBet(own, format, where);
    const { model_requested, model_switched } = own;
    const run = entry.read({ ...own, model_requested: model_requested ?? "", model_switched: model_switched ?? false });
    return Object.assign(run, { bet: placed, score: result && scoreBet(placed, outcomes, result) });
  };
  return Object.assign(facts, {
    season: seasonAt(seasons, facts.startedAtMs),
    salt: isDisclosed(facts) ? facts.salt : null,
    market: market.read(json),
    status: { state: result ? "resolved" : "open", result } as const,
    void: json.void && { ...roundVoid.read(json.void), atMs: toMs(json.resolved_at ?? 0) },
    entries: isDisclosed(facts) ? json.entries.map(readEntry) : [],
    withheld: isDisclosed(facts) ? [] : json.entries.map(player.read),
  });
}

function readBet(json: EntryJson, format: Format, where: string): PublicBet {
  const whole = bet.schemaIn(format).safeParse(json).data;
  if (!whole?.shares_filled)
    throw new Error(`${where}: the bet of ${shown(json.agent)} lacks its confidence or part of its fill`);
  return Object.assign(bet.read(whole), { transactions: json.txs.map(({ hash }) => hash) });
}
