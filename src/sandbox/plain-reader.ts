import { type AgentEvent, type RunEnding, unknownUsage } from "../contract/agent.js";
import { unknownFacts } from "../contract/run-facts.js";
import { bounds } from "./bounds.js";
import type { ProcessEnd, StreamReader } from "./program.js";

/** Short lines are joined in batches, because a million separate ones would cost far more than their text. */
const batchSize = 1000;

/** Reads a program whose stdout is its answer. The output is not parsed for events or errors. */
export class PlainReader implements StreamReader {
  private earlier = "";
  private latest: string[] = [];

  stdout(line: string): AgentEvent[] {
    this.latest.push(`${line}\n`);
    if (this.latest.length > batchSize || line.length > batchSize) this.gather();
    return [{ kind: "text", text: line }];
  }

  stderr(line: string): AgentEvent[] {
    return [{ kind: "stderr", text: line }];
  }

  model(): string | null {
    return null;
  }

  hasResult(): boolean {
    return false;
  }

  end({ exitCode, stopped }: ProcessEnd): { events: AgentEvent[]; ending: RunEnding } {
    const ownExit = exitCode === 0 ? "finished" : "crashed";
    const ending: RunEnding = {
      exit: stopped ? "stopped" : ownExit,
      exitCode,
      failure: null,
      answer: this.gather().slice(0, -1),
      ...unknownFacts,
      reportedModel: this.model(),
      usage: unknownUsage,
    };
    return { events: [], ending };
  }

  private gather(): string {
    this.earlier = tailOf(this.earlier + this.latest.splice(0).join(""));
    return this.earlier;
  }
}

/** Drops the start of a very long text. Transcript makes the exact cut. */
export function tailOf(text: string): string {
  return text.length > 4 * bounds.answerChars ? text.slice(-2 * bounds.answerChars) : text;
}
