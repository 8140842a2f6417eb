import type { Home } from "../base/home.js";
import { isWithin, realPathOf } from "../base/paths.js";
import { venueKeyPrefix } from "./complete-config.js";
import type { Config } from "./config.js";

/** How a configuration would give away a secret or an exchange account, or null if it would not. */
export function exposureIn({ contestants, publish }: Config, home: Home): string | null {
  const holderOf = (variable: string): string | undefined =>
    contestants.find(({ venueKeyEnv }) => venueKeyEnv === variable)?.key;

  for (const { key, env, venueKeyEnv } of contestants) {
    const exchangeKey = env.find((variable) => holderOf(variable) || variable.startsWith(venueKeyPrefix));
    if (exchangeKey) {
      return `contestants.${key}.env names ${exchangeKey}, an exchange key, which no sandbox may see. Remove it`;
    }
    const holder = venueKeyEnv && holderOf(venueKeyEnv);
    if (holder && holder !== key) {
      return `contestants.${key}.venue_key_env is the same as ${holder}'s. Give each contestant its own account`;
    }
  }
  const siteExposure = publish.dir && exposureBySite(publish.dir, home);
  return siteExposure ? `publish.dir ${siteExposure}` : null;
}

/** Why a folder must not be the site, or null if it may be. Paths are compared as written, and with links resolved. */
export function exposureBySite(siteDir: string, home: Home): string | null {
  const holds = (path: string): boolean => isWithin(siteDir, path) || isWithin(realPathOf(siteDir), realPathOf(path));
  const held = holds(home.dir) ? "the Pitboss home" : [home.secretsFile, home.storeFile].find(holds);
  return held ? `holds ${held}, so its secrets could be published. Choose another folder` : null;
}
