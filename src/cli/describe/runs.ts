import type { TimedEvent } from "../../contract/agent.js";
import type { Transcript } from "../../contract/answers.js";
import type { Entry, SweepRun } from "../../contract/records.js";
import { cleanText } from "../../text/clean.js";
import { formatStopwatch } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { recordedModelWords, runResourceWords, runUsageWords } from "../../text/runs.js";
import { paragraphs } from "./layout.js";

/** A run's id, which `pitboss transcript` takes, then its model and usage. */
export function describeRun(run: Entry | SweepRun): string {
  return phrases(`run ${run.runId}`, recordedModelWords(run), runUsageWords(run), runResourceWords(run));
}

export function describeTranscript({ prompt, events }: Transcript): string {
  return paragraphs(prompt.trimEnd(), events.map(describeEvent).join("\n") || "The run printed nothing.");
}

/** Every line of output is labelled or indented, so that an agent cannot write one that looks like Pitboss's own. */
export function describeEvent({ offsetMs, kind, text }: TimedEvent): string {
  const label = `${formatStopwatch(offsetMs).padStart(5)} ${kind.padEnd(11)} `;
  return label + cleanText(text).replaceAll("\n", `\n${" ".repeat(label.length)}`);
}
