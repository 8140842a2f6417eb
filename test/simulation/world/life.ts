import type Database from "better-sqlite3";
import { Sql } from "../../../src/engine/store/sql.js";
import { StoreError } from "../../../src/engine/store/store-error.js";

export class Killed extends Error {}

const never = new Promise<never>(() => {});

/** One engine process. Once it is dead, nothing that it does reaches the world, and nothing reaches it. */
export class Life {
  isDead = false;
  /** It dies at that many writes or outside calls from now. */
  effectsLeft = Infinity;

  /** Whether it lives to have one more effect. */
  survives() {
    this.effectsLeft -= 1;
    if (this.effectsLeft < 0) this.isDead = true;
    return !this.isDead;
  }

  async call<T>(work: () => Promise<T>): Promise<T> {
    if (!this.survives()) return never;
    return work().finally(() => (this.isDead ? never : undefined));
  }
}

/** The real store, on a disk that can fill up and under a process that can die in the middle of a transaction. */
export class MortalSql extends Sql {
  constructor(
    db: Database.Database,
    private readonly life: Life,
    private readonly disk: { isFull: boolean },
  ) {
    super(db);
  }

  override run(...call: Parameters<Sql["run"]>) {
    if (!this.life.survives()) throw new Killed();
    if (this.disk.isFull) throw new StoreError("The store cannot grow: the disk is full.");
    return super.run(...call);
  }
}
