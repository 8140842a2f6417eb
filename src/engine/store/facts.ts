import type { UsageLimit } from "../../contract/agent.js";
import type { Warning } from "../../contract/notices.js";
import type { Pause } from "../../contract/status.js";
import type { WatchedUse } from "../../contract/watched-use.js";
import type { SizeReading } from "./sizes.js";
import type { Sql } from "./sql.js";

export interface RehearsalFact {
  /** Relative to the home if it is inside it. Null means the replay file that ships with Pitboss. */
  marketsFile: string | null;
  seed: number;
  firstDayMs: number;
}

/** One use of the venue can fail while another works, and it is still one outage. */
export type VenueUse = "check" | "markets" | "settlement";

interface FactTypes {
  paused: boolean;
  /** The terms of the pause, while `paused` is set. */
  pause: Pause | null;
  /** What each contestant's CLI last said of its subscription. */
  usageLimits: Record<string, UsageLimit[]>;
  /** For each contestant, the requests of its last run in which the gateway sent any without the key. */
  unlistedRequests: Record<string, { requests: string[]; atMs: number }>;
  watchedUses: WatchedUse[];
  /** The keys of the warnings that stand, and have been sent. */
  sentWarnings: string[];
  /** The keys in `sentWarnings` that have been sent as critical. */
  sentCriticalWarnings: string[];
  /** The warnings that the operator has set aside, each at the severity that it had. */
  acknowledgedWarnings: Pick<Warning, "key" | "severity">[];
  /** The date of the last daily digest. */
  digestSentOn: string;
  /** The last date on which the budget held the sweep. */
  sweepHeldOn: string;
  publishedAtMs: number;
  /** When each try of `[publish].command` began, over the hour up to the last. */
  pushesMs: number[];
  /** Set in a restored home until it takes over. `seq` is the ledger's line of the restore, and `archiveId` its backup. */
  restoredCopy: { seq: number; archiveId: string } | null;
  /** The last reading of each of the latest days of play, oldest first. */
  sizes: SizeReading[];
  /** Set by the home's first round or sweep. */
  venueKind: string;
  /** The last date whose sweep either ran or was reported as missed. */
  sweepsAccountedThrough: string;
  /** When a sweep was sealed while the venue could not be asked for results. The next poll clears it. */
  blindSealMs: number | null;
  /** When older results were last checked again. */
  lateRecheckAtMs: number;
  /** The uses of the venue that failed when last tried. */
  venueFaults: VenueUse[];
  /** `retry` or `resume` lifted the wait after the voids of the rounds up to this one. */
  voidWaitLiftedAtRoundId: number;
  /** The time to which the clock leapt, until it goes back or the operator accepts it. */
  clockLeapMs: number | null;
  /** The operator accepted the clock although it was this far from the venue's, and behind a play of this time. */
  acceptedClock: { skewMs: number; lastPlayMs: number };
  /** An incident about the clock accounts for any line of the ledger up to this one that is dated ahead. */
  datesAccountedThroughSeq: number;
  /** The date on which a home that had played under release 0.1.0 got the corrected rules. */
  correctedOn: string;
  /** Both are set in a home that has rehearsed. */
  rehearsal: RehearsalFact;
  rehearsalClockMs: number;
}

/** A home's single values, stored by name. */
export class Facts {
  constructor(private readonly sql: Sql) {}

  get<Name extends keyof FactTypes>(name: Name): FactTypes[Name] | null {
    return JSON.parse(this.sql.value<string>("SELECT value FROM facts WHERE name = ?", name) ?? "null");
  }

  set<Name extends keyof FactTypes>(name: Name, value: FactTypes[Name]): void {
    this.sql.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, JSON.stringify(value));
  }
}
