// What an alert says.

import { uncoded } from "../../../contract/coded.js";
import { type Severity, severities, type Warning } from "../../../contract/notices.js";
import type { Incident } from "../../../contract/records.js";
import { cleanLine } from "../../../text/clean.js";
import { incidentDetail } from "../../../text/incidents.js";
import { cutText } from "../../../text/trim.js";
import type { Alert } from "./destinations.js";

const maxTextChars = 1000;
const eventWords = { opened: "", reminder: "Still open: ", recovered: "Recovered: " };

/**
 * An agent's words can be in an alert. Chat services call people for `<!channel>` and `@everyone`, hide an address behind
 * `<address|label>` and `[label](address)`, and may read `&#64;` as `@`.
 */
const chatMarkup: [RegExp, string][] = [
  [/</g, "‹"],
  [/>/g, "›"],
  [/@/g, "(at)"],
  [/\]\(/g, "] ("],
  [/&(?=#?\w+;)/g, "& "],
];

/** A recovery has its incident's severity, so that whoever heard of the one hears of the other. */
export function incidentAlert(
  event: keyof typeof eventWords,
  incident: Omit<Incident, "id"> & Pick<Alert, "id">,
): Alert {
  const { cause, title, what, evidence, openedAtMs, closedAtMs } = incident;
  const isLasting = event !== "opened" || closedAtMs !== openedAtMs;
  const severity = isLasting ? "critical" : cause === "operator" ? "info" : "warning";
  const text = `${eventWords[event]}${title}. ${event === "recovered" ? "" : evidence === null ? what : incidentDetail(incident)}`;
  return { event, ...incident, severity, text: asLine(text) };
}

/** An alert that is about no incident has the same keys, so that one program can read both. */
export function noticeAlert(
  event: "warning" | "digest" | "test",
  { severity, title, detail }: Omit<Warning, "key">,
  atMs: number,
  line: string = `${title}. ${detail}`,
): Alert {
  const rest = { id: null, cause: "operator", fix: "", evidence: null, roundId: null, ...uncoded } as const;
  return { event, ...rest, title, what: detail, openedAtMs: atMs, closedAtMs: atMs, severity, text: asLine(line) };
}

/** A digest and a test are sent whatever the least severity, since they were asked for. */
export function isWanted({ event, severity }: Alert, least: Severity): boolean {
  return event === "digest" || event === "test" || severities.indexOf(severity) >= severities.indexOf(least);
}

function asLine(text: string): string {
  const inert = chatMarkup.reduce((line, [markup, plain]) => line.replace(markup, plain), cleanLine(text).trim());
  return `Pitboss: ${cutText(inert, maxTextChars)}`;
}
