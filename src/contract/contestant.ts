import type { Endpoint } from "./endpoint.js";

export const vendorClis = ["claude", "codex", "agy", "gemini", "grok"] as const;
export const clis = [...vendorClis, "command", "baseline"] as const;
export const baselineStrategies = ["favourite", "longshot", "noisy", "coin"] as const;

export type VendorCli = (typeof vendorClis)[number];
export type Cli = (typeof clis)[number];
export type BaselineStrategy = (typeof baselineStrategies)[number];

/** The public facts about a contestant. */
export interface RosterEntry {
  key: string;
  name: string;
  color: string;
  cli: Cli;
  /** The id given to the CLI. For a baseline it is the strategy. */
  model: string;
  /** The model as people write it, such as "Claude Fable 5.1". */
  modelName: string;
  reasoning: string | null;
}

/** Dollars for a million tokens. */
export interface Rates {
  input: number;
  cachedInput: number;
  cacheWrite?: number | undefined;
  output: number;
}

export interface Price extends Rates {
  /** The rates of the other models that its CLI uses, by their ids. */
  helpers?: (Rates & { model: string })[];
}

export interface Contestant extends RosterEntry {
  /** Where the vendor's CLI is, when it is not on the PATH. */
  executable: string | null;
  /** The program and arguments of a `command` contestant. */
  command: string[];
  /** Absolute paths that its sandbox may read. */
  mounts: string[];
  /** The servers that it may reach from a private network, besides the public internet. */
  allow: Endpoint[];
  /** Names of the environment variables that are passed into its sandbox. */
  env: string[];
  /** Name of the variable that holds its exchange key. No sandbox sees it. */
  venueKeyEnv: string | null;
  /** For a run that reports tokens and no cost. */
  price: Price | null;
}

export function isVendorCli(cli: Cli): cli is VendorCli {
  return cli !== "command" && cli !== "baseline";
}
