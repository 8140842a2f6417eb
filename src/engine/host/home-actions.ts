import { setTimeout as sleep } from "node:timers/promises";
import type { Operations } from "../../contract/operations.js";
import { HomeBusy } from "../store/lock.js";
import { socketClient } from "./socket/client.js";
import { NoEngine } from "./socket/connection.js";
import type { HomeOptions } from "./start/engine.js";

const retryMs = 100;
const maxTries = 150;

/** Acts through the running engine, or else takes the lock and acts in this process, without the scheduler. */
export async function withActions<Result>(
  { home, env }: HomeOptions,
  act: (operations: Operations) => Promise<Result>,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await act(socketClient(home.socketFile));
    } catch (error) {
      if (!(error instanceof NoEngine)) throw error;
    }
    const { actAlone } = await import("./process/act-alone.js");
    try {
      return await actAlone({ home, env }, act);
    } catch (error) {
      // An engine that holds the lock but has no socket is starting or closing, so try again.
      if (!(error instanceof HomeBusy) || tries === maxTries) throw error;
    }
    await sleep(retryMs);
  }
}

export { storeLossOf } from "../store/lost-store.js";
