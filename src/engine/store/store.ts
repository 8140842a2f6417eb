import { Duels } from "./duels.js";
import { Facts } from "./facts.js";
import { GameStarts } from "./game-starts.js";
import { History } from "./history.js";
import { Incidents } from "./incidents.js";
import { Ledger } from "./ledger.js";
import { MarketStories } from "./market-stories.js";
import { Markets } from "./markets.js";
import { Orders } from "./orders.js";
import { OtherUsage } from "./other-usage.js";
import { Outbox } from "./outbox.js";
import { PaidRuns } from "./paid-runs.js";
import { Prices } from "./prices.js";
import { Recovery } from "./recovery.js";
import { Reviews } from "./reviews.js";
import { Roster } from "./roster.js";
import { Rounds } from "./rounds.js";
import { RuleBooks } from "./rule-books.js";
import { Runs } from "./runs.js";
import { Seals } from "./seals.js";
import { Searchable } from "./searchable.js";
import { Sizes } from "./sizes.js";
import type { Sql } from "./sql.js";
import { Stamps } from "./stamps.js";
import { Sweeps } from "./sweeps.js";
import { TranscriptFrames } from "./transcript-frames.js";

export interface Store {
  facts: Facts;
  ledger: Ledger;
  stamps: Stamps;
  ruleBooks: RuleBooks;
  roster: Roster;
  markets: Markets;
  marketStories: MarketStories;
  prices: Prices;
  gameStarts: GameStarts;
  rounds: Rounds;
  sweeps: Sweeps;
  runs: Runs;
  transcriptFrames: TranscriptFrames;
  reviews: Reviews;
  orders: Orders;
  seals: Seals;
  duels: Duels;
  incidents: Incidents;
  history: History;
  outbox: Outbox;
  otherUsage: OtherUsage;
  paidRuns: PaidRuns;
  sizes: Sizes;
  searchable: Searchable;
  /** Differs after any change to the record. Triggers keep it, so no writer can forget to. */
  revision(): string;
  recovery: Recovery;
  transaction<T>(work: () => T): T;
  withoutFlush<T>(work: () => T): T;
  read<T>(work: () => T): T;
  close(): void;
}

export function storeOn(sql: Sql): Store {
  const ledger = new Ledger(sql);
  const facts = new Facts(sql);
  const duels = new Duels(sql);
  const sweeps = new Sweeps(sql, ledger);
  const prices = new Prices(sql, ledger);
  const runs = new Runs(sql);
  const transcriptFrames = new TranscriptFrames(sql, runs, facts);
  return {
    facts,
    ledger,
    stamps: new Stamps(sql),
    ruleBooks: new RuleBooks(sql, ledger, facts),
    roster: new Roster(sql, ledger),
    markets: new Markets(sql, ledger),
    marketStories: new MarketStories(sql),
    prices,
    gameStarts: new GameStarts(sql),
    rounds: new Rounds(sql, ledger, facts, transcriptFrames, prices),
    sweeps,
    runs,
    transcriptFrames,
    reviews: new Reviews(sql),
    orders: new Orders(sql),
    seals: new Seals(sql, ledger, sweeps, duels, transcriptFrames),
    duels,
    incidents: new Incidents(sql, ledger),
    history: new History(sql, ledger),
    outbox: new Outbox(sql),
    otherUsage: new OtherUsage(sql),
    paidRuns: new PaidRuns(sql),
    sizes: new Sizes(sql),
    searchable: new Searchable(sql),
    recovery: new Recovery(sql),
    revision: () => sql.value<string>("SELECT token FROM revision") as string,
    transaction: (work) => sql.transaction(work),
    withoutFlush: (work) => sql.withoutFlush(work),
    read: (work) => sql.read(work),
    close: () => sql.close(),
  };
}
