import { basename } from "node:path";
import { execa } from "execa";
import { Refusal } from "../../../contract/failure.js";
import { hourMs } from "../../../contract/units.js";

const options = {
  reject: false,
  env: { PATH: process.env.PATH, LC_ALL: "C" },
  extendEnv: false,
  stdin: "ignore",
  timeout: hourMs,
  killSignal: "SIGKILL",
} as const;

/** Runs the system's tar, and returns its output. If tar fails, the error's message starts with `failure`. */
export async function tar(args: string[], failure: string, cancelSignal: AbortSignal): Promise<string> {
  const result = await execa("tar", args, { ...options, cancelSignal });
  if (result.code === "ENOENT" || /gzip: (command )?not found|gzip: Cannot exec/.test(result.stderr)) {
    throw new Refusal("Backups need tar and gzip on the PATH. Install them with the system's package manager.");
  }
  if (result.failed) throw new Refusal(`${failure} (${result.stderr.trim().split("\n")[0] || result.shortMessage}).`);
  return result.stdout;
}

/** Whether the file is an archive with a member of that name, in any folder. It is read only as far as that member. */
export async function holdsMember(archive: string, name: string): Promise<boolean> {
  const listing = execa("tar", ["-tf", archive], { ...options, buffer: false, stderr: "ignore" });
  let isFound = false;
  for await (const member of listing) {
    if (basename(member) !== name) continue;
    isFound = true;
    listing.kill();
  }
  return isFound;
}
