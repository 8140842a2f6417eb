import { Refusal } from "../../contract/failure.js";
import type { Status } from "../../contract/status.js";
import { socketClient } from "../../engine/control/socket-client.js";
import { NoEngine } from "../../engine/control/socket-exchange.js";
import type { Home } from "../../engine/home.js";
import { spawnEngine } from "./spawn-engine.js";

/** The status of the home's engine, which is started in the background if none is running. */
export async function ensureEngine(home: Home): Promise<Status> {
  const engine = socketClient(home.socketFile);
  try {
    return await engine.status();
  } catch (error) {
    if (!(error instanceof NoEngine)) throw error;
  }
  try {
    (await spawnEngine({ home, rehearsal: null, temporary: false })).leave();
  } catch (error) {
    // Another console may have started one at the same moment.
    return engine.status().catch(() => Promise.reject(error));
  }
  return engine.status().catch(() => {
    throw new Refusal(`The engine started and then ended. Its log is in ${home.logsDir}.`);
  });
}
