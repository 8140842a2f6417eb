import { closeSync, openSync } from "node:fs";
import { execa, type Options } from "execa";
import { InfrastructureError } from "../../../../contract/failure.js";
import { secondMs } from "../../../../contract/units.js";
import type { Environment } from "../../../agent-runner.js";

const busyCode = 75;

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
export async function lockFolder(
  dir: string,
  { mode, waitMs, env, signal }: LockRequest,
): Promise<(() => void) | null> {
  const fd = openSync(dir, "r");
  const args = [`--${mode}`, "--timeout", `${waitMs / secondMs}`, "--conflict-exit-code", `${busyCode}`, "0"];
  // Execa takes any descriptor, though its types name only the first few.
  const stdin = fd as Options["stdin"];
  const result = await execa("flock", args, { stdin, env, extendEnv: false, cancelSignal: signal, reject: false });
  if (!result.failed) return () => closeSync(fd);
  closeSync(fd);
  if (result.exitCode === busyCode) return null;
  throw new InfrastructureError("sandbox", `Cannot lock ${dir} with util-linux's flock: ${result.shortMessage}`);
}
