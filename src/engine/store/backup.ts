import { dirname, join } from "node:path";
import { Refusal } from "../../contract/failure.js";
import { checkStore } from "./check-store.js";
import { connectAsItIs, connectToRestore, formatOf, lastFormatWithoutLedger } from "./connect.js";
import { enterCorrections, lastUncorrectedFormat } from "./enter-corrections.js";
import { type Store, storeOn } from "./store.js";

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

/** Checks a restored copy and pauses it, because the home that it came from may still be playing. */
export function adoptStore(storeFile: string, catchUp?: CatchUp): void {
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
    });
  } finally {
    store.close();
  }
}
