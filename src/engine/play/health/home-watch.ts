import { messageOf, Refusal } from "../../../contract/failure.js";
import { minuteMs } from "../../../contract/units.js";
import type { Lifecycle } from "../../base/lifecycle.js";
import type { EngineContext } from "../../store/commit.js";
import { HomeBusy } from "../../store/lock.js";
import { closeIncident, openIncident } from "../../store/report-incidents.js";
import type { StoreRescue } from "../../store/store-rescue.js";
import { type VoidContext, voidRound } from "../round/voids.js";
import type { EngineFaults } from "./engine-faults.js";
import { homeCheckMs, homeFilesSubject, type Repairable } from "./home-files.js";

const saveRetryMs = minuteMs;

const wording = {
  cause: "engine",
  title: "The engine's files were deleted or replaced",
  what: "A file that the running engine needs was taken from its home, so play waited.",
  fix: "The engine puts back its lock, its socket and its programs. For the store it saves a copy, and the operator restarts it.",
} as const;

interface WatchContext extends EngineContext, VoidContext {
  readonly lifecycle: Lifecycle;
  readonly faults: EngineFaults;
}

/**
 * Checks that the files which the engine has open are still the ones in its home, and repairs those that can be.
 * While any cannot, an incident is open, and that holds play.
 */
export class HomeWatch {
  /** Why the engine had to end, if it had to. */
  fatalError: Refusal | null = null;
  readonly #repairables: Repairable[] = [];
  #repairFailures: string[] = [];
  #saveFailure: { message: string; atMonotonicMs: number } | null = null;
  #isStoreLost = false;
  #isReported = false;
  #timer: NodeJS.Timeout | undefined;
  #checking: Promise<void> | null = null;

  /** `forbidWrites` makes the store read-only for this process. */
  constructor(
    private readonly context: WatchContext,
    private readonly rescue: StoreRescue,
    private readonly forbidWrites: () => void,
  ) {}

  /** Files are repaired in the order in which they were added, so the lock comes first. */
  add(repairable: Repairable): void {
    this.#repairables.push(repairable);
  }

  start(): void {
    // This engine has opened its files afresh, so an earlier engine's incident is over.
    closeIncident(this.context, homeFilesSubject);
    this.#timer = setInterval(() => void this.check(), homeCheckMs).unref();
  }

  /** Call it after the engine's last write, and before the store closes. */
  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.#checking;
    this.#saveFailure = null;
    this.#guarded(() => this.#checkStore());
  }

  /** It never rejects. */
  check(): Promise<void> {
    this.#checking ??= this.#check().finally(() => {
      this.#checking = null;
    });
    return this.#checking;
  }

  /** For work that opens the store by its path, and would so read another store or none. */
  refuseIfStoreLost(): void {
    if (this.rescue.loss()) throw new Refusal(this.#storeEvidence());
  }

  async #check(): Promise<void> {
    if (!this.fatalError) await this.#repair();
    this.#guarded(() => this.#checkStore());
    this.#guarded(() => this.#report());
  }

  async #repair(): Promise<void> {
    const failures: string[] = [];
    for (const { name, isIntact, repair } of this.#repairables) {
      try {
        if (isIntact()) continue;
        await repair();
        this.context.log.warn({}, `${name} was deleted or replaced, and has been put back`);
      } catch (error) {
        if (error instanceof HomeBusy) return this.#yieldHome();
        failures.push(`${name} was deleted or replaced, and cannot be put back: ${messageOf(error)}`);
      }
    }
    this.#repairFailures = failures;
  }

  #checkStore(): void {
    if (!this.rescue.loss()) return;
    if (!this.#isStoreLost) {
      this.#isStoreLost = true;
      this.#guarded(() => this.#report());
      this.#guarded(() => this.#voidLiveRounds());
      // Saving blocks the event loop, which no deadline could survive.
      this.context.plays.haltAll();
    }
    const nowMs = this.context.clock.monotonicMs();
    if (this.#saveFailure && nowMs - this.#saveFailure.atMonotonicMs < saveRetryMs) return;
    try {
      this.rescue.save();
      this.#saveFailure = null;
    } catch (error) {
      this.#saveFailure = { message: messageOf(error), atMonotonicMs: nowMs };
      this.context.log.error({}, this.#storeEvidence());
    }
  }

  #voidLiveRounds(): void {
    for (const roundId of this.context.store.rounds.unendedIds()) {
      voidRound(this.context, roundId, { cause: "engine", reason: "The engine lost its store during the round." });
    }
  }

  #report(): void {
    const { context } = this;
    const evidence = [...(this.#isStoreLost ? [this.#storeEvidence()] : []), ...this.#repairFailures].join("\n");
    if (this.fatalError || (!evidence && !this.#isReported)) return;
    // A rehearsal's clock would skip through a hold, to the end of its markets.
    if (evidence && context.clock.skips) this.#endEngine(new Refusal(evidence));
    if (evidence) openIncident(context, homeFilesSubject, { ...wording, evidence });
    else closeIncident(context, homeFilesSubject);
    this.#isReported = evidence !== "";
  }

  #storeEvidence(): string {
    const loss = `${this.rescue.loss()} under the running engine.`;
    return this.#saveFailure
      ? `${loss} The open store could not be saved: ${this.#saveFailure.message}`
      : `${loss} The open store is saved as ${this.rescue.copyFile}. To go on from it, run \`pitboss stop\`, delete any pitboss.db-wal and pitboss.db-shm, and copy it to pitboss.db.`;
  }

  /** Two engines would void each other's rounds, so the one without the lock writes nothing more. */
  #yieldHome(): void {
    this.#guarded(this.forbidWrites);
    this.#endEngine(
      new Refusal("The home's lock was deleted or replaced, and another engine has taken it. This one has stopped."),
    );
  }

  #endEngine(error: Refusal): void {
    this.fatalError = error;
    this.context.log.error({}, error.message);
    this.context.lifecycle.close();
    this.context.plays.haltAll();
  }

  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.context.faults.note(error);
    }
  }
}
