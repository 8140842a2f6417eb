import { join, resolve } from "node:path";
import type { Contestant, RosterEntry } from "../../contract/contestant.js";
import { shippedAuthorities } from "./authorities.js";
import { withDistinctColors } from "./colors.js";
import type { AuthorityConfig, Config, VenueConfig } from "./config.js";
import type { ConfigFile } from "./config-file.js";
import { contestantOf } from "./roster.js";

export const venueKeyPrefix = "AGENTPIT_KEY_";

/** The folders that relative paths and `~` refer to. */
interface Origins {
  homeDir: string;
  /** What `~` stands for. */
  userDir: string;
}

/** Makes the paths absolute, and fills in the defaults that depend on other values. */
export function completeConfig(file: ConfigFile, origins: Origins, playedRoster: RosterEntry[]): Config {
  const { publish, alerts, budget, rules, sandbox } = file;
  return {
    seasons: file.seasons ?? null,
    venue: venueOf(file.venue, origins),
    contestants: contestantsOf(file, origins, playedRoster),
    rules,
    publish: {
      dir: publish.dir ? absolute(publish.dir, origins) : null,
      // It runs in `dir`, so a relative program is looked for there.
      command: publish.command?.map((word, index) => (index === 0 ? withoutTilde(word, origins) : word)) ?? null,
      timeoutSeconds: publish.timeout_seconds,
      pages: publish.pages,
      operator: publish.operator || null,
      site: publish.site ?? null,
      disclosure: publish.disclosure || null,
      transcriptDays: publish.transcript_days ?? null,
      languages: [...new Set(["en", ...publish.languages])],
      source: publish.source ?? null,
    },
    timestamps: authoritiesOf(file, origins),
    alerts: {
      command: alerts.command ? withAbsoluteProgram(alerts.command, origins) : null,
      minSeverity: alerts.min_severity,
      heartbeat: alerts.heartbeat ? withAbsoluteProgram(alerts.heartbeat, origins) : null,
      digestHourUtc: alerts.digest_hour_utc ?? null,
    },
    budget: { dailyUsd: budget.daily_usd ?? null, monthlyUsd: budget.monthly_usd ?? null },
    sandbox: { network: sandbox.network, hideKeys: sandbox.hide_keys ?? sandbox.network === "private" },
    watch: sandbox.watch,
  };
}

export function venueOf(venue: ConfigFile["venue"], origins: Origins): VenueConfig {
  if (venue.kind === "agentpit") return venue;
  if (venue.kind === "replay") return { ...venue, file: absolute(venue.file, origins) };
  return { kind: venue.kind, url: venue.url, clobUrl: venue.clob_url, dataUrl: venue.data_url, orders: venue.orders };
}

function authoritiesOf({ timestamps }: ConfigFile, origins: Origins): AuthorityConfig[] {
  return Object.entries(timestamps).map(([name, { url, root }]) => {
    const key = name.toLowerCase();
    return { key, url: url ?? shippedAuthorities.get(key)?.url ?? "", root: root ? absolute(root, origins) : null };
  });
}

function contestantsOf(file: ConfigFile, origins: Origins, playedRoster: RosterEntry[]): Contestant[] {
  const tables = file.contestants ?? {};
  const contestants = Object.entries(tables).map(([key, table], place) =>
    contestantOf(key, table, place, playedRoster),
  );
  return withDistinctColors(contestants, tables, playedRoster).map((contestant) => {
    const { key } = contestant;
    const usualKeyEnv = file.venue.orders === "live" ? venueKeyPrefix + key.toUpperCase().replaceAll("-", "_") : null;
    return {
      ...contestant,
      executable: contestant.executable && absolute(contestant.executable, origins),
      command: withAbsoluteProgram(contestant.command, origins),
      mounts: contestant.mounts.map((mount) => absolute(mount, origins)),
      venueKeyEnv: contestant.venueKeyEnv ?? usualKeyEnv,
    };
  });
}

/** A bare name is left for the PATH to find. */
function withAbsoluteProgram(command: string[], origins: Origins): string[] {
  return command.map((word, index) => (index === 0 && word.includes("/") ? absolute(word, origins) : word));
}

function absolute(path: string, origins: Origins): string {
  return resolve(origins.homeDir, withoutTilde(path, origins));
}

function withoutTilde(path: string, { userDir }: Origins): string {
  return /^~(\/|$)/.test(path) ? join(userDir, path.slice(1)) : path;
}
