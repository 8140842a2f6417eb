import type { TranscriptPart } from "../../record/transcripts/written-answer.js";
import { cleanLine } from "../../text/clean.js";
import { formatBytes, formatCount } from "../../text/format.js";
import { readableLines } from "../../text/output-lines.js";
import { leadOf, type OutputLine, outputLines, outputMarks } from "./agent-output.js";
import { JsonLines } from "./json-lines.js";
import { dim, type Line, warn } from "./line.js";

/** A fold is wrapped as a whole when it opens, so a long stretch of noise is split into several. */
const maxFoldedParts = 500;
/** More than the widest terminal shows of a summary. */
const maxSummaryChars = 300;
const maxQuotedResultChars = 80;
const failedResult =
  /^\s*(exit(?: code)?:? [1-9]|error\b|<tool_use_error>|\{\s*"ok":\s*false|.{0,80}command not found)/i;

/** One line that stands for some output, which is put into lines only if it is opened or searched. */
class Folded {
  readonly line: OutputLine;
  parts: TranscriptPart[] = [];
  private lines: OutputLine[] | null = null;

  constructor(readonly first: TranscriptPart) {
    const { kind, eventIndex, offsetMs } = first;
    this.line = { kind, eventIndex, lead: leadOf(kind, offsetMs), body: [] };
  }

  hold(parts: TranscriptPart[], summary: Line, note: Line): void {
    this.parts = parts;
    this.lines = null;
    this.line.body = summary;
    this.line.fold = { note, lines: () => (this.lines ??= this.linesOfParts()) };
  }

  /** JSON is put into words as a whole. */
  private linesOfParts(): OutputLine[] {
    if (this.first.kind !== "json") return this.parts.flatMap(outputLines);
    return outputLines({ ...this.first, text: this.parts.map(({ text }) => text).join("\n") });
  }
}

/** A run's output, with one line for each tool call and its result, and for each stretch of stderr or JSON. */
export class FoldedOutput {
  readonly lines: OutputLine[] = [];
  private readonly json = new JsonLines();
  /** The calls that were made together, and the results that have come since. */
  private calls: Folded[] = [];
  private results: TranscriptPart[] = [];
  private stretch: Folded | null = null;

  add(output: TranscriptPart): void {
    const { kind, text } = output;
    if (text.trim() === "") return;
    if (kind === "tool") this.addCall(output);
    else if (kind === "tool-result" && this.calls.length > 0) this.addResult(output);
    else if (kind === "text" || kind === "thought") this.addWords(output);
    else if (["tool-result", "stderr", "unknown", "json"].includes(kind)) this.addToStretch(output);
    else this.addLines(output);
  }

  private addLines(output: TranscriptPart): void {
    for (const line of outputLines(output)) this.lines.push(line);
  }

  private addWords(output: TranscriptPart): void {
    for (const text of output.text.split("\n")) {
      if (text.trim() === "") continue;
      if (this.json.isJson(text)) this.addToStretch({ ...output, kind: "json", text });
      else this.addLines({ ...output, text });
    }
  }

  private addCall(output: TranscriptPart): void {
    if (this.results.length > 0) [this.calls, this.results] = [[], []];
    const call = new Folded(output);
    holdResults(call, []);
    this.calls = [...this.calls.slice(-maxFoldedParts), call];
    this.lines.push(call.line);
  }

  /**
   * Events do not say which call a result answers. Results come in the order of their calls, and a call with none, such
   * as a search on the vendor's side, is over before the next begins. So they go to the last calls, and any more to the last.
   */
  private addResult(output: TranscriptPart): void {
    this.results.push(output);
    const answered = this.calls.slice(-this.results.length);
    for (const [index, call] of answered.entries()) {
      holdResults(call, this.results.slice(index, index === answered.length - 1 ? undefined : index + 1));
    }
    if (this.results.length >= maxFoldedParts) [this.calls, this.results] = [[], []];
  }

  private addToStretch(output: TranscriptPart): void {
    let { stretch } = this;
    const goesOn = stretch?.line === this.lines.at(-1) && stretch?.first.kind === output.kind;
    if (!stretch || !goesOn || stretch.parts.length >= maxFoldedParts) {
      stretch = this.stretch = new Folded(output);
      this.lines.push(stretch.line);
    }
    const parts = [...stretch.parts, output];
    const summary = output.kind === "json" ? jsonSummary(parts) : summaryOf(output.text);
    stretch.hold(
      parts,
      [dim(summary)],
      [dim(`  ${parts.length > 1 ? formatCount(parts.length, "line") : sizeOf(parts)}`)],
    );
  }
}

function holdResults(call: Folded, results: TranscriptPart[]): void {
  const { first } = call;
  const text = results[0]?.text.trim() ?? "";
  const isQuoted = results.length === 1 && text.length <= maxQuotedResultChars && !/^[[{]|\n/.test(text);
  // The scheme and a change of directory would take most of a pane's row.
  const action = cleanLine(first.text.slice(0, maxSummaryChars))
    .replace(/^\$ cd \S+ && /, "$$ ")
    .replace(/https?:\/\/(www\.)?/g, "");
  const outcome = failedResult.test(text) ? warn("  failed") : dim(`  ${sizeOf(results)}`);
  call.hold(
    [first, ...results],
    [outputMarks.tool.tone(action), ...(isQuoted ? [dim(` → ${text}`)] : [])],
    results.length > 0 ? [outcome] : [],
  );
}

function jsonSummary(parts: TranscriptPart[]): string {
  const start = parts.findLastIndex(({ text }) => /^\s*\{?\s*"forecasts"\s*:/.test(text));
  if (start >= 0) {
    const rows = parts.slice(start).reduce((sum, { text }) => sum + text.split('"id"').length - 1, 0);
    return `the answer: ${formatCount(rows, "forecast")}`;
  }
  const whole = parts.findLast(({ text }) => /^[[{].*[\]}]\s*$/.test(text));
  return whole ? summaryOf(whole.text) : "JSON";
}

function summaryOf(text: string): string {
  return cleanLine(readableLines(text).slice(0, maxSummaryChars).join(" ").slice(0, maxSummaryChars));
}

function sizeOf(parts: TranscriptPart[]): string {
  return formatBytes(parts.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0));
}
