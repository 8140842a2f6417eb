import type { Cause } from "../../../../contract/failure.js";

/** One of a CLI's own error events. Never make one from an agent's text or a tool's output. */
export interface CliError {
  message: string;
  /** The HTTP status, where the event has a field for it. */
  status?: number | null | undefined;
  /** The CLI's or the API's name for the error, such as `authentication_failed`. */
  kind?: string | null | undefined;
  resetsAtMs?: number | null | undefined;
}

/** `agent`: the agent itself ended the run, as with a refusal, a full context or a full disk. */
export type Blame = Cause | "agent";

/** Only this much of a message is read. No error that a CLI itself writes is longer. */
const maxReadChars = 2000;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const serverError = /overloaded|capacity|high demand|unavailable|server (?:had an )?error|internal error has/i;

/**
 * The error wordings for each blame. The first match decides. Underscores are read as spaces, so error types match as
 * well as sentences.
 */
const wordings: [Blame, RegExp][] = [
  [
    "agent",
    anyOf(
      /\brefusal\b|safeguards|\bsafety\b|(?:usage|content) polic|flagged/,
      /context (?:window|length)|(?:prompt|input|request) (?:is )?too (?:long|large)|token count|max\w* (?:output|prompt)/,
      /max\w* ?(?:session )?turns|turn ?limit|loop detected|^\W*cancell?ed\W*$|no space left/,
    ),
  ],
  [
    "usage-limit",
    anyOf(
      /(?:usage|rate|spend\w*|plan|session|hour\w*|daily|weekly|monthly)[ -]limit|(?:hit|reached) your\b.*\blimit/,
      /usage.exhausted|quota|credits?\b|billing|\bbalance\b|payment required|too many requests|resource (?:has been )?exhausted/,
    ),
  ],
  [
    "model",
    anyOf(
      /(?:unknown|invalid|unsupported|unrecognized) model|model ?not ?found|issue with the selected model|effort level/,
      /\bmodels?\b.*(?:not (?:found|exist|recognized|supported|available)|no longer|deprecated|retired|withdrawn)/,
      /access to (?:the |this )?model/,
    ),
  ],
  [
    "login",
    anyOf(
      /authenticat|authoriz|\bo?auth\b|credential|api[ -]?key|forbidden|ineligible/,
      /\b(?:log|logged|sign|signed)[ -]?in\b|(?:access|refresh) token|(?:token|session)\b.*(?:expired|revoked)/,
      /(?:account|organization|workspace)\b.*(?:disabled|suspended|deactivated)/,
    ),
  ],
  [
    "vendor-outage",
    anyOf(
      serverError,
      /gateway|upstream/,
      /connect|network|socket|\bdns\b|\btls\b|certificate|timed? ?out|deadline exceeded|fetch failed|sending request/,
      /\bE(?:CONN\w+|NOTFOUND|AI AGAIN)\b|stream (?:closed|ended|error)|try again later|temporar|processing your request/,
    ),
  ],
];

/** A proxy that will not open a tunnel. Its status and its words about credentials are not the vendor's. */
const proxyRefusal = anyOf(
  /ERR PROXY|\bproxy ?(?:refused|connection|auth|response)|through (?:your|the) proxy|HTTP CONNECT/,
  /\btunnel(?:ing)? ?(?:unsuccessful|error|failed|socket|connection)|unsuccessful tunnel/,
);

/** Whose fault it is, by the status first and the words second. Null if neither says. */
export function classify(error: CliError): Blame | null {
  const text = `${error.kind ?? ""} ${error.message.slice(0, maxReadChars)}`.replaceAll("_", " ");
  const worded = wordings.find(([, pattern]) => pattern.test(text))?.[0] ?? null;
  const status = statusOf(error);
  if (status === 407 || proxyRefusal.test(text)) return "vendor-outage";
  if (status === null) return worded ?? (/\bapi error\b/i.test(text) ? "vendor-outage" : null);
  if (status === 401) return "login";
  if (status === 402 || status === 429) return "usage-limit";
  if (status === 404 || status === 410) return "model";
  if (status === 408 || status >= 500) return "vendor-outage";
  // Vendors answer 400 or 403 to a bad key, an empty account and a withdrawn model alike.
  return worded ?? (status === 403 ? "login" : null);
}

/** Whether a server answered with this error. Otherwise the request timed out, or had no connection. */
export function isVendorsReply(error: CliError): boolean {
  const isOutage = (classify(error) ?? "vendor-outage") === "vendor-outage";
  return !isOutage || statusOf(error) !== null || serverError.test(error.message);
}

export function statusOf({ status, message }: CliError): number | null {
  const stated = /(?:status|\bhttp|\bcode|\bapi error)\W{1,3}([45]\d\d)\b|\(([45]\d\d)\)/i.exec(message);
  return status ?? (stated ? Number(stated[1] ?? stated[2]) : null);
}
