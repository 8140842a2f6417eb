import { Refusal } from "../../contract/failure.js";
import type { Market } from "../../contract/market.js";
import type { Round, Sweep } from "../../contract/records.js";
import type { Slice } from "../../contract/standings.js";
import { dateOf } from "../../contract/units.js";
import type { Snapshot } from "../../engine/publish/snapshot.js";
import { compareText } from "../../text/order.js";
import { oneLine } from "../../text/trim.js";
import { begunSeasons } from "../rules/seasons.js";

/** The snapshot with only the play in the slice, all of which then counts. A slice that can only be a typo is refused. */
export function sliced(snapshot: Snapshot, slice: Slice): Snapshot {
  const { since = "", preSeason = false } = slice;
  const season = slice.season === undefined ? null : seasonStart(snapshot, slice.season);
  if (season !== null && preSeason) throw new Refusal("Pre-season is in no season. Ask for one or the other.");
  const isInCategory = categoryTest(snapshot, slice.category);

  const inPeriod = <Play extends Round | Sweep>(plays: Play[]): Play[] =>
    plays
      .filter((play) => (preSeason ? play.season === null : play.season === (season ?? play.season)))
      .filter((play) => dateOf(play.startedAtMs) >= since)
      .map((play) => (preSeason ? { ...play, season: "pre-season" } : play));
  const sweeps = inPeriod(snapshot.sweeps)
    .map((sweep) => {
      const isKept = sweep.markets.map(isInCategory);
      const kept = <Item>(items: Item[]): Item[] => items.filter((_, position) => isKept[position]);
      const runs = sweep.runs.map((run) => ({ ...run, answers: kept(run.answers) }));
      return { ...sweep, markets: kept(sweep.markets), runs };
    })
    .filter(({ markets }) => markets.length > 0);
  const duels = snapshot.duels.filter(({ date }) => sweeps.some((sweep) => sweep.date === date));
  return { ...snapshot, sweeps, duels, rounds: inPeriod(snapshot.rounds).filter(isInCategory) };
}

function seasonStart({ ruleBook, takenAtMs }: Snapshot, season: number): string {
  const begun = begunSeasons(ruleBook.seasons, takenAtMs);
  const start = begun[season - 1];
  if (start) return start;
  const present = begun.length > 0 ? `This is Season ${begun.length}.` : "This is pre-season: ask with --pre-season.";
  throw new Refusal(`Season ${season} has not begun. ${present}`);
}

function categoryTest({ rounds, sweeps }: Snapshot, name: string | undefined): (played: { market: Market }) => boolean {
  if (name === undefined) return () => true;
  const folded = (category: string): string => oneLine(category).toLowerCase();
  const played = [...rounds, ...sweeps.flatMap((sweep) => sweep.markets)];
  const categories = [...new Set(played.map(({ market }) => market.category))].sort(compareText);
  const matching = categories.filter((category) => folded(category) === folded(name));
  if (matching.length > 0) return ({ market }) => matching.includes(market.category);
  const known = categories.length > 0 ? ` Choose one of: ${categories.join(", ")}.` : "";
  throw new Refusal(`Nothing has been played in the category "${name}".${known}`);
}
