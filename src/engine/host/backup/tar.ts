import { execa } from "execa";
import { Refusal } from "../../../contract/failure.js";
import { hourMs } from "../../../contract/units.js";

/** Runs the system's tar, and returns its output. If tar fails, the error's message starts with `failure`. */
export async function tar(args: string[], failure: string): Promise<string> {
  const env = { PATH: process.env.PATH, LC_ALL: "C" };
  const result = await execa("tar", args, {
    reject: false,
    env,
    extendEnv: false,
    stdin: "ignore",
    timeout: hourMs,
    killSignal: "SIGKILL",
  });
  if (result.code === "ENOENT" || /gzip: (command )?not found|gzip: Cannot exec/.test(result.stderr)) {
    throw new Refusal("Backups need tar and gzip on the PATH. Install them with the system's package manager.");
  }
  if (result.failed) throw new Refusal(`${failure} (${result.stderr.trim().split("\n")[0] || result.shortMessage}).`);
  return result.stdout;
}
