import { Refusal } from "../../../contract/failure.js";
import type { Service, Status } from "../../../contract/status.js";
import { systemctlWords } from "../../../text/service.js";
import type { Home } from "../../base/home.js";
import { socketClient } from "../socket/client.js";
import { NoEngine } from "../socket/connection.js";
import { serviceOf } from "./service.js";
import { SpawnedTooLate, spawnEngine } from "./spawn-engine.js";

const maxTries = 20;

/** The home's engine is not running, and only its service may start it. */
export class ServiceIsDown extends Refusal {
  constructor(service: Service) {
    super(
      `The service ${service.unit} runs this home, so no engine was started outside it. Start it with ${systemctlWords("start", service)}, or give it up with ${systemctlWords("disable --now", service)}.`,
    );
  }
}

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
    const service = serviceOf(home);
    if (service) throw new ServiceIsDown(service);
    try {
      (await spawnEngine({ home, rehearsal: null, temporary: false })).leave();
      started = true;
    } catch (error) {
      // An engine that holds the lock but has no socket is starting or closing, so try again.
      if (!(error instanceof SpawnedTooLate) || tries === maxTries) throw error;
    }
  }
}
