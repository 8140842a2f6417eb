import { messageOf, Refusal } from "../../../contract/failure.js";
import type { Book, Market } from "../../../contract/market.js";
import { toMicros } from "../../../contract/units.js";
import { bestPricesOf } from "../../../record/rules/crowd-price.js";
import { outcomeIndexOf } from "../../../record/rules/labels.js";
import { shown } from "../../../text/shown.js";
import { oneLine } from "../../../text/trim.js";
import { parseOrExplain } from "../../base/input/explain-issue.js";
import { readText } from "../../base/input/read-text.js";
import { bookOf, maxLevelShares } from "../book.js";
import { payoutsOf } from "../payouts.js";
import { type ReplayLine, replayLineSchema } from "./replay-line.js";

/** A market's whole life, of which the venue shows only what has happened by now. */
export interface ReplayMarket {
  /** As listed while it is open. */
  market: Market;
  books: Book[];
  closingPricesMicros: number[] | null;
  opensAtMs: number;
  closesAtMs: number;
  resolvesAtMs: number;
  payoutsMicros: number[];
}

export const maxReplayFileBytes = 32 * 1024 * 1024;
const maxLineChars = 200_000;

/** The markets of a replay file, in its order. One wrong line refuses the file. */
export function readReplayFile(path: string): ReplayMarket[] {
  const markets: ReplayMarket[] = [];
  const lineOfId = new Map<string, number>();
  const spellings = new Map<string, string>();
  const lines = readText(path, maxReplayFileBytes).split(/\r\n?|\n/);
  for (const [index, text] of lines.entries()) {
    if (text.trim() === "") continue;
    const place = `${path}, line ${index + 1}`;
    const line = parseLine(text.trim(), place);
    const earlier = lineOfId.get(line.id);
    if (earlier) throw new Refusal(`${place}: id ${shown(line.id)} is already on line ${earlier}. Give each its own.`);
    lineOfId.set(line.id, index + 1);
    // "Sports" and "sports" must count as one category under the cap.
    const category = spellings.get(line.category.toLowerCase()) ?? line.category;
    spellings.set(category.toLowerCase(), category);
    markets.push(replayMarketOf({ ...line, category }));
  }
  if (markets.length === 0) throw new Refusal(`${path} holds no markets. Write one JSON object a line.`);
  return markets;
}

function parseLine(text: string, place: string): ReplayLine {
  if (text.length > maxLineChars) {
    throw new Refusal(`${place}: it is over the limit of ${maxLineChars} characters. Write one market a line.`);
  }
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`${place}: not valid JSON (${oneLine(messageOf(error))}). Write one object a line.`);
  }
  const parsed = parseOrExplain(replayLineSchema, json);
  if (!parsed.ok) throw new Refusal(`${place}: ${parsed.problem.text}.`);
  return parsed.value;
}

function replayMarketOf(line: ReplayLine): ReplayMarket {
  const { id, outcomes, winner } = line;
  const books = line.prices.map((listed, index) => {
    const asks = line.asks?.[index]?.map(([price, size]) => ({ price, size }));
    return bookOf([], asks ?? [{ price: listed, size: maxLevelShares }], null);
  });
  const winnerIndex = winner === null ? null : outcomeIndexOf(outcomes, winner);
  return {
    market: {
      conditionId: id,
      id,
      slug: id,
      event: line.event ?? id,
      category: line.category,
      question: line.question,
      description: line.description ?? "",
      tags: [line.category],
      outcomes,
      prices: line.prices,
      tokens: outcomes.map((_, index) => `${id}:${index}`),
      volume24h: line.volume ?? 0,
      closesAtMs: line.closes_at,
      open: true,
      hasSellers: books.every((book) => book.asks.length > 0),
      bestPrices: bestPricesOf(books),
      link: null,
    },
    books,
    closingPricesMicros: line.closing_prices?.map(toMicros) ?? null,
    opensAtMs: line.opens_at,
    closesAtMs: line.closes_at,
    resolvesAtMs: line.resolves_at,
    payoutsMicros: payoutsOf(outcomes, winnerIndex),
  };
}
