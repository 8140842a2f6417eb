import { setTimeout as sleep } from "node:timers/promises";

let lastTurn: Promise<void> = Promise.resolve();

/** A spawn blocks the event loop, so each one waits until the timers that are due, such as deadlines, have run. */
export function turnToSpawn(): Promise<void> {
  lastTurn = lastTurn.then(() => sleep(2));
  return lastTurn;
}
