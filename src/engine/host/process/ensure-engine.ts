import { Refusal } from "../../../contract/failure.js";
import type { Status } from "../../../contract/status.js";
import type { Home } from "../../base/home.js";
import { socketClient } from "../socket/client.js";
import { NoEngine } from "../socket/connection.js";
import { SpawnedTooLate, spawnEngine } from "./spawn-engine.js";

const maxTries = 20;

/** Returns the status of the home's engine, after starting one in the background if none is running. */
export async function ensureEngine(home: Home): Promise<Status> {
  let started = false;
  for (let tries = 1; ; tries++) {
    try {
      return await socketClient(home.socketFile).status();
    } catch (error) {
      if (!(error instanceof NoEngine)) throw error;
    }
    if (started) throw new Refusal(`The engine started and then ended. Its log is in ${home.logsDir}.`);
    try {
      (await spawnEngine({ home, rehearsal: null, temporary: false })).leave();
      started = true;
    } catch (error) {
      // An engine that holds the lock but has no socket is starting or closing, so try again.
      if (!(error instanceof SpawnedTooLate) || tries === maxTries) throw error;
    }
  }
}
