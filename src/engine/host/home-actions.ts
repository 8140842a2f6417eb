import { setTimeout as sleep } from "node:timers/promises";
import type { Operations } from "../../contract/operations.js";
import { HomeBusy } from "../store/lock.js";
import type { Home } from "./basics.js";
import { socketClient } from "./socket/client.js";
import { NoEngine } from "./socket/connection.js";
import type { HomeOptions } from "./start/engine.js";

const retryMs = 100;
const maxTries = 150;

/** Acts through the running engine, or else takes the lock and acts in this process, without the scheduler. */
export function withActions<Result>(
  { home, env }: HomeOptions,
  act: (operations: Operations) => Promise<Result>,
): Promise<Result> {
  return asOneWriter(home, act, async () => (await import("./process/act-alone.js")).actAlone({ home, env }, act));
}

/** Writes through the running engine, or else with `alone`, which takes the home's lock or throws HomeBusy. */
export async function asOneWriter<Result>(
  home: Home,
  throughEngine: (operations: Operations) => Promise<Result>,
  alone: () => Promise<Result>,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await throughEngine(socketClient(home.socketFile));
    } catch (error) {
      if (!(error instanceof NoEngine)) throw error;
    }
    try {
      return await alone();
    } catch (error) {
      // An engine that holds the lock but has no socket is starting or closing, so try again.
      if (!(error instanceof HomeBusy) || tries === maxTries) throw error;
    }
    await sleep(retryMs);
  }
}

export { storeLossOf } from "../store/lost-store.js";
