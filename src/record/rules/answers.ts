import type { Redact } from "../../contract/agent.js";
import type { Market } from "../../contract/market.js";
import type { Answer } from "../../contract/records.js";
import { oneLine } from "../../text/trim.js";
import { findAnswer } from "./find-answer.js";
import { answerOf, isInPercent, type RowValues, readValues } from "./probabilities.js";
import { WrittenObject } from "./written-json.js";

interface Row {
  /** Of the row's market, in the sweep. */
  position: number;
  read: RowValues | { missed: string };
}

const maxRows = 5000;

/**
 * One answer for each market, from what an agent wrote. Of a repeated id, the last valid row counts. `redact` is for
 * what the reason for a miss quotes.
 */
export function readAnswers(message: string, markets: Market[], redact: Redact = (text) => text): Answer[] {
  const found = findAnswer(message);
  if (!found) return markets.map(() => ({ missed: "no complete JSON object with forecasts" }));
  if (!Array.isArray(found.forecasts) || found.forecasts.length > maxRows)
    return markets.map(() => ({ missed: `forecasts is not a list of at most ${maxRows} rows` }));

  const rows = readRows(found.forecasts, markets);
  const withValues = rows.flatMap(({ read }) => ("missed" in read ? [] : [read]));
  const percentShare = withValues.filter(isInPercent).length / withValues.length;
  const answers: Answer[] = markets.map(() => ({ missed: "not answered" }));
  for (const { position, read } of rows) {
    const answer = "missed" in read ? read : answerOf(read, percentShare, redact);
    if (isForecast(answer) || !isForecast(answers[position])) answers[position] = answer;
  }
  return answers;
}

export function isForecast(answer: Answer | undefined): answer is { probabilities: number[] } {
  return answer !== undefined && "probabilities" in answer;
}

/** The rows that name one of the markets. */
function readRows(written: unknown[], markets: Market[]): Row[] {
  const positions = new Map(markets.map((market, position) => [oneLine(market.id), position]));
  return written.flatMap((row) => {
    if (!(row instanceof WrittenObject)) return [];
    const [ids, given] = [row.valuesOf("id"), row.valuesOf("probabilities")];
    return ids.flatMap((id): Row[] => {
      const isId = typeof id === "string" || typeof id === "number";
      const position = (isId ? positions.get(oneLine(String(id))) : undefined) ?? -1;
      const market = markets[position];
      if (!market) return [];
      // Two rows that ran together do not say which numbers belong to which market.
      if (ids.length > 1 || given.length > 1) return [{ position, read: { missed: "its row repeats a key" } }];
      return [{ position, read: readValues(given[0], market.outcomes) }];
    });
  });
}
