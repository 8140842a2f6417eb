import { relative } from "node:path";
import { venueKeyPrefix } from "./complete-config.js";
import type { Config } from "./config.js";

/** How a configuration would give away a secret or an exchange account, or null if it would not. */
export function exposureIn({ contestants, publish }: Config, homeDir: string): string | null {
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
  if (publish.dir && !/^\.\.(\/|$)/.test(relative(publish.dir, homeDir))) {
    return "publish.dir holds the Pitboss home, so its secrets could be published. Choose another folder";
  }
  return null;
}
