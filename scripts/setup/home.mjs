import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Whether the usual home has a private network. This runs before the TOML parser is installed. */
export function asksForPrivateNetwork() {
  const { PITBOSS_HOME, XDG_DATA_HOME } = process.env;
  try {
    const home = PITBOSS_HOME || join(XDG_DATA_HOME || join(homedir(), ".local/share"), "pitboss");
    return !/^[^#\n]*\bnetwork\s*=\s*["']shared["']/im.test(readFileSync(join(home, "pitboss.toml"), "utf8"));
  } catch {
    return false;
  }
}
