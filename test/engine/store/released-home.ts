import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { homeAt } from "../../../src/engine/base/home.js";
import { commandsOn } from "../../cli/replay-home.js";
import { scratchDir } from "../../support/scratch.js";
import { siteAt } from "../publish/export/site.js";

/** A copy of a release's home and site, with the changelog's upgrade step that keeps the host's network. */
export function releasedHome(releaseDir: string) {
  const home = homeAt(scratchDir());
  cpSync(join(releaseDir, "home"), home.dir, { recursive: true });
  keepHostNetwork(home);
  const site = siteAt(join(home.dir, "site"));
  cpSync(join(releaseDir, "site"), site.dir, { recursive: true });
  const dump = readFileSync(join(home.dir, "pitboss.sql"), "utf8");
  new Database(home.storeFile).exec(dump.replaceAll("{home}", home.dir)).close();
  const storeFormat = () => {
    const db = new Database(home.storeFile, { readonly: true });
    const format = db.pragma("user_version", { simple: true });
    db.close();
    return format;
  };
  return { ...commandsOn(home.dir), home, storeFormat, site };
}

export function keepHostNetwork({ configFile }) {
  const toml = readFileSync(configFile, "utf8");
  if (!/\bnetwork\b/.test(toml)) appendFileSync(configFile, '\n[sandbox]\nnetwork = "shared"\n');
}
