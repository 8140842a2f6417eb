import type { Transcript } from "../../contract/answers.js";
import type { Round, Sweep } from "../../contract/records.js";
import { findMentions } from "../../record/transcripts/mentions.js";
import { withAnswerApart } from "../../record/transcripts/written-answer.js";
import { formatCount } from "../../text/format.js";
import { type Asked, askedOf, fewMentionsWords, namedAnswerLines } from "../../text/mentions.js";
import { folded, indexOfWords, spellingsIn, wordsOf } from "../../text/words.js";
import type { LineKind, OutputLine } from "../layout/agent-output.js";
import { termPattern } from "../layout/fit.js";
import { FoldedOutput } from "../layout/folded-output.js";
import { dim, textOf } from "../layout/line.js";
import type { Paragraph, Place, Places } from "../layout/paragraph.js";
import type { DocumentPage, RunRoute } from "./page.js";

interface Text extends Pick<DocumentPage, "paragraphs" | "firstNumber" | "places"> {
  /** Set if the run says little or nothing of the market at which it was opened. */
  mentionWords?: string | null;
}

interface PlacedLine {
  kind: LineKind;
  eventIndex: number;
  text: string;
  place: Place;
}

const texts = new WeakMap<Transcript, { key: string; text: Text }>();

/** A finished run's folded text, and the places in it that its route asks for. */
export function transcriptText(transcript: Transcript, play: Round | Sweep, { runId, at }: RunRoute): Text {
  const asked = askedOf(play, runId);
  const namedLines = namedAnswerLines(asked);
  const key = JSON.stringify([at, namedLines.length]);
  const known = texts.get(transcript);
  if (known?.key === key) return known.text;

  const output = new FoldedOutput();
  for (const part of withAnswerApart(transcript.events, namedLines)) output.add(part);
  // The prompt comes before line zero, so that a line keeps the number that it had in the stream.
  const text: Text = { paragraphs: [foldedPrompt(transcript.prompt), ...output.lines], firstNumber: -1 };
  if (at && "marketId" in at) Object.assign(text, marketPlaces(placed(output.lines), asked, at.marketId));
  else if (at) text.places = eventPlaces(placed(output.lines), at.eventIndex, at.term ?? "");
  texts.set(transcript, { key, text });
  return text;
}

function foldedPrompt(prompt: string): Paragraph {
  const lead = [dim("prompt│ ")];
  const lines = prompt
    .trimEnd()
    .split("\n")
    .map((line, index): Paragraph => ({ lead: index === 0 ? lead : [dim("      │ ")], body: [dim(line)] }));
  if (lines.length === 1) return { lead, body: [dim(prompt.trimEnd())] };
  return {
    lead,
    body: lines[0]?.body ?? [],
    fold: { note: [dim(`  ${formatCount(lines.length, "line")}`)], lines: () => lines },
  };
}

function placed(lines: OutputLine[]): PlacedLine[] {
  return lines.flatMap((outer, number) =>
    (outer.fold?.lines() ?? [outer]).map(({ kind, eventIndex, body }, line) => ({
      kind,
      eventIndex,
      text: textOf(body),
      place: { number, line },
    })),
  );
}

function marketPlaces(lines: PlacedLine[], asked: Asked[], marketId: string): Pick<Text, "places" | "mentionWords"> {
  const markets = asked.map(({ market }) => market);
  const market = markets.find(({ id }) => id === marketId);
  if (!market) return {};
  const found = findMentions(lines, market, markets);
  return {
    places: { all: found.lines.map(({ place }) => place), first: found.best, words: found.words },
    mentionWords: fewMentionsWords(found.lines),
  };
}

/** The event's line with the most of the term's words, among the other lines that have as many. */
function eventPlaces(lines: PlacedLine[], eventIndex: number, term: string): Places {
  const words = wordsOf(term);
  const wordsIn = ({ text }: PlacedLine): number => {
    const foldedText = folded(text);
    return words.filter((word) => indexOfWords(foldedText, word) >= 0).length;
  };
  // JSON that spans events has the number of its first.
  const shownIndex = lines.reduce(
    (most, line) => (line.eventIndex <= eventIndex ? Math.max(most, line.eventIndex) : most),
    0,
  );
  const [start] = lines.filter((line) => line.eventIndex === shownIndex).sort((a, b) => wordsIn(b) - wordsIn(a));
  const leastWords = Math.max(1, start ? wordsIn(start) : 0);
  const all = lines.filter((line) => line === start || wordsIn(line) >= leastWords);
  // A search for "ozil" finds "Özil", which is then what must be marked.
  const written = spellingsIn(all.map(({ text }) => text).join("\n"), words);
  const spellings = [...new Set([...written, ...words])];
  return {
    all: all.map(({ place }) => place),
    first: start ? all.indexOf(start) : 0,
    words: words.length > 0 ? new RegExp(spellings.map((word) => termPattern(word).source).join("|"), "giu") : null,
  };
}
