// What the operator is told of an incident. Its `fix` is written for the public, so a remedy is kept in its evidence.
import type { Incident } from "../contract/records.js";
import { cleanLine } from "./clean.js";
import { unescaped } from "./json.js";

type Told = Pick<Incident, "code" | "evidence" | "fix">;

const retryAdvice = "`pitboss retry` tries again at once.";

const retriedCodes = [
  "self_check_failed",
  "void_streak",
  "exchange_unavailable",
  "engine_fault",
  "publishing_failing",
  "alerts_failing",
  "timestamps_failing",
  "redeeming_failing",
];

/** The evidence of a failed check. The remedy has the first line, so that it survives wherever the text is cut. */
export function evidenceWithRemedy(evidence: string, remedy: string | null): string {
  return remedy ? `${cleanLine(remedy)} ${retryAdvice}\n${evidence}` : evidence;
}

/** What to do, and apart from it the evidence. */
export function adviceOf({ code, evidence, fix }: Told): { remedy: string; evidence: string | null } {
  const isRetried = retriedCodes.includes(code ?? "");
  const [first = "", ...rest] = evidence?.split("\n") ?? [];
  if (isRetried && first.endsWith(retryAdvice)) return { remedy: first, evidence: unescaped(rest.join("\n")) };
  return { remedy: isRetried ? `${fix} ${retryAdvice}` : fix, evidence: evidence && unescaped(evidence) };
}

/** The most useful words first: a remedy of this incident's own, or else the evidence. */
export function incidentDetail(incident: Told): string {
  return incident.evidence === null ? adviceOf(incident).remedy : unescaped(incident.evidence);
}
