import { dirname, join } from "node:path";
import { checkStore } from "./check-store.js";
import { connectAsItIs, connectToWrite, formatOf, lastFormatWithoutLedger } from "./connect.js";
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
export type CatchUp = (store: Store, options: { hadLedger: boolean }) => void;

/** Checks a restored copy and pauses it, because the home that it came from may still be playing. */
export function adoptStore(storeFile: string, catchUp?: CatchUp): void {
  checkStore(storeFile);
  const hadLedger = formatOf(storeFile) > lastFormatWithoutLedger;
  const store = storeOn(connectToWrite(storeFile, join(dirname(storeFile), "backups")));
  try {
    store.transaction(() => {
      catchUp?.(store, { hadLedger });
      const atMs = store.facts.get("rehearsalClockMs") ?? Date.now();
      store.facts.set("paused", true);
      store.facts.set("pause", null);
      store.history.addAudit({ atMs, actor: "operator", action: "restore", subject: "home", reason: null });
    });
  } finally {
    store.close();
  }
}
