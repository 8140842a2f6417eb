import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import type { Environment } from "../engine/host/basics.js";
import { type Home, homeAt } from "../engine/host/basics.js";
import type { HomeOptions } from "../engine/host/start/engine.js";

/** What every command is given. */
export interface Context extends HomeOptions {
  /** The operator named the home, rather than leaving it at the default. */
  homeGiven: boolean;
  json: boolean;
}

export function contextOf(options: { home?: string; json?: boolean }, env: Environment): Context {
  const given = options.home ?? env.PITBOSS_HOME;
  const home = homeAt(resolve(given || defaultHomeDir(env)));
  return { home, env, homeGiven: Boolean(given), json: options.json ?? false };
}

function defaultHomeDir({ XDG_DATA_HOME = "" }: Environment): string {
  // The XDG specification says to ignore a relative path.
  return join(isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), ".local/share"), "pitboss");
}

/** False on a newcomer's machine, where nothing has been set up or played. */
export function hasHome({ configFile, storeFile }: Home): boolean {
  return existsSync(configFile) || existsSync(storeFile);
}
