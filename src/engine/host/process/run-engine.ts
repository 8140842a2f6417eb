import { setTimeout as sleep } from "node:timers/promises";
import type { EnginePlace } from "../../../contract/status.js";
import type { Log } from "../../base/log.js";
import { HomeBusy, requireOwner } from "../../store/lock.js";
import type { HomeOptions } from "../start/engine.js";
import { hostEngine, runScheduler } from "./host-engine.js";
import { ownService, recordService, serviceOf } from "./service.js";
import { listenForStopSignals } from "./signals.js";

const retryMs = 500;

/** Runs the engine in this process until it is stopped. */
export async function runEngine({ home, env }: HomeOptions, log: Log): Promise<void> {
  const run = (place: EnginePlace): Promise<void> =>
    hostEngine({ home, env, log, rehearsal: null, place }, (engine) => runScheduler(engine, log));
  requireOwner(home);
  const service = ownService(home, env);
  if (!service) return run({ runsIn: "foreground", service: serviceOf(home) });
  recordService(home, service);
  return onceHomeIsFree(() => run({ runsIn: "service", service }), log);
}

/** A service waits for whatever holds the home's lock, since systemd would hide its failure and retry much later. */
async function onceHomeIsFree(run: () => Promise<void>, log: Log): Promise<void> {
  const signals = listenForStopSignals();
  let isStopped = false;
  void signals.first.then(() => {
    isStopped = true;
  });
  try {
    for (let tries = 1; !isStopped; tries++) {
      try {
        return await run();
      } catch (error) {
        if (!(error instanceof HomeBusy)) throw error;
      }
      if (tries === 1) log.warn({}, "waiting for another process to leave the home; `pitboss status` names it");
      await sleep(retryMs);
    }
  } finally {
    signals.stopListening();
  }
}
