import { existsSync } from "node:fs";
import { messageOf } from "../../contract/failure.js";
import type { CommandUse } from "../../contract/money.js";
import { systemClock } from "../base/clock.js";
import { connectToWrite } from "../store/connect.js";
import { refuseLostStore } from "../store/lost-store.js";
import { storeOn } from "../store/store.js";
import type { Home } from "./basics.js";
import { asOneWriter } from "./home-actions.js";
import { note } from "./process/stderr.js";
import { takeHomeLock } from "./start/home-lock.js";

/**
 * Records what `doctor` or `try` has spent, if the home has a store, and says whether it did. A failure is only noted,
 * because the money is spent and the command's findings still stand.
 */
export async function recordSpending(home: Home, uses: CommandUse[]): Promise<boolean> {
  if (uses.length === 0 || !existsSync(home.storeFile)) return false;
  try {
    await asOneWriter(
      home,
      (operations) => operations.recordSpending({ uses }),
      () => recordAlone(home, uses),
    );
    return true;
  } catch (error) {
    note(`What this cost could not be recorded: ${messageOf(error)}`);
    return false;
  }
}

/** No engine is opened, since one would adopt the configuration that is only being tried, and publish. */
async function recordAlone(home: Home, uses: CommandUse[]): Promise<null> {
  const unlock = await takeHomeLock(home);
  try {
    refuseLostStore(home);
    const store = storeOn(connectToWrite(home.storeFile, home.backupsDir));
    try {
      store.otherUsage.addAll(uses, store.facts.get("rehearsalClockMs") ?? systemClock.nowMs());
      return null;
    } finally {
      store.close();
    }
  } finally {
    unlock();
  }
}
