import { Duels } from "./duels.js";
import { Facts } from "./facts.js";
import { History } from "./history.js";
import { Incidents } from "./incidents.js";
import { Markets } from "./markets.js";
import { Orders } from "./orders.js";
import { OtherUsage } from "./other-usage.js";
import { Outbox } from "./outbox.js";
import { Revisions } from "./revisions.js";
import { Roster } from "./roster.js";
import { Rounds } from "./rounds.js";
import { RuleBooks } from "./rule-books.js";
import { Runs } from "./runs.js";
import { Seals } from "./seals.js";
import type { Sql } from "./sql.js";
import { Sweeps } from "./sweeps.js";

export interface Store {
  facts: Facts;
  ruleBooks: RuleBooks;
  roster: Roster;
  markets: Markets;
  rounds: Rounds;
  sweeps: Sweeps;
  runs: Runs;
  orders: Orders;
  seals: Seals;
  duels: Duels;
  incidents: Incidents;
  history: History;
  outbox: Outbox;
  otherUsage: OtherUsage;
  revisions: Revisions;
  transaction<T>(work: () => T): T;
  withoutFlush<T>(work: () => T): T;
  read<T>(work: () => T): T;
  close(): void;
}

export function storeOn(sql: Sql): Store {
  return {
    facts: new Facts(sql),
    ruleBooks: new RuleBooks(sql),
    roster: new Roster(sql),
    markets: new Markets(sql),
    rounds: new Rounds(sql),
    sweeps: new Sweeps(sql),
    runs: new Runs(sql),
    orders: new Orders(sql),
    seals: new Seals(sql),
    duels: new Duels(sql),
    incidents: new Incidents(sql),
    history: new History(sql),
    outbox: new Outbox(sql),
    otherUsage: new OtherUsage(sql),
    revisions: new Revisions(sql),
    transaction: (work) => sql.transaction(work),
    withoutFlush: (work) => sql.withoutFlush(work),
    read: (work) => sql.read(work),
    close: () => sql.close(),
  };
}
