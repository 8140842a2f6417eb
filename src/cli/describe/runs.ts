import type { Transcript } from "../../contract/answers.js";
import type { Answer, Entry, SweepRun } from "../../contract/records.js";
import type { TranscriptPart } from "../../record/transcripts/written-answer.js";
import { cleanLine, cleanText } from "../../text/clean.js";
import { formatStopwatch } from "../../text/format.js";
import { fewMentionsWords } from "../../text/mentions.js";
import { phrases } from "../../text/phrases.js";
import { recordedModelWords, runResourceWords, runUsageWords } from "../../text/runs.js";
import { paragraphs } from "./layout.js";

/** What `transcript --market` prints. */
export interface MarketInRun {
  runId: number;
  marketId: string;
  question: string;
  outcomes: string[];
  /** Null in a round, and in a run that was lost. */
  answer: Answer | null;
  /** What the run said, what the crowd said, and the result. */
  summary: string;
  /** The lines of output that mention the market, in order. */
  mentions: TranscriptPart[];
}

/** A run's id, which `pitboss transcript` takes, then its model and usage. */
export function describeRun(run: Entry | SweepRun): string {
  return phrases(`run ${run.runId}`, recordedModelWords(run), runUsageWords(run), runResourceWords(run));
}

export function describeTranscript({ prompt, events }: Transcript): string {
  return paragraphs(prompt.trimEnd(), events.map(describeEvent).join("\n") || "The run printed nothing.");
}

export function describeMentions({ question, summary, mentions }: MarketInRun): string {
  const heading = [question, summary].map(cleanLine).join("\n");
  return paragraphs(heading, fewMentionsWords(mentions), mentions.map(describeEvent).join("\n"));
}

/** Every line of output is labelled or indented, so that an agent cannot write one that looks like Pitboss's own. */
export function describeEvent({ offsetMs, kind, text }: Omit<TranscriptPart, "eventIndex">): string {
  const label = `${formatStopwatch(offsetMs).padStart(5)} ${kind.padEnd(11)} `;
  return label + cleanText(text).replaceAll("\n", `\n${" ".repeat(label.length)}`);
}
