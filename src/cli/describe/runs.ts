import type { Transcript } from "../../contract/operations.js";
import type { Run } from "../../contract/records.js";
import { cleanText } from "../../text/clean.js";
import { formatStopwatch, formatUsage } from "../../text/format.js";
import { paragraphs, phrases } from "./layout.js";

/** Which model answered, what it used, and the number that `transcript` takes. */
export function describeRun({ runId, requestedModel, reportedModel, modelSwitched, usage }: Run): string {
  const model = modelSwitched ? `MODEL SWITCHED from ${requestedModel} to ${reportedModel}` : requestedModel;
  return phrases(`run ${runId}`, reportedModel === null ? `${model} (not reported)` : model, formatUsage(usage));
}

export function describeFailure({ failure }: Run): string | null {
  return failure && `${failure.cause}: ${failure.detail}`;
}

export function describeTranscript({ prompt, events }: Transcript): string {
  // Every line of output is labelled or indented, so that an agent cannot write one that looks like Pitboss's own.
  const lines = events.map(({ offsetMs, kind, text }) => {
    const label = `${formatStopwatch(offsetMs).padStart(5)} ${kind.padEnd(11)} `;
    return label + cleanText(text).replaceAll("\n", `\n${" ".repeat(label.length)}`);
  });
  return paragraphs(prompt.trimEnd(), lines.join("\n") || "The run printed nothing.");
}
