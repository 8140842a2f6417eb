import { Refusal } from "../../contract/failure.js";
import type { Slice } from "../../contract/standings.js";
import { dateOf } from "../../contract/units.js";
import { notAmong } from "../../text/nearest.js";
import { compareText } from "../../text/order.js";
import { shown } from "../../text/shown.js";
import { oneLine } from "../../text/trim.js";
import type { PublicMarket } from "../facts/market.js";
import type { PublicRound } from "../facts/round.js";
import type { PublicSweep } from "../facts/sweep.js";
import type { PublicRecord } from "../public-record.js";
import { begunSeasons } from "../rules/seasons.js";

/** The record with only the play in the slice, all of which then counts. A slice that can only be a typo is refused. */
export function sliced(record: PublicRecord, slice: Slice): PublicRecord {
  const { since = "", preSeason = false } = slice;
  const season = slice.season === undefined ? null : seasonStart(record, slice.season);
  if (season !== null && preSeason) throw new Refusal("Pre-season is in no season. Ask for one or the other.");
  const isInCategory = categoryTest(record, slice.category);

  const inPeriod = <Play extends PublicRound | PublicSweep>(plays: Play[]): Play[] =>
    plays
      .filter((play) => (preSeason ? play.season === null : play.season === (season ?? play.season)))
      .filter((play) => dateOf(play.startedAtMs) >= since)
      .map((play) => (preSeason ? { ...play, season: "pre-season" } : play));
  const sweeps = inPeriod(record.sweeps)
    .map((sweep) => {
      const isKept = sweep.markets.map(isInCategory);
      const kept = <Item>(items: Item[]): Item[] => items.filter((_, position) => isKept[position]);
      const runs = sweep.runs.map((run) => ({ ...run, answers: kept(run.answers) }));
      return { ...sweep, markets: kept(sweep.markets), runs };
    })
    .filter(({ markets }) => markets.length > 0);
  const duels = record.duels.filter(({ date }) => sweeps.some((sweep) => sweep.date === date));
  return { ...record, sweeps, duels, rounds: inPeriod(record.rounds).filter(isInCategory) };
}

function seasonStart({ ruleBook, takenAtMs }: PublicRecord, season: number): string {
  const begun = begunSeasons(ruleBook.seasons, takenAtMs);
  const start = begun[season - 1];
  if (start) return start;
  const present = begun.length > 0 ? `This is Season ${begun.length}.` : "This is pre-season: ask with --pre-season.";
  throw new Refusal(`Season ${season} has not begun. ${present}`);
}

function categoryTest(
  { rounds, sweeps }: PublicRecord,
  name: string | undefined,
): (played: { market: PublicMarket }) => boolean {
  if (name === undefined) return () => true;
  const folded = (category: string): string => oneLine(category).toLowerCase();
  const played = [...rounds, ...sweeps.flatMap((sweep) => sweep.markets)];
  const categories = [...new Set(played.map(({ market }) => market.category))].sort(compareText);
  const matching = categories.filter((category) => folded(category) === folded(name));
  if (matching.length > 0) return ({ market }) => matching.includes(market.category);
  throw notAmong(`Nothing has been played in the category ${shown(name)}.`, name, categories);
}
