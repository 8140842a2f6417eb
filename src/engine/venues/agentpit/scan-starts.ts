import type { Market } from "../../../contract/market.js";
import type { KnownStarts } from "../venue.js";
import { closingAtStart } from "../wire.js";
import type { Game } from "./board.js";

/** The status `started` is not among these: it only means that the game has no two-sided book. */
const begunStatuses = ["live", "settled"];
const sportCategory = /sport/i;
const versus = /\svs?\.?\s/i;

/** The starts of games in one scan: the board's, and otherwise those that earlier scans found. */
export class ScanStarts {
  /** What the board shows, by an event's slug or a market's condition id. */
  readonly shown = new Map<string, number | null>();
  readonly #slugsByMarketId = new Map<string, string>();

  /** `board` is null if it cannot be read. */
  constructor(
    private readonly board: Game[] | null,
    private readonly known: KnownStarts,
    nowMs: number,
  ) {
    for (const { slug, startTime, status, outcomes } of board ?? []) {
      const hasBegun = begunStatuses.includes(status);
      this.shown.set(slug, hasBegun ? Math.min(startTime ?? nowMs, known.get(slug) ?? nowMs, nowMs) : startTime);
      for (const { market } of outcomes) if (market !== null) this.#slugsByMarketId.set(market, slug);
    }
  }

  /** The market, closing at its start if it is a game. The board names only some markets of an event. */
  applyTo(market: Market): Market {
    const slug = this.#slugsByMarketId.get(market.id);
    // A short id can pass to another market, so it is never kept.
    if (slug !== undefined) this.shown.set(market.conditionId, this.shown.get(slug) ?? null);
    const names = [market.event, market.conditionId];
    const startsAtMs = [this.shown, this.known]
      .flatMap((starts) => names.map((name) => starts.get(name)))
      .find((each) => each !== undefined);
    // Without the board a known start may have moved, and only its words show that another market is a game.
    const isInDoubt = this.board ? startsAtMs === null : startsAtMs !== undefined || looksLikeGame(market);
    return { ...closingAtStart(market, startsAtMs), ...(isInDoubt && { isStartInDoubt: true }) };
  }
}

function looksLikeGame({ category, question }: Market): boolean {
  return sportCategory.test(category) || versus.test(question);
}
