import { type AgentEvent, type RunEnding, unknownUsage } from "../contract/agent.js";
import { bounds } from "./bounds.js";
import type { ProcessEnd, StreamReader } from "./program.js";

/** Reads a program whose stdout is its answer. No word in it has a meaning. */
export class PlainReader implements StreamReader {
  exitCode: number | null = null;
  private answer = "";

  stdout(line: string): AgentEvent[] {
    // The end of an answer is what counts. The transcript makes the final cut, which is safe for secrets.
    if (this.answer.length > 3 * bounds.answerChars) this.answer = this.answer.slice(-2 * bounds.answerChars);
    this.answer += `${line}\n`;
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
    this.exitCode = exitCode;
    const ownExit = exitCode === 0 ? "finished" : "crashed";
    const ending: RunEnding = {
      exit: stopped ? "stopped" : ownExit,
      failure: null,
      answer: this.answer.slice(0, -1),
      reportedModel: this.model(),
      modelSwitched: false,
      cliVersion: null,
      usage: unknownUsage,
    };
    return { events: [], ending };
  }
}
