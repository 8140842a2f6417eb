import { EngineGone, socketClient } from "../../engine/socket/client.js";
import { NoEngine } from "../../engine/socket/connection.js";
import type { Context } from "../context.js";
import { note, report } from "../output.js";

export async function stop(context: Context): Promise<void> {
  const engine = socketClient(context.home.socketFile);
  const waiting = setTimeout(() => note("Waiting for live runs to end. The engine will stop even if you leave."), 2000);
  let wasRunning = true;
  try {
    await engine.stop();
  } catch (error) {
    if (error instanceof NoEngine) wasRunning = false;
    else if (!(error instanceof EngineGone)) throw error;
  } finally {
    clearTimeout(waiting);
  }
  report(context, { wasRunning }, () => (wasRunning ? "The engine has stopped." : "No engine is running."));
}
