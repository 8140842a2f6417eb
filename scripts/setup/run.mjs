import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

export const root = dirname(dirname(dirname(fileURLToPath(import.meta.url))));

/** Standard output belongs to the command that follows the set-up, so all of this goes to standard error. */
export function say(message) {
  console.error(`setup: ${message}`);
}

export function succeeds([program, ...args]) {
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2] }).status === 0;
}

export function giveUp(message) {
  say(message);
  process.exit(1);
}
