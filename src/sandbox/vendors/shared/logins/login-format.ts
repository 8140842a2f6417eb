import type { z } from "zod";
import type { Program } from "../../../program.js";

/** A login file as Pitboss understands it. */
export interface Login {
  /** Null if it does not expire. */
  expiresAtMs: number | null;
  /** What a sandbox gets. It is built from named fields, so a refresh token cannot slip in. */
  copy: Pick<Program, "env" | "files" | "secrets">;
  /** Null without a refresh token. */
  renewal: Renewal | null;
}

/** A call with which the vendor's own CLI renews the login in place. It runs no model. */
export interface Renewal {
  args: string[];
  env?: Record<string, string>;
  /** Written to a CLI that must not see the end of its input before it has given the last reply. */
  dialogue?: { input: string; lastReply: RegExp };
}

/** Takes the parsed JSON of a login file. */
export type LoginFormat = z.ZodType<Login>;
