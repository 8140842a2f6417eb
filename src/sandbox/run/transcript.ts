import { setImmediate } from "node:timers/promises";
import type { AgentEvent, Launch, RunEnding } from "../../contract/agent.js";
import type { Failure } from "../../contract/failure.js";
import { unescaped } from "../../text/json.js";
import { type Breach, bounds, breaches } from "../bounds.js";
import { PrivateKeyLines } from "../redaction/private-key-lines.js";
import type { Redactor } from "../redaction/redactor.js";

/** Added to each event's length, so that empty lines also count towards the transcript's bound. */
const eventOverheadChars = 50;
const labelChars = 200;
const detailChars = 2000;
const turnMs = 2;

/** All of a run's output passes through this class, which bounds it and redacts what will be shown or stored. */
export class Transcript {
  private keptChars = 0;
  private noConnection: string | null = null;
  private model: string | null = null;
  private readonly noted = new Set<Breach>();
  private readonly keyLines = new PrivateKeyLines();
  private readonly unlistedRequests = new Set<string>();

  constructor(
    private readonly launch: Launch,
    private readonly redactor: Redactor,
  ) {}

  add(events: AgentEvent[]): void {
    for (const event of events) {
      if (this.keptChars >= bounds.transcriptChars) {
        this.note("transcript");
        return;
      }
      const text = this.redactor.redactStart(this.keyLines.hide(event.text), bounds.eventChars);
      this.keptChars += Math.min(event.text.length, bounds.eventChars) + eventOverheadChars;
      this.launch.onEvent({ ...event, text }, event.text);
    }
  }

  /** Adds the events of a run's end. They may be many, and slow to find, so they take several turns of the event loop. */
  async addLast(events: AgentEvent[], lateCalls: Iterable<AgentEvent[]> = []): Promise<void> {
    let turn = { toolChars: 0, endsAtMs: performance.now() + turnMs };
    const pace = async (): Promise<void> => {
      if (turn.toolChars < bounds.eventChars && performance.now() < turn.endsAtMs) return;
      await setImmediate();
      turn = { toolChars: 0, endsAtMs: performance.now() + turnMs };
    };
    for (const steps of [[events], lateCalls]) {
      for (const step of steps) {
        for (const event of step) {
          await pace();
          this.add([event]);
          turn.toolChars += this.reportToolCalls([event]);
        }
        await pace();
      }
    }
  }

  /** Passes on the tool calls among one line's events, and says how many characters that was. */
  reportToolCalls(events: AgentEvent[]): number {
    let chars = 0;
    for (const { kind, text } of events) {
      if (kind !== "tool" || chars >= bounds.eventChars) continue;
      const line = text.slice(0, bounds.eventChars);
      this.launch.onToolCall?.(line);
      chars += line.length + eventOverheadChars;
    }
    return chars;
  }

  /** Notes in the transcript that a bound was exceeded, once for each bound. */
  note(breach: Breach): void {
    if (this.noted.has(breach)) return;
    this.noted.add(breach);
    this.launch.onEvent({ kind: "note", text: breaches[breach].note });
  }

  /** Notes a request that the gateway sent on without the key, once. */
  noteUnlisted(request: string): void {
    const shown = this.redactor.redactStart(request, labelChars);
    if (this.unlistedRequests.has(shown) || this.unlistedRequests.size >= bounds.unlistedRequests) return;
    this.unlistedRequests.add(shown);
    this.launch.onEvent({ kind: "note", text: `The gateway does not list ${shown}, so it was sent without the key.` });
  }

  /** Notes the first time that the gateway could not reach the vendor. It then explains an outage. */
  noteNoConnection(message: string): void {
    if (this.noConnection !== null) return;
    this.noConnection = this.redactor.redactStart(message, labelChars);
    this.launch.onEvent({ kind: "note", text: this.noConnection });
  }

  nameModel(model: string | null): void {
    if (model === null || model === this.model) return;
    this.model = model;
    this.launch.onModel(this.redactor.redactStart(model, labelChars));
  }

  cleaned(ending: RunEnding): RunEnding {
    const { answer, failure, reportedModel, cliVersion, usage } = ending;
    const helpers = usage.helpers?.map((helper) => ({
      ...helper,
      model: this.redactor.redactStart(helper.model, labelChars),
    }));
    return {
      ...ending,
      ...(this.unlistedRequests.size > 0 && { unlistedRequests: [...this.unlistedRequests] }),
      ...(helpers && { usage: { ...usage, helpers } }),
      answer: answer.slice(-bounds.answerChars),
      failure: failure && { ...failure, detail: this.detailOf(failure) },
      reportedModel: reportedModel && this.redactor.redactStart(reportedModel, labelChars),
      cliVersion: cliVersion && this.redactor.redactStart(cliVersion, labelChars),
    };
  }

  private detailOf({ cause, detail }: Failure): string {
    const reason = cause === "vendor-outage" ? (this.noConnection ?? "") : "";
    const whole = detail.includes(reason) ? detail : `${reason}. ${detail}`;
    return unescaped(this.redactor.redactStart(whole, detailChars), this.redactor.redact);
  }
}
