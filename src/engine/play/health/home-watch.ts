import { setTimeout } from "node:timers/promises";
import { messageOf, Refusal } from "../../../contract/failure.js";
import { minuteMs, secondMs } from "../../../contract/units.js";
import { fileIdOf } from "../../base/paths.js";
import { reportIncident } from "../../store/report-incidents.js";
import type { StoreRescue } from "../../store/store-rescue.js";
import { voidRound } from "../round/voids.js";
import type { ServiceContext } from "../service-context.js";

const checkMs = secondMs;

/** Stops the engine, with an incident, once a file that it depends on is no longer the one in its home. */
export class HomeWatch {
  /** Why the engine had to stop, if it had to. */
  #loss: string | null = null;
  readonly #fileIds = new Map<string, string | null>();
  readonly #timer = setInterval(() => this.#check(), checkMs).unref();

  constructor(
    private readonly context: ServiceContext,
    private readonly rescue: StoreRescue,
  ) {}

  add(file: string): void {
    this.#fileIds.set(file, fileIdOf(file));
  }

  /** Call it after the engine's last write. It rejects if a file was lost. A lost store is first saved, however long that takes. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    while (!this.#saveLostStore()) await setTimeout(minuteMs);
    const loss = this.#loss ?? this.storeLoss();
    if (loss) throw new Refusal(loss);
  }

  /** For work that opens the store by its path, and would so read another store or none. */
  storeLoss(): string | null {
    const loss = this.rescue.loss();
    const remedy = "To go on from it, delete any pitboss.db-wal and pitboss.db-shm, and copy it to pitboss.db.";
    return loss && `${loss} under the running engine. The open store is saved as ${this.rescue.copyFile}. ${remedy}`;
  }

  #check(): void {
    if (this.#loss) return;
    const { context } = this;
    // An engine that is stopping removes its own socket.
    const watched = context.lifecycle.stopping.aborted ? [] : [...this.#fileIds];
    const [lostFile] = watched.find(([file, id]) => fileIdOf(file) !== id) ?? [];
    this.#loss = this.storeLoss() ?? (lostFile ? `${lostFile} was deleted or replaced. Start the engine again.` : null);
    if (!this.#loss) return;
    context.lifecycle.stop();
    try {
      reportIncident(context, "home-files", { code: "home_files_lost", params: {}, evidence: this.#loss });
      for (const roundId of context.store.rounds.unendedIds()) {
        voidRound(context, roundId, { code: "engine_lost_files", params: {} });
      }
    } catch (error) {
      context.faults.note(error);
    }
    // Saving blocks the event loop, which no deadline could survive.
    context.plays.haltAll();
    this.#saveLostStore();
  }

  #saveLostStore(): boolean {
    try {
      if (this.rescue.loss()) this.rescue.save();
      return true;
    } catch (error) {
      this.context.log.error({}, `${this.rescue.loss()}, and the open store could not be saved: ${messageOf(error)}`);
      return false;
    }
  }
}
