// What the incident of an operator's void says after the reason: what was known, and whom it helped.

import type { ForecastChange, ForecastPlace } from "../../contract/standings.js";
import type { PlaceParams, ProfitChange, RoundAccount, SweepAccount } from "../../contract/void-accounts.js";
import { formatMoney } from "../../text/format.js";
import { claimChangeSentences, forecastChangeWords, noChangeWords } from "../../text/standings.js";

const unaskedWords = "The exchange could not be asked whether the result was already known.";
const knownWords = "The result was already known.";

export function profitChangeWords(profits: ProfitChange[]): string {
  const changes = profits.map(
    ({ name, change_micros }) => `${name} ${change_micros < 0 ? "-" : "+"}${formatMoney(Math.abs(change_micros))}`,
  );
  return `Change in profit: ${changes.join(", ")}.`;
}

export function roundAccountWords({ profits, exchange_unreachable }: RoundAccount): string | null {
  if (profits) return `${knownWords} ${profitChangeWords(profits)}`;
  return exchange_unreachable ? unaskedWords : null;
}

export function sweepAccountWords(account: SweepAccount): string | null {
  const { markets, known_results: known } = account;
  const sentences = [
    known > 0 && (markets === 1 ? knownWords : `The results of ${known} of ${markets} markets were already known.`),
    known > 0 && forecastChangesWords(account),
    account.exchange_unreachable && unaskedWords,
  ];
  return sentences.filter(Boolean).join(" ") || null;
}

export function placesIn(changes: ForecastChange[], side: "before" | "after"): PlaceParams[] {
  return changes.map(({ agent, name, [side]: { rank, rankRange, rankScore, coverage, answered, vsCrowd, beats } }) => {
    return {
      agent,
      name,
      rank,
      rank_range: rankRange,
      rank_score: rankScore,
      coverage,
      answered,
      ...vsCrowd,
      beats_names: beats,
    };
  });
}

function placeOf(params: PlaceParams): ForecastPlace {
  const { rank, rank_range: rankRange, rank_score: rankScore, coverage, answered, verdict, confirmed } = params;
  return { rank, rankRange, rankScore, coverage, answered, vsCrowd: { verdict, confirmed }, beats: params.beats_names };
}

function forecastChangesWords({ before, after }: SweepAccount): string {
  if (before.length === 0) return noChangeWords;
  const changes = before.map((was, index) => {
    return { agent: was.agent, name: was.name, before: placeOf(was), after: placeOf(after[index] ?? was) };
  });
  const lines = changes.map((change) => {
    const { rank, rankScore, answered } = forecastChangeWords(change);
    return `${change.name}: rank ${rank}, rank score ${rankScore}, answered ${answered}`;
  });
  return [`Effect on the standings: ${lines.join("; ")}.`, ...claimChangeSentences(changes)].join(" ");
}
