import { execa } from "execa";
import { secondMs } from "../../../../contract/units.js";
import type { Environment } from "../../../agent-runner.js";
import type { Renewal } from "./login-format.js";

export const renewalLimitMs = 30 * secondMs;

/**
 * Lets the vendor's CLI renew the operator's login, outside any sandbox, and says how the call ended. No signal cancels
 * it: a CLI that is killed between the vendor's answer and its own write loses the login. Its output may hold tokens,
 * and is dropped.
 */
export async function runRenewal(program: string, renewal: Renewal, env: Environment): Promise<string> {
  const { args, dialogue } = renewal;
  const child = execa(program, args, {
    cwd: "/",
    env: { ...env, ...renewal.env },
    extendEnv: false,
    // Its own process group spares it the terminal's Ctrl-C.
    detached: true,
    stderr: "ignore",
    buffer: false,
    timeout: renewalLimitMs,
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
  const { timedOut, exitCode } = await child;
  const outcome = exitCode === undefined ? "could not run" : `exited with code ${exitCode}`;
  return `\`${[program, ...args].join(" ")}\` ${timedOut ? "timed out" : outcome}`;
}
