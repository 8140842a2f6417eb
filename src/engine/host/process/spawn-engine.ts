import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../../contract/failure.js";
import { minuteMs } from "../../../contract/units.js";
import type { Home } from "../../base/home.js";
import { packagePath } from "../../base/installation.js";
import type { RehearsalOptions } from "../start/engine.js";
import { note } from "./stderr.js";

export const homeBusyExitCode = 75;
/** How long an engine may take to start, and a rehearsal's engine to end. */
const patienceMs = 2 * minuteMs;

/** Another process holds the home's lock. */
export class SpawnedTooLate extends Refusal {}

export interface EngineOrder {
  home: Home;
  /** A rehearsal's engine ends with the process that started it. Any other outlives it. */
  rehearsal: RehearsalOptions | null;
  /** The home is removed when the engine ends. */
  temporary: boolean;
}

export interface SpawnedEngine {
  /** Lets this process exit while the engine keeps running. */
  leave(): void;
  /** Ends a rehearsal's engine and waits for its exit. It is killed if it takes too long. */
  end(): Promise<void>;
}

/** Starts an engine in a new session, where the terminal's signals miss it. Rejects with the engine's error if it fails. */
export async function spawnEngine(order: EngineOrder): Promise<SpawnedEngine> {
  const program = [packagePath("dist/pitboss-engine.js"), JSON.stringify(order)];
  const child = spawn(process.execPath, program, { detached: true, cwd: "/" });
  const closed = once(child, "close");
  let complaint = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    complaint += text;
  });

  const outcome = await Promise.race([
    once(child.stdout, "data").then(() => "ready"),
    closed.then(() => "ended"),
    sleep(patienceMs, "late", { ref: false }),
  ]);
  if (outcome === "ended") {
    const ending = `The engine ended as it started (${child.signalCode ?? child.exitCode}). Try \`pitboss run\` to see why.`;
    const message = complaint.replace(/^pitboss: /, "").trim() || ending;
    throw child.exitCode === homeBusyExitCode ? new SpawnedTooLate(message) : new Refusal(message);
  }
  if (complaint) note(complaint.trim());
  child.stdout.destroy();
  child.stderr.destroy();
  const leave = (): void => {
    child.stdin.destroy();
    child.unref();
  };
  if (outcome === "late") {
    // The engine is left running, since a migration of a large store may be what takes the time.
    leave();
    throw new Refusal(
      `The engine (pid ${child.pid}) has not started in ${patienceMs / minuteMs} minutes. See \`pitboss status\`, and its log in ${order.home.logsDir}.`,
    );
  }
  return {
    leave,
    async end(): Promise<void> {
      child.stdin.destroy();
      const killer = setTimeout(() => child.kill("SIGKILL"), patienceMs);
      await closed.finally(() => clearTimeout(killer));
    },
  };
}
