import type { Transcript } from "../../contract/answers.js";
import type { Answer, Entry, SweepRun } from "../../contract/records.js";
import type { TranscriptPart } from "../../record/transcripts/written-answer.js";
import { cleanLine, cleanText } from "../../text/clean.js";
import { formatCount, formatStopwatch } from "../../text/format.js";
import { fewMentionsWords } from "../../text/mentions.js";
import { phrases } from "../../text/phrases.js";
import { recordedModelWords, runResourceWords, runUsageWords } from "../../text/runs.js";
import { paragraphs } from "./layout.js";

/** The most that is shown whole between two mentions. */
const shortGap = { events: 4, lines: 12, chars: 2000 };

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

/** `lines` are all of the run's, among which are the mentions. */
export function describeMentions({ runId, question, summary, mentions }: MarketInRun, lines: TranscriptPart[]): string {
  const heading = [question, summary].map(cleanLine).join("\n");
  const mentioned = new Set(mentions);
  const places = lines.flatMap((line, place) => (mentioned.has(line) ? [place] : []));
  const passages = mentions.flatMap((mention, index) => {
    const before = places[index - 1];
    return [
      ...(before === undefined ? [] : describeGap(lines.slice(before + 1, places[index]))),
      describeEvent(mention),
    ];
  });
  const pointer = `\`pitboss transcript ${runId}\` shows the whole run.`;
  return paragraphs(heading, fewMentionsWords(mentions), passages.join("\n"), pointer);
}

/** What lies between two mentions may be what the agent went by. The answer's other markets are not. */
function describeGap(gap: TranscriptPart[]): string[] {
  const isShort =
    new Set(gap.map(({ eventIndex }) => eventIndex)).size <= shortGap.events &&
    gap.length <= shortGap.lines &&
    gap.reduce((sum, { text }) => sum + text.length, 0) <= shortGap.chars;
  const isLeftOut = ({ kind }: TranscriptPart): boolean => !isShort || kind === "json" || kind === "answer";
  const leftOut = gap.filter(isLeftOut).length;
  const firstLeftOut = gap.findIndex(isLeftOut);
  return gap.flatMap((line, place) => {
    if (place === firstLeftOut) return [`… ${formatCount(leftOut, "line")} left out`];
    return isLeftOut(line) ? [] : [describeEvent(line)];
  });
}

/** Every line of output is labelled or indented, so that an agent cannot write one that looks like Pitboss's own. */
export function describeEvent({ offsetMs, kind, text }: Omit<TranscriptPart, "eventIndex">): string {
  const label = `${formatStopwatch(offsetMs).padStart(5)} ${kind.padEnd(11)} `;
  return label + cleanText(text).replaceAll("\n", `\n${" ".repeat(label.length)}`);
}
