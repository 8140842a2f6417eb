import { existsSync } from "node:fs";
import type { Home } from "../../base/home.js";
import { connectToWrite, formatOf } from "../../store/connect.js";
import { storeLossOf } from "../../store/lost-store.js";
import { migrations } from "../../store/migrations.js";
import { isListening } from "../socket/connection.js";
import { takeHomeLock } from "./home-lock.js";

/** Migrates an older store for good. A ledger that was made in a throw-away copy could never be continued. */
export async function upgradeStore(home: Home): Promise<void> {
  if (!existsSync(home.storeFile) || storeLossOf(home) || (await isListening(home.socketFile))) return;
  if ([0, migrations.length].includes(formatOf(home.storeFile))) return;
  const lock = await takeHomeLock(home);
  try {
    connectToWrite(home.storeFile, home.backupsDir).close();
  } finally {
    lock.release();
  }
}
