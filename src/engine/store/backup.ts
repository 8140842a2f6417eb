import { dirname, join } from "node:path";
import { connectAsItIs, connectToWrite } from "./connect.js";
import { storeOn } from "./store.js";
import { damagedStore } from "./store-error.js";

/** Makes a consistent copy of the store, even while an engine writes to it. */
export function copyStore(storeFile: string, targetFile: string): void {
  const { sql } = connectAsItIs(storeFile);
  try {
    sql.run("VACUUM INTO ?", targetFile);
  } finally {
    sql.close();
  }
}

/** Reads every page, so it is too slow for each start. */
export function checkStore(storeFile: string): void {
  const { sql } = connectAsItIs(storeFile);
  try {
    const finding = sql.value<string>("PRAGMA quick_check(1)");
    if (finding !== "ok") throw damagedStore(storeFile, finding ?? "no answer");
  } finally {
    sql.close();
  }
}

/** Checks a restored copy and pauses it, because the home that it came from may still be playing. */
export function adoptStore(storeFile: string): void {
  const store = storeOn(connectToWrite(storeFile, join(dirname(storeFile), "backups")));
  try {
    checkStore(storeFile);
    store.transaction(() => {
      const atMs = store.facts.get("rehearsalClockMs") ?? Date.now();
      store.facts.set("paused", true);
      store.history.addAudit({ atMs, actor: "operator", action: "restore", subject: "home", reason: null });
    });
  } finally {
    store.close();
  }
}
