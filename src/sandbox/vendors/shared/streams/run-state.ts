import type { AgentEvent, Launch, RunEnding, Usage, UsageLimit } from "../../../../contract/agent.js";
import type { Cause, Failure } from "../../../../contract/failure.js";
import { unknownFacts } from "../../../../contract/run-facts.js";
import { minuteMs, secondMs } from "../../../../contract/units.js";
import type { ProcessEnd } from "../../../program.js";
import { type CliError, classify, isVendorsReply, statusOf } from "./classify.js";
import { DeltaText } from "./delta-text.js";
import { OwnMessages } from "./own-messages.js";
import { resetTimeOf } from "./reset-time.js";
import { type Spending, usageOf } from "./spending.js";
import { webToolsFailure } from "./web-tools.js";

/** A run that is stopped while retrying counts as an outage only if the retries took at least this share of it. */
const outageShare = 0.1;
/** A shell's codes for SIGINT, SIGKILL and SIGTERM, which an agent can send to its own CLI. */
const killedCodes = [130, 137, 143];
/** A CLI waits at least a minute for a mute server, and less than this before it tries a failed connection again. */
const longestBackOffMs = 50 * secondMs;
/** The tools with which a CLI waits for a subagent. That is a wait for its vendor too, so it can be a silence. */
const delegation = /^(Agent|Task|collab_tool_call)$|(^|_)(sub)?agents?(_|$)/;
const keptStderrLines = 5;

export interface RunSetting {
  /** Whether a reported name is a spelling of the model that was requested. */
  isRequestedModel: (reported: string) => boolean;
  /** The installed CLI's version, which is used unless the stream gives one. */
  cliVersion: string | null;
  nowMs: () => number;
  onProgress?: Launch["onProgress"];
}

/** A series of failed requests to the vendor, since the model last answered. */
interface Retries {
  error: CliError;
  count: number;
  firstAtMs: number;
  lastAtMs: number;
  /** A server answered the last try with an error, or that try failed too soon after the one before to have hung. */
  isOutage: boolean;
  /** If no further failure is reported by this time, the last try is taken to have succeeded. */
  staleAtMs: number;
}

/** What a CLI's stream has said so far, in terms that all CLIs share, and the ending that follows from it. */
export class RunState {
  spending: Spending = { spent: [], costUsd: null, isWhole: true };
  limits: UsageLimit[] = [];
  cliVersion: string | null;
  /** The CLI has given a result, but will start another turn. */
  hasMoreToDo = false;
  readonly isRequestedModel: RunSetting["isRequestedModel"];
  readonly #nowMs: () => number;
  readonly #onProgress: RunSetting["onProgress"];
  readonly #runningTools = new Set<unknown>();
  readonly #delegations = new Set<unknown>();
  readonly #startedAtMs: number;
  readonly #messages = new OwnMessages();
  readonly #shownText = new DeltaText("text");
  #model: string | null = null;
  #hasAnswered = false;
  /** A request broke off or timed out, so it may have been billed though its tokens never came. */
  #hasBrokenRequest = false;
  #missingWebTools: string[] = [];
  #retries: Retries | null = null;
  #result: { error: CliError | null; isCutShort?: boolean } | null = null;
  #lastStderr: string[] = [];
  /** The last line of stderr that names a cause. It counts only if the model never answered. */
  #stderrCause: string | null = null;

  constructor({ isRequestedModel, cliVersion, nowMs, onProgress }: RunSetting) {
    this.isRequestedModel = isRequestedModel;
    this.cliVersion = cliVersion;
    this.#nowMs = nowMs;
    this.#onProgress = onProgress;
    this.#startedAtMs = nowMs();
  }

  get model(): string | null {
    return this.#model;
  }

  get hasResult(): boolean {
    return this.#result !== null && !this.hasMoreToDo;
  }

  /** It is judged once the model has answered, since a dead login or an outage can also take the tools away. */
  get isLost(): boolean {
    return this.#hasAnswered && this.#missingWebTools.length > 0;
  }

