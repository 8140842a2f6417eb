import type { Book, Level } from "../../../contract/market.js";
import { fromMicros, isoOf, secondMs } from "../../../contract/units.js";
import type { RoundContext } from "./place-bet.js";

const shownLevels = 15;
/** Replies are cached this long, so that one agent cannot use up the venue's rate limit for its rivals. */
const reuseMs = 2 * secondMs;

type View = Record<string, unknown>;

/** What `bench market`, `book` and `history` show one agent. */
export class BenchQueries {
  readonly #recent = new Map<string, { answer: Promise<unknown>; staleAtMs: number }>();

  constructor(private readonly context: RoundContext) {}

  async market(): Promise<View> {
    const { lifecycle, venue, round } = this.context;
    const { market } = round;
    const [listings, books] = await Promise.all([
      this.#reusing("listing", () => venue.refresh([market], lifecycle.closed)),
      this.#books(),
    ]);
    const best = (levels: Level[] = []): number | null => (levels[0] ? fromMicros(levels[0].priceMicros) : null);
    return {
      question: market.question,
      description: market.description,
      outcomes: market.outcomes,
      prices: (listings.get(market.conditionId) ?? market).prices,
      best_bid: best(books[0]?.bids),
      best_ask: best(books[0]?.asks),
      end_date: isoOf(market.closesAtMs),
      stake: fromMicros(round.stakeMicros),
    };
  }

  async book(outcomeIndex: number): Promise<View> {
    const book = (await this.#books())[outcomeIndex];
    const decimal = (micros: number): string => String(fromMicros(micros));
    const levels = (side: Level[] = []): View[] =>
      side
        .slice(0, shownLevels)
        .map((level) => ({ price: decimal(level.priceMicros), size: decimal(level.sharesMicros) }));
    return {
      outcome: this.context.round.market.outcomes[outcomeIndex],
      bids: levels(book?.bids),
      asks: levels(book?.asks),
      last_trade_price: book?.lastTradeMicros ? decimal(book.lastTradeMicros) : null,
    };
  }

  async history(outcomeIndex: number): Promise<View> {
    const { lifecycle, venue, round } = this.context;
    const points = await this.#reusing(`history ${outcomeIndex}`, () =>
      venue.history(round.market, outcomeIndex, lifecycle.closed),
    );
    return { history: points.map(({ atMs, price }) => ({ t: Math.floor(atMs / secondMs), p: price })) };
  }

  isAnswering(): Promise<boolean> {
    return this.market().then(
      () => true,
      () => false,
    );
  }

  async #books(): Promise<Book[]> {
    const { lifecycle, venue, round } = this.context;
    return (await this.#reusing("books", () => venue.books([round.market], lifecycle.closed)))[0] ?? [];
  }

  #reusing<T>(question: string, ask: () => Promise<T>): Promise<T> {
    const { clock } = this.context;
    const recent = this.#recent.get(question);
    if (recent && clock.monotonicMs() < recent.staleAtMs) return recent.answer as Promise<T>;
    const asked = {
      staleAtMs: Infinity,
      answer: ask().finally(() => {
        asked.staleAtMs = clock.monotonicMs() + reuseMs;
      }),
    };
    this.#recent.set(question, asked);
    return asked.answer;
  }
}
