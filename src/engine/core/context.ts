import { setMaxListeners } from "node:events";
import type { AuditEntry } from "../../contract/records.js";
import type { Prompts } from "../../contract/rules.js";
import type { AgentRunner } from "../../sandbox/agent-runner.js";
import type { Config } from "../config/config.js";
import { ClockWatch } from "../health/clock-watch.js";
import { EngineFaults } from "../health/engine-faults.js";
import { VenueHealth } from "../health/venue-health.js";
import { MarketFeed } from "../markets/market-feed.js";
import type { Destinations } from "../outbox/destinations.js";
import { LiveBoard } from "../play/live-board.js";
import { RunningPlays } from "../play/running-plays.js";
import type { Store } from "../store/store.js";
import type { Venue } from "../venues/venue.js";
import type { Clock } from "./clock.js";
import type { HomeReader } from "./home-reader.js";
import type { Log } from "./log.js";

/** All that follows from one reading of the configuration. */
export interface Setup {
  config: Config;
  venue: Venue;
  runner: AgentRunner;
  destinations: Destinations;
}

export interface HouseParts {
  store: Store;
  clock: Clock;
  log: Log;
  shippedPrompts: Prompts;
  setup: Setup;
  /** Reads the configuration again. A wrong one throws. */
  readSetup: () => Setup;
  seed: number;
  /** How often the venue is asked about markets and results. */
  pollMs: number;
}

/** What the parts of a running engine share. */
export class House implements HomeReader {
  readonly store: Store;
  readonly clock: Clock;
  readonly log: Log;
  readonly shippedPrompts: Prompts;
  readonly readSetup: () => Setup;
  readonly seed: number;
  readonly pollMs: number;
  setup: Setup;

  readonly live: LiveBoard;
  readonly clockWatch: ClockWatch;
  readonly plays: RunningPlays = new RunningPlays(this);
  readonly feed: MarketFeed = new MarketFeed(this);
  readonly venueHealth: VenueHealth = new VenueHealth(this);
  readonly faults: EngineFaults = new EngineFaults(this);

  readonly #stopper = new AbortController();
  readonly #closer = new AbortController();
  #waker = new AbortController();
  /** Aborts when nothing new may start. */
  readonly stopping: AbortSignal = this.#stopper.signal;
  /** Aborts when even live runs must end. */
  readonly closed: AbortSignal = this.#closer.signal;

  constructor(parts: HouseParts) {
    this.store = parts.store;
    this.clock = parts.clock;
    this.log = parts.log;
    this.shippedPrompts = parts.shippedPrompts;
    this.readSetup = parts.readSetup;
    this.seed = parts.seed;
    this.pollMs = parts.pollMs;
    this.setup = parts.setup;
    this.live = new LiveBoard(parts.clock);
    this.clockWatch = new ClockWatch(this);
    setMaxListeners(0, this.stopping, this.closed);
  }

  get config(): Config {
    return this.setup.config;
  }

  /** Polls fall on whole multiples of the period, so that a resumed rehearsal keeps its times. */
  nextPollMs(): number {
    return (Math.floor(this.clock.nowMs() / this.pollMs) + 1) * this.pollMs;
  }

  /** One transaction, after which the scheduler and the consoles look again. */
  commit<T>(work: () => T): T {
    const result = this.store.transaction(() => {
      if (this.clock.skips) this.store.facts.set("rehearsalClockMs", this.clock.nowMs());
      return work();
    });
    this.wake();
    return result;
  }

  audit(actor: AuditEntry["actor"], action: string, subject: string, reason: string | null = null): void {
    this.store.history.addAudit({ atMs: this.clock.nowMs(), actor, action, subject, reason });
    this.log.info({ actor, reason }, `${action}: ${subject}`);
  }

  requestPublication(): void {
    this.store.outbox.add("publish", null, this.clock.nowMs());
  }

  wake(): void {
    // The default reason is an exception, whose stack is costly on so hot a path.
    this.#waker.abort("woken");
    this.#waker = new AbortController();
    this.live.changed();
  }

  /** A signal that aborts at the next wake. */
  nextWake(): AbortSignal {
    return this.#waker.signal;
  }

  stop(): void {
    this.#stopper.abort();
    this.wake();
  }

  close(): void {
    this.stop();
    this.#closer.abort();
  }
}
