import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../contract/failure.js";
import { secondMs } from "../../contract/units.js";
import type { Home } from "../../engine/host/basics.js";
import { serviceOf } from "../../engine/host/process/service.js";
import { note } from "../../engine/host/process/stderr.js";
import { EngineGone, socketClient } from "../../engine/host/socket/client.js";
import { NoEngine } from "../../engine/host/socket/connection.js";
import { isHomeLocked } from "../../engine/host/start/home-lock.js";
import { systemctlWords } from "../../text/service.js";
import type { Context } from "../context.js";
import { report } from "../output.js";

const retryMs = 100;
const socketWaitMs = 30 * secondMs;

export async function stop(context: Context): Promise<void> {
  const waiting = setTimeout(() => note("Waiting for live runs to end. The engine will stop even if you leave."), 2000);
  const wasRunning = await stopEngine(context.home).finally(() => clearTimeout(waiting));
  report(context, { wasRunning }, () => (wasRunning ? "The engine has stopped." : "No engine is running."));
  const service = serviceOf(context.home);
  if (service) {
    note(
      `The service ${service.unit} runs this home: use ${systemctlWords("start", service)} and ${systemctlWords("stop", service)}.`,
    );
  }
}

/** Returns whether an engine was running. One that holds the lock but has no socket is starting or closing. */
async function stopEngine(home: Home): Promise<boolean> {
  const giveUpAtMs = performance.now() + socketWaitMs;
  for (let wasLocked = false; performance.now() < giveUpAtMs; wasLocked = true) {
    try {
      await socketClient(home.socketFile).stop();
      return true;
    } catch (error) {
      if (error instanceof EngineGone) return true;
      if (!(error instanceof NoEngine)) throw error;
    }
    if (!isHomeLocked(home)) return wasLocked;
    await sleep(retryMs);
  }
  throw new Refusal(
    `A process holds the lock of ${home.dir}, and has not listened for ${socketWaitMs / secondMs} s. It may be migrating the store, finishing an export, or suspended. Try again, or end it with SIGTERM: the log has its pid.`,
  );
}
