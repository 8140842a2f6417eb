import { setMaxListeners } from "node:events";
import type { Book, Level } from "../../../contract/market.js";
import { fromMicros, isoOf, secondMs } from "../../../contract/units.js";
import { sleep } from "../../base/clock.js";
import type { PricePoint } from "../../venues/venue.js";
import { Pace, requestGapMs } from "./bench-pace.js";
import type { RoundContext } from "./place-bet.js";

const shownLevels = 15;
/** A history has a point for each half hour, so it keeps for longer than other replies. */
const historyReuseMs = 60 * secondMs;

type View = Record<string, unknown>;

/** What `bench market`, `book` and `history` show one agent. Replies are reused, to spare the venue's rate limit. */
export class BenchQueries {
  readonly #recent = new Map<string, { answer: Promise<unknown>; staleAtMs: number }>();
  /** Each outcome has a history of its own, and a market can have dozens. */
  readonly #historyPace: Pace;

  constructor(
    private readonly context: RoundContext,
    private readonly runEnded: AbortSignal,
  ) {
    this.#historyPace = new Pace(context.clock);
    setMaxListeners(0, runEnded);
  }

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
    const { clock, lifecycle, venue, round } = this.context;
    const ask = async (): Promise<PricePoint[]> => {
      const waitMs = this.#historyPace.takeTurnMs();
      if (waitMs > 0) await sleep(clock, waitMs, this.runEnded);
      return this.runEnded.aborted ? [] : venue.history(round.market, outcomeIndex, lifecycle.closed);
    };
    const points = await this.#reusing(`history ${outcomeIndex}`, ask, historyReuseMs);
    return { history: points.map(({ atMs, price }) => ({ t: Math.floor(atMs / secondMs), p: price })) };
  }

  isAnswering(): Promise<boolean> {
    return this.market().then(
      () => true,
      () => false,
    );
  }

  /** The books, if they were read a moment ago. The venue is not asked. */
  async recentBooks(): Promise<Book[] | null> {
    return this.#isRecent("books") ? this.#books().catch(() => null) : null;
  }

  /** The books as they are now, which a fill needs. */
  freshBooks(): Promise<Book[]> {
    this.#recent.delete("books");
    return this.#books();
  }

  async #books(): Promise<Book[]> {
    const { lifecycle, venue, round } = this.context;
    return (await this.#reusing("books", () => venue.books([round.market], lifecycle.closed)))[0] ?? [];
  }

  /** A request that is under way is not recent, since it may hang. */
  #isRecent(question: string): boolean {
    const staleAtMs = this.#recent.get(question)?.staleAtMs ?? Infinity;
    return staleAtMs < Infinity && this.context.clock.monotonicMs() < staleAtMs;
  }

  /** A failure is reused too, but never for long. */
  #reusing<T>(question: string, ask: () => Promise<T>, reuseMs = requestGapMs): Promise<T> {
    const { clock } = this.context;
    const recent = this.#recent.get(question);
    if (recent && clock.monotonicMs() < recent.staleAtMs) return recent.answer as Promise<T>;
    const asked = { staleAtMs: Infinity, answer: ask() };
    const keepFor = (spanMs: number) => (): void => {
      asked.staleAtMs = clock.monotonicMs() + spanMs;
    };
    asked.answer.then(keepFor(reuseMs), keepFor(requestGapMs));
    this.#recent.set(question, asked);
    return asked.answer;
  }
}
