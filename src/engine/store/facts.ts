import type { RuleBook } from "../../contract/rules.js";
import type { Sql } from "./sql.js";

export interface RehearsalFact {
  /** Null is the file that ships. */
  marketsFile: string | null;
  seed: number;
  firstDayMs: number;
}

interface FactTypes {
  paused: boolean;
  /** Both are set by the home's first round or sweep. */
  ruleBook: RuleBook;
  venueKind: string;
  /** The last date whose sweep either ran or was reported as missed. */
  sweepsAccountedThrough: string;
  /** When a sweep was sealed without a look for results, until the next look. */
  blindSealMs: number | null;
  /** The time to which the clock leapt, until it goes back or the operator vouches for it. */
  clockLeapMs: number | null;
  /** Both are set in a home that has rehearsed. */
  rehearsal: RehearsalFact;
  rehearsalClockMs: number;
}

/** The single values of a home. */
export class Facts {
  constructor(private readonly sql: Sql) {}

  get<Name extends keyof FactTypes>(name: Name): FactTypes[Name] | null {
    return JSON.parse(this.sql.value<string>("SELECT value FROM facts WHERE name = ?", name) ?? "null");
  }

  set<Name extends keyof FactTypes>(name: Name, value: FactTypes[Name]): void {
    this.sql.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, JSON.stringify(value));
  }
}
