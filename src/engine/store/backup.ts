import { dirname, join } from "node:path";
import { Refusal } from "../../contract/failure.js";
import { checkStore } from "./check-store.js";
import { connectAsItIs, connectToRestore, formatOf, lastFormatWithoutLedger } from "./connect.js";
import { enterCorrections, lastUncorrectedFormat } from "./enter-corrections.js";
import { type Store, storeOn } from "./store.js";

/** Reads a store without migrating it, so `read` may use only what every format has. */
export function withStoreAsItIs<Result>(storeFile: string, read: (store: Store) => Result): Result {
  const store = storeOn(connectAsItIs(storeFile).sql);
  try {
    return read(store);
  } finally {
    store.close();
  }
}

/** Makes a consistent copy of the store, even while an engine writes to it. */
export function copyStore(storeFile: string, targetFile: string): void {
  const { sql } = connectAsItIs(storeFile);
  try {
    sql.run("VACUUM INTO ?", targetFile);
  } finally {
    sql.close();
  }
}

/** Brings a restored store up to a published export, in the transaction that pauses it. */
export type CatchUp = (store: Store) => void;

export interface Adoption {
  archiveId: string;
  /** The operator says that the home which made the backup is gone for good. */
  takesOver: boolean;
  catchUp?: CatchUp;
}

/** Checks a restored store, pauses it and marks it as a copy, because the home that it came from may still be playing. */
export function adoptStore(storeFile: string, { archiveId, takesOver, catchUp }: Adoption): void {
  checkStore(storeFile);
  const format = formatOf(storeFile);
  if (catchUp && format <= lastFormatWithoutLedger) {
    throw new Refusal(
      "This backup is from Pitboss 0.1.0, and has no ledger to catch up from. Use a later backup, or restore without --catch-up.",
    );
  }
  const store = storeOn(connectToRestore(storeFile, join(dirname(storeFile), "backups")));
  try {
    store.transaction(() => {
      catchUp?.(store);
      if (format <= lastUncorrectedFormat) enterCorrections(store);
      const atMs = store.facts.get("rehearsalClockMs") ?? Date.now();
      store.facts.set("paused", true);
      store.facts.set("pause", null);
      store.history.addAudit({ atMs, actor: "operator", action: "restore", subject: "home", reason: null });
      store.facts.set("restoredCopy", takesOver ? null : { seq: store.ledger.head()?.seq ?? 0, archiveId });
    });
  } finally {
    store.close();
  }
}
