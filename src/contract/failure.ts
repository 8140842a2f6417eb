export const causes = [
  "sandbox",
  "login",
  "usage-limit",
  "model",
  "vendor-outage",
  "venue",
  "engine",
  "operator",
] as const;

export type Cause = (typeof causes)[number];

/** A failure of the infrastructure, such as a login or the sandbox. It is never counted against the agent. */
export interface Failure {
  cause: Cause;
  /** The evidence, for the operator. It may name local paths, so it is not exported. */
  detail: string;
  /** When a usage limit lifts, if the vendor said. */
  resetsAtMs: number | null;
}

export class InfrastructureError extends Error {
  readonly failure: Failure;

  constructor(cause: Cause, detail: string, resetsAtMs: number | null = null) {
    super(detail);
    this.failure = { cause, detail, resetsAtMs };
  }
}

/** A request that Pitboss declines. The message names the cause and the remedy, and is shown without a stack. */
export class Refusal extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The failure that an error carries, or one of the given cause if it carries none. */
export function failureOf(error: unknown, cause: Cause): Failure {
  return error instanceof InfrastructureError ? error.failure : { cause, detail: messageOf(error), resetsAtMs: null };
}
