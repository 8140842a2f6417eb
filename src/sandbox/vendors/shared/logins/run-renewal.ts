import { execa } from "execa";
import { secondMs } from "../../../../contract/units.js";
import type { Environment } from "../../../agent-runner.js";
import { requireFilesToSpawn } from "../../../open-files.js";
import { killIfAlive } from "../../../process-tree.js";
import { waitAtMost } from "../../../time-limit.js";
import type { Renewal } from "./login-format.js";

export const renewalLimitMs = 30 * secondMs;
/** The time between SIGTERM and SIGKILL, in which a CLI can still save a new token. */
const graceMs = 5 * secondMs;

/**
 * Lets the vendor's CLI renew the operator's login, outside any sandbox, and says how the call ended. No signal cancels
 * it: a CLI that is killed between the vendor's answer and its own write loses the login. Its output may hold tokens,
 * and is dropped.
 */
export async function runRenewal(program: string, renewal: Renewal, env: Environment): Promise<string> {
  const { args, dialogue } = renewal;
  requireFilesToSpawn();
  const child = execa(program, args, {
    cwd: "/",
    env: { ...env, ...renewal.env },
    extendEnv: false,
    // In its own process group, it does not get the terminal's Ctrl-C.
    detached: true,
    stderr: "ignore",
    buffer: false,
    timeout: renewalLimitMs,
    forceKillAfterDelay: false,
    reject: false,
  });
  // A helper that the CLI leaves behind must not keep this call, and so the lock, open.
  child.once("exit", () => child.stdout.destroy());
  if (dialogue) {
    child.stdin.write(dialogue.input);
    child.stdout.on("data", (chunk: Buffer) => dialogue.lastReply.test(chunk.toString()) && child.stdin.end());
  } else {
    child.stdin.end();
  }
  const result = await waitAtMost(renewalLimitMs + graceMs, child);
  const call = `\`${[program, ...args].join(" ")}\``;
  if (result && !result.timedOut) {
    const { exitCode, code, signal } = result;
    return exitCode === undefined
      ? `${call} could not run (${code ?? signal})`
      : `${call} exited with code ${exitCode}`;
  }
  // The whole process group is killed: a launcher script would leave the real CLI running, to renew without the lock.
  if (child.pid !== undefined) killIfAlive(-child.pid);
  return `${call} timed out`;
}
