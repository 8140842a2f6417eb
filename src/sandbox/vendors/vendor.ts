import type { Program } from "../program.js";
import type { LoginFormat } from "./shared/logins/login-format.js";
import type { NewStreamParser } from "./shared/streams/json-reader.js";

export interface Turn {
  model: string;
  reasoning: string | null;
  prompt: string;
  /** The variables that the contestant's `env` lets in. */
  variables: Record<string, string>;
}

/** The part of a Program that differs between CLIs. */
export interface Invocation extends Partial<Pick<Program, "env" | "stdin" | "files" | "keptDir">> {
  args: string[];
}

/** All that is particular to one vendor's CLI. */
export interface Vendor {
  npmPackage: string | null;
  installCommand: string;
  /** Older versions are refused. */
  minimumVersion?: string;
  /** A warning with which the CLI goes on at another reasoning setting than it was given. */
  ignoredReasoning?: RegExp;
  invoke(turn: Turn): Invocation;
  parser: NewStreamParser;
  login: LoginFormat | null;
}

/** A flag with its value, or nothing. */
export function flag(name: string, value: string | null): string[] {
  return value === null ? [] : [name, value];
}
