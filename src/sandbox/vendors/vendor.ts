import type { OfferedModel, UsageLimit } from "../../contract/agent.js";
import type { Contestant, VendorCli } from "../../contract/contestant.js";
import type { VendorApi } from "../gateway/plan.js";
import type { Program } from "../program.js";
import type { SubscriptionLogin } from "./shared/logins/login-format.js";
import type { NewStreamParser } from "./shared/streams/json-reader.js";
import type { ModelSpelling } from "./shared/streams/same-model.js";

export type VendorContestant = Contestant & { cli: VendorCli };

/** Everything particular to one vendor's CLI. Shared code reads this, and never tests a vendor's name. */
export interface Vendor {
  install: Packaging;
  /** The variables that can hold an API key, the usual one first. */
  keyVariables: [string, ...string[]];
  /** Null if no gateway can hold its key. */
  api: VendorApi | null;
  /** Null if the CLI can only be used with an API key. */
  login: SubscriptionLogin | null;
  invoke(turn: Turn): Invocation;
  parser: NewStreamParser;
  catalogue?: CatalogueQuery;
  /** For a CLI whose runs do not report how much of the subscription is used. */
  limits?: CliQuery<UsageLimit[]>;
  modelSpelling?: ModelSpelling;
  /** Matches the warning on stderr that the CLI is ignoring the requested reasoning level. */
  ignoredReasoning?: RegExp;
}

/** The models, strongest first. */
export type CatalogueQuery = CliQuery<OfferedModel[]>;

/** How to make a CLI list something. It must not run a model. */
export interface CliQuery<List> {
  invoke(variables: Turn["variables"]): Omit<Invocation, "keptDir">;
  /** Set if the list is in a file that the CLI saves, and not on its stdout: the path under the agent's home. */
  savedFile?: string;
  /** Set if only the vendor's server has the list. */
  needsCredential?: boolean;
  /** Empty if the lines are not understood. */
  read(lines: string[]): List;
}

/** How a CLI is installed, and where its files then are. */
export interface Packaging {
  /** The install command, which is shown to the operator when the CLI is missing or out of date. */
  command: string;
  /** Older versions are refused. */
  minimumVersion?: string;
  /** Where the vendor's own installer puts the CLI, relative to the home folder. */
  dirUnderHome?: string;
  npmPackage?: string;
  /**
   * Set if the npm package only launches a binary from a second package, `NAME-linux-ARCH`: the binary's path in that
   * package. A path that ends in `.br` is unpacked first.
   */
  nativeProgram?: string;
  /** Set if the binary needs the files around it: the folder to mount, or null if this copy stands alone. */
  folderToMount?(program: string): string | null;
}

/** What a CLI is asked to do in one run. */
export interface Turn {
  model: string;
  reasoning: string | null;
  prompt: string;
  /** The variables that the contestant's `env` passes into the sandbox. */
  variables: Record<string, string>;
}

/** The part of a Program that differs between CLIs. */
export interface Invocation extends Partial<Pick<Program, "env" | "stdin" | "files" | "keptDir">> {
  args: string[];
}

/** A flag with its value, or nothing if the value is null. */
export function flag(name: string, value: string | null): string[] {
  return value === null ? [] : [name, value];
}
