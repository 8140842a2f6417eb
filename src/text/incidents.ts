// What the operator is told of an incident. Its `fix` is written for the public, so a remedy is kept in its evidence.
import type { Incident } from "../contract/records.js";
import { cleanLine } from "./clean.js";
import { withLineBreaks } from "./json.js";

type Told = Pick<Incident, "code" | "evidence" | "fix">;

const retryAdvice = "`pitboss retry` tries again at once.";
/** Unicode's paragraph separator ends a stored remedy, so that finding it depends on no wording. */
const remedyEnd = "\u2029";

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

/** The evidence of a failed check. The remedy comes first, so that it survives wherever the text is cut. */
export function evidenceWithRemedy(evidence: string, remedy: string | null): string {
  const plain = evidence.replaceAll(remedyEnd, "\n");
  return remedy ? `${cleanLine(remedy)}${remedyEnd}${plain}` : plain;
}

/** What to do, and apart from it the evidence. */
export function adviceOf(incident: Told): { remedy: string; evidence: string | null } {
  const { ownRemedy, evidence } = partsOf(incident);
  const remedy = ownRemedy ?? incident.fix;
  return { remedy: isRetried(incident) ? `${remedy} ${retryAdvice}` : remedy, evidence };
}

/** The most useful words first: a remedy of this incident's own, or else the evidence. */
export function incidentDetail(incident: Told): string {
  const { remedy, evidence } = adviceOf(incident);
  return partsOf(incident).ownRemedy === null ? (evidence ?? remedy) : `${remedy}\n${evidence}`;
}

function partsOf(incident: Told): { ownRemedy: string | null; evidence: string | null } {
  const { evidence } = incident;
  if (evidence === null) return { ownRemedy: null, evidence };
  const end = isRetried(incident) ? evidence.indexOf(remedyEnd) : -1;
  return { ownRemedy: end < 0 ? null : evidence.slice(0, end), evidence: withLineBreaks(evidence.slice(end + 1)) };
}

function isRetried({ code }: Told): boolean {
  return retriedCodes.includes(code ?? "");
}
