import type { RecentRun } from "../contract/digest.js";
import type { Failure } from "../contract/failure.js";
import type { Entry, Run, SweepRun } from "../contract/records.js";
import { cleanLine } from "./clean.js";
import { formatCost, formatTokens, formatUtc } from "./format.js";
import { withLineBreaks } from "./json.js";
import { phrases } from "./phrases.js";
import { resourceWords } from "./resources.js";

export type RunModels = Pick<Run, "requestedModel" | "reportedModel" | "modelSwitched">;

/** Marks a run in which a model other than the requested one answered. */
export const switchedWord = "SWITCHED";

/** The model that answered, or the requested one until the CLI names it. */
export function modelWords({ requestedModel, reportedModel, modelSwitched }: RunModels): string {
  if (modelSwitched) return `${switchedWord} to ${reportedModel} from ${requestedModel}`;
  return reportedModel ?? requestedModel;
}

/** The model of a stored run, with a note if the run ended without its CLI naming one. */
export function recordedModelWords(run: Entry | SweepRun): string {
  const hasEnded = "exitReason" in run ? run.exitReason !== null : run.status !== "running";
  return modelWords(run) + (hasEnded && run.reportedModel === null ? " (not reported)" : "");
}

/** The CLI's version, the tokens and the cost. */
export function runUsageWords({ cliVersion, usage }: Run): string {
  const { inputTokens, outputTokens, costUsd, isLowerBound } = usage;
  const known = inputTokens !== null || outputTokens !== null;
  const tokens = known
    ? `${formatTokens(inputTokens, isLowerBound)} in, ${formatTokens(outputTokens, isLowerBound)} out`
    : "unknown";
  return phrases(
    cliVersion && `CLI ${cliVersion}`,
    `tokens ${tokens}`,
    `cost ${formatCost(costUsd, isLowerBound)}`,
    usage.isApportioned && "apportioned by a restore",
  );
}

/** What a run used of the CPU and the network, if it ran out of time or was lost: only then is that evidence. */
export function runResourceWords(run: Entry | SweepRun): string | null {
  const isInQuestion =
    "exitReason" in run
      ? run.exitReason === "timeout" || run.exitReason === "infra"
      : run.timedOut || run.status === "infra";
  return isInQuestion && run.resources ? resourceWords(run.resources) : null;
}

export function failureWords({ cause, detail, resetsAtMs }: Failure): string {
  const resets = resetsAtMs === null ? "" : ` (resets ${formatUtc(resetsAtMs)})`;
  return `${cause}: ${cleanLine(withLineBreaks(detail))}${resets}`;
}

/** How a run with no bet or forecast ended: `crashed with exit 1`, `exit 0 with no bet`, `out of time`. */
export function emptyRunWords({ outcome, exitCode, roundId }: RecentRun): string {
  if (outcome === "timeout") return "out of time";
  if (outcome === "declined")
    return `${exitCode === null ? "ended" : `exit ${exitCode}`} with no ${roundId === null ? "forecast" : "bet"}`;
  return exitCode === null ? "ended early" : crashWords(exitCode);
}

export function crashWords(exitCode: number): string {
  return `crashed with exit ${exitCode}`;
}

/** For requests that a gateway does not list. */
export function unlistedWords(requests: string[]): string {
  return `${requests.join(", ")} went without the key. If the CLI itself needs that, upgrade Pitboss, or set hide_keys = false under [sandbox].`;
}
