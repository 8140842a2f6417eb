import * as z from "zod";
import type { Redact } from "../../../contract/agent.js";
import { nearest } from "../../../text/nearest.js";

import { shown } from "../../../text/shown.js";

interface Problem {
  /** Where it is. For an unknown key, the path ends in that key. */
  path: PropertyKey[];
  /** Such as `prices[1] must be at most 1, not 62`, with no full stop. */
  text: string;
}

type Explained<T> = { ok: true; value: T } | { ok: false; problem: Problem };

const typeNames: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "a set of keys and values",
  record: "a set of keys and values",
};

/**
 * Parses what a person wrote, or explains its first problem. A schema's own messages should begin with a verb.
 * `redact` sees a text before a message quotes it, since a quotation can be cut in the middle of a secret.
 */
export function parseOrExplain<T>(schema: z.ZodType<T>, input: unknown, redact: Redact = (text) => text): Explained<T> {
  // Compiling a schema costs more than it saves on a file that a person wrote.
  const parsed = schema.safeParse(input, { error: (issue) => plainWords(issue, redact), jitless: true });
  if (parsed.success) return { ok: true, value: parsed.data };
  // A misspelt key also leaves one missing, and the misspelling is the cause.
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  return { ok: false, problem: explainIssue(issue) };
}

function explainIssue(issue: z.core.$ZodIssue): Problem {
  const path = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const steps = path.map((step) => {
    if (typeof step === "number") return `[${step}]`;
    return `.${/^[\w-]{1,60}$/.test(String(step)) ? String(step) : shown(String(step))}`;
  });
  return { path, text: `${steps.join("").replace(/^\./, "") || "it"} ${issue.message}` };
}

function plainWords(issue: z.core.$ZodRawIssue, redact: Redact): string | undefined {
  if (issue.input === undefined) return "is missing";
  const given = shown(typeof issue.input === "string" ? redact(issue.input) : issue.input);
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      const suggestion = nearest(issue.keys[0] ?? "", known);
      return `is not a known key${suggestion ? ` (the nearest is ${suggestion})` : ""}`;
    }
    case "invalid_type":
      return `must be ${typeNames[issue.expected] ?? issue.expected}, not ${given}`;
    case "invalid_value":
      return `must be ${issue.values.map(shown).join(" or ")}, not ${given}`;
    case "too_small":
      return bound(issue.inclusive === false ? "more than" : "at least", issue.minimum, issue.input);
    case "too_big":
      return bound(issue.inclusive === false ? "less than" : "at most", issue.maximum, issue.input);
    case "invalid_format":
      return `must be a valid ${issue.format}, not ${given}`;
    case "invalid_key":
      return issue.issues[0]?.message;
    default:
      return "is not valid";
  }
}

function bound(relation: string, limit: number | bigint, input: unknown): string {
  if (typeof input !== "string" && !Array.isArray(input)) return `must be ${relation} ${limit}, not ${shown(input)}`;
  if (input.length === 0) return "must not be empty";
  return `must have ${relation} ${limit} ${Array.isArray(input) ? "items" : "characters"}, not ${input.length}`;
}
