import type { RuleBook } from "../../contract/rules.js";
import { eventOf } from "../../record/ledger/lines.js";
import type { Facts } from "./facts.js";
import type { Ledger } from "./ledger.js";
import type { Sql } from "./sql.js";

/** Every rule book that the home has played by. It has none before its first round or sweep. */
export class RuleBooks {
  constructor(
    private readonly sql: Sql,
    private readonly ledger: Ledger,
    private readonly facts: Facts,
  ) {}

  /** Puts a rule book in force. Each round and sweep notes the one that it started under. */
  add(book: RuleBook, fromMs: number): void {
    this.ledger.record(() => {
      this.#insert(book, fromMs);
      return eventOf("rules", { ...book, venue: this.facts.get("venueKind"), atMs: fromMs });
    });
  }

  /** Puts in force a rule book that differs from the last only in its seasons. */
  reviseSeasons(book: RuleBook, fromMs: number): void {
    this.ledger.record(() => {
      this.#insert(book, fromMs);
      return eventOf("seasons", { seasons: book.seasons, atMs: fromMs });
    });
  }

  inForce(): RuleBook | null {
    return this.#book("SELECT book FROM rule_books ORDER BY id DESC LIMIT 1");
  }

  /** Null for a round that store format 1 recorded. */
  ofRound(roundId: number): RuleBook | null {
    return this.#book(
      "SELECT book FROM rounds JOIN rule_books ON rule_books.id = rule_book_id WHERE rounds.id = ?",
      roundId,
    );
  }

  #insert(book: RuleBook, fromMs: number): void {
    this.sql.run("INSERT INTO rule_books (from_ms, book) VALUES (?, ?)", fromMs, JSON.stringify(book));
  }

  #book(query: string, ...parameters: (string | number)[]): RuleBook | null {
    return JSON.parse(this.sql.value<string>(query, ...parameters) ?? "null");
  }
}
