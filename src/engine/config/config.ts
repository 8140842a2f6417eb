import type { Contestant } from "../../contract/contestant.js";
import type { Severity } from "../../contract/notices.js";
import type { Publisher } from "../../contract/records.js";
import type { Rules } from "../../contract/rules.js";
import type { Environment } from "../base/environment.js";

/** Paths are absolute, and defaults are filled in. */
export type VenueConfig =
  | { kind: "agentpit"; url: string; orders: "paper" | "live" }
  | { kind: "polymarket"; url: string; clobUrl: string; dataUrl: string; orders: "paper" }
  | { kind: "replay"; file: string; orders: "paper" };

interface PublishConfig extends Publisher {
  dir: string | null;
  command: string[] | null;
  timeoutSeconds: number;
  pages: boolean;
}

interface AlertsConfig {
  command: string[] | null;
  minSeverity: Severity;
  heartbeat: string[] | null;
  digestHourUtc: number | null;
}

export const noAlerts: AlertsConfig = { command: null, minSeverity: "info", heartbeat: null, digestHourUtc: null };

export interface Caps {
  dailyUsd: number | null;
  monthlyUsd: number | null;
}

export interface AuthorityConfig {
  key: string;
  url: string;
  /** A PEM file, or null for the root that ships. */
  root: string | null;
}

/** `pitboss.toml`, checked and completed. */
export interface Config {
  /** Null if the file gives none. */
  seasons: string[] | null;
  venue: VenueConfig;
  contestants: Contestant[];
  rules: Rules;
  publish: PublishConfig;
  timestamps: AuthorityConfig[];
  alerts: AlertsConfig;
  budget: Caps;
  sandbox: { network: "private" | "shared"; hideKeys: boolean };
  /** `[sandbox].watch`. It is kept apart from what sandboxes are built from, since no agent may learn it. */
  watch: string[];
}

export interface Settings {
  config: Config;
  /** `pitboss.toml` as it was read, with the names of its top-level tables. A file that was cut off shows in them. */
  file: { text: string; tables: string[] };
  /** The engine's environment with `secrets.env` laid over it. */
  env: Environment;
  /** The names in `secrets.env`. */
  secretNames: string[];
}