  get #isSwitched(): boolean {
    return this.#model !== null && !this.isRequestedModel(this.#model);
  }

  /** Takes the CLI's list of its tools. A later list is ignored, since the agent could have changed it. */
  listedTools(tools: string[] | null, webTools: string[]): void {
    if (tools && !this.#hasAnswered) this.#missingWebTools = webTools.filter((name) => !tools.includes(name));
  }

  /** Records the model that answered. A switch stays recorded even if the requested model answers again. */
  answeredBy(model: string): void {
    if (!this.#isSwitched || !this.isRequestedModel(model)) this.#model = model;
  }

  /** Records data from the model, which shows that its vendor is up. A ping or a tool's output is not that. */
  progressed(): void {
    this.#progress(true);
  }

  /** Records the model's call of a tool, under the CLI's own id for that call. */
  toolStarted(callId: unknown, name: unknown): void {
    (delegation.test(String(name)) ? this.#delegations : this.#runningTools).add(callId);
    this.#progress(true);
  }

  toolEnded(callId: unknown): void {
    if (this.#runningTools.delete(callId) || this.#delegations.delete(callId)) this.#progress(false);
  }

  /** Records a piece of the agent's own message. A message that begins after a result is another turn. */
  said(piece: string): void {
    if (piece === "") return;
    if (!this.#messages.isOpen) this.resumed();
    this.progressed();
    this.#messages.add(piece);
  }

  /** Like `said`, for a piece that may end in mid-line. Returns the events for the lines that it completes. */
  saidInPart(piece: string): AgentEvent[] {
    this.said(piece);
    return this.#shownText.add(piece);
  }

  /** Records that the next piece belongs to another message. Returns the event for any unfinished line. */
  endMessage(): AgentEvent[] {
    this.#messages.close();
    return this.#shownText.close();
  }

  hasSaid(text: string): boolean {
    return this.#messages.includes(text);
  }

  /** Takes a result's copy of the last message. It can be a part only, so it counts only if the stream lacked it. */
  saidInResult(text: string): AgentEvent[] {
    if (this.hasSaid(text)) return [];
    const events = this.endMessage();
    this.#messages.add(text);
    this.#messages.close();
    return [...events, { kind: "text", text }];
  }

  /** Records a failed request. `longestGapMs` is the longest that this CLI takes to report its next failure. */
  retrying(error: CliError, longestGapMs: number): AgentEvent {
    this.#hasBrokenRequest ||= !isVendorsReply(error);
    const atMs = this.#nowMs();
    const earlier = this.#retries && atMs <= this.#retries.staleAtMs ? this.#retries : null;
    this.#retries = {
      error,
      count: (earlier?.count ?? 0) + 1,
      firstAtMs: earlier?.firstAtMs ?? atMs,
      lastAtMs: atMs,
      isOutage: isVendorsReply(error) || (earlier !== null && atMs - earlier.lastAtMs < longestBackOffMs),
      staleAtMs: atMs + longestGapMs,
    };
    const status = statusOf(error);
    return { kind: "retry", text: `${status ? `HTTP ${status}` : error.message} (${this.#retries.count})` };
  }

  /** Records that another turn has begun, which discards the earlier result. */
  resumed(): void {
    this.#result = null;
  }

  succeeded(): void {
    this.#result = { error: null };
  }

  failed(error: CliError): AgentEvent {
    this.#hasBrokenRequest ||= !isVendorsReply(error);
    this.#result = { error };
    return { kind: "error", text: error.message };
  }

  /** Records that the CLI gave up without naming a cause. That is judged like a run that was stopped. */
  cutShort(message: string): AgentEvent {
    this.#result = { error: { message }, isCutShort: true };
    return { kind: "error", text: message };
  }

  sawStderr(line: string): void {
    if (this.#hasAnswered) return;
    if (classify({ message: line })) this.#stderrCause = line;
    this.#lastStderr = [...this.#lastStderr, line].slice(-keptStderrLines);
  }

  /** Works out how the run ended. `missedStartLine` is set if the CLI never printed its usual first line. */
  ending(end: ProcessEnd, missedStartLine: boolean): RunEnding {
    const unfinished = end.stopped ? "stopped" : "crashed";
    return {
      exit: this.#result === null ? unfinished : this.#result.error ? "crashed" : "finished",
      exitCode: end.exitCode,
      failure: this.isLost ? webToolsFailure(this.#missingWebTools) : this.#failure(end, missedStartLine),
      answer: this.isLost ? "" : this.#messages.answer,
      ...unknownFacts,
      reportedModel: this.#model,
      modelSwitched: this.#isSwitched,
      cliVersion: this.cliVersion,
      usage: this.#usage(),
      ...(this.limits.length > 0 && { limits: this.limits }),
    };
  }

  #progress(isFromModel: boolean): void {
    this.#hasAnswered = true;
    this.#retries = null;
    this.#onProgress?.({ isFromModel, isToolRunning: this.#runningTools.size > 0 });
  }

  #usage(): Usage {
    // The contestant's price may be too low for a model that answered in place of its own.
    const isMispriced = this.#isSwitched && this.spending.costUsd === null;
    const isWhole = this.spending.isWhole && !this.#hasBrokenRequest && !isMispriced;
    return usageOf({ ...this.spending, isWhole }, (model) => model === this.#model || this.isRequestedModel(model));
  }

  #failure({ stopped, exitCode }: ProcessEnd, missedStartLine: boolean): Failure | null {
    if (this.#result?.isCutShort) return this.#outage();
    if (this.#result) {
      // Until the model has answered, the agent has done nothing that could be held against it.
      const isOutage = !this.#hasAnswered || this.#retries !== null;
      return this.#result.error && this.#failureFrom(this.#result.error, isOutage ? "vendor-outage" : null);
    }
    if (stopped) {
      // Only some CLIs report a request that went unanswered, so the engine judges that silence by one rule for all.
      if (this.#retries?.isOutage === false && this.#runningTools.size === 0) return null;
      const hasHung = missedStartLine && this.#nowMs() - this.#startedAtMs > minuteMs;
      return this.#outage() ?? (hasHung ? this.#failureAtStart("The CLI never started.") : null);
    }
    if (this.#hasAnswered || exitCode === null || killedCodes.includes(exitCode)) return this.#outage();
    return this.#outage() ?? this.#failureAtStart(`The CLI exited with code ${exitCode} before its model answered.`);
  }

  #outage(): Failure | null {
    const nowMs = this.#nowMs();
    if (!this.#retries || nowMs > this.#retries.staleAtMs) return null;
    const { error, count, firstAtMs } = this.#retries;
    if (this.#hasAnswered && nowMs - firstAtMs < outageShare * (nowMs - this.#startedAtMs)) return null;
    const message = `Still retrying at the end (failed tries: ${count}): ${error.message}`;
    return this.#failureFrom({ ...error, message }, "vendor-outage");
  }

  /** The failure of a CLI that never started. No agent has acted yet, so everything on stderr is the CLI's own. */
  #failureAtStart(summary: string): Failure {
    const failure = this.#stderrCause === null ? null : this.#failureFrom({ message: this.#stderrCause }, null);
    return failure ?? { cause: "sandbox", detail: [summary, ...this.#lastStderr].join("\n"), resetsAtMs: null };
  }

  #failureFrom(error: CliError, fallback: Cause | null): Failure | null {
    const cause = classify(error) ?? fallback;
    if (cause === null || cause === "agent") return null;
    const resetsAtMs = cause === "usage-limit" ? (error.resetsAtMs ?? resetTimeOf(error.message, this.#nowMs())) : null;
    return { cause, detail: error.message, resetsAtMs };
  }
}
