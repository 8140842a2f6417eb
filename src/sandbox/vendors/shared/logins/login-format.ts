import type { z } from "zod";
import type { Program } from "../../../program.js";

/** Where a CLI keeps the login of a subscription, and how to read it. */
export interface SubscriptionLogin {
  /** Relative to the home folder. */
  dir: string;
  /** The environment variable that overrides `dir`, if the CLI has one. */
  dirVariable?: string;
  file: string;
  signInCommand: string;
  /** Takes the parsed JSON of the file. */
  format: z.ZodType<Login>;
}

/** The contents of a login file. */
export interface Login {
  /** When the access token expires, or null if it never does. */
  expiresAtMs: number | null;
  /** What a sandbox gets. It is built from named fields, so a refresh token cannot slip in. */
  copy: Pick<Program, "env" | "files" | "secrets">;
  /** How to renew the login, or null if it has no refresh token. */
  renewal: Renewal | null;
}

/** The call that makes the vendor's own CLI renew its login file. It runs no model. */
export interface Renewal {
  args: string[];
  env?: Record<string, string>;
  /** For a CLI that quits at the end of its input: stdin stays open until stdout matches `lastReply`. */
  dialogue?: { input: string; lastReply: RegExp };
}
