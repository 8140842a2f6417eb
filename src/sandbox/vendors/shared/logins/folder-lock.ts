import { closeSync, openSync } from "node:fs";
import { execa, type Options } from "execa";
import { InfrastructureError, messageOf } from "../../../../contract/failure.js";
import { secondMs } from "../../../../contract/units.js";
import type { Environment } from "../../../agent-runner.js";
import { requireFilesToSpawn } from "../../../open-files.js";
import { waitAtMost } from "../../../time-limit.js";

const busyCode = 75;
/** How long past its own time-out `flock` may take, in case it has been suspended or is stuck in the kernel. */
const graceMs = 10 * secondMs;

interface LockRequest {
  mode: "shared" | "exclusive";
  waitMs: number;
  env: Environment;
  signal: AbortSignal;
}

/**
 * Takes flock(2) on a folder, and returns how to release it, or null if it stayed busy. The lock belongs to a
 * descriptor of this process, so it holds against other processes and ends with this one, however that dies.
 */
export async function lockFolder(dir: string, request: LockRequest): Promise<(() => void) | null> {
  const fd = openSync(dir, "r");
  const release = (): void => closeSync(fd);
  const isLocked = await flock(fd, request).catch((error: unknown) => {
    release();
    throw new InfrastructureError("sandbox", `Cannot lock ${dir} with util-linux's flock: ${messageOf(error)}`);
  });
  if (isLocked) return release;
  release();
  return null;
}

/** Runs util-linux's `flock` on the descriptor. Returns false if the lock stayed busy. */
async function flock(fd: number, { mode, waitMs, env, signal }: LockRequest): Promise<boolean> {
  const args = [`--${mode}`, "--timeout", `${waitMs / secondMs}`, "--conflict-exit-code", `${busyCode}`, "0"];
  // Execa takes any descriptor, though its types name only the first few.
  const stdin = fd as Options["stdin"];
  const options = { stdin, env, extendEnv: false, cancelSignal: signal, killSignal: "SIGKILL", reject: false } as const;
  requireFilesToSpawn();
  const child = execa("flock", args, options);
  const result = await waitAtMost(waitMs + graceMs, child);
  if (result === null) {
    child.kill();
    throw new Error("it did not finish.");
  }
  if (result.failed && result.exitCode !== busyCode) throw new Error(result.shortMessage);
  return !result.failed;
}
