import type { Cause, Failure } from "./failure.js";
import type { ResourceSample } from "./resources.js";
import type { RunFacts } from "./run-facts.js";
import { unknownFacts } from "./run-facts.js";

export type AgentEventKind =
  | "thought"
  | "text"
  /** A tool call in one readable line, such as `$ bench market` or `search owls injuries`. */
  | "tool"
  | "tool-result"
  /** The CLI is retrying its vendor, such as `HTTP 500 (3)`. */
  | "retry"
  /** One of the CLI's own error events. */
  | "error"
  | "stderr"
  /** Pitboss's own remark, such as a fill or a limit that was reached. */
  | "note"
  /** A line that no reader understood, kept as it came. */
  | "unknown";

/** One piece of an agent's output: whole lines, free of its own secrets, but not yet safe for a terminal. */
export interface AgentEvent {
  kind: AgentEventKind;
  text: string;
  /** Set on a tool call that is read from the CLI's session files after the run. It is not stored. */
  isLate?: true;
}

/** The tool calls after this note are from the CLI's session files, and ran earlier than their times say. */
export const lateCallsNote = "The CLI did not report these calls as they ran. They are from its session files.";

export interface TimedEvent extends AgentEvent {
  /** Real time since the run's start. */
  offsetMs: number;
}

export interface TokenCounts {
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
  /** The part of `inputTokens` that was read from a cache. It has a price of its own. */
  cachedInputTokens?: number;
  /** Likewise, the part that was written to a cache. */
  cacheWriteTokens?: number;
}

/** Null means that the CLI did not report the figure. It is never shown as zero. */
export interface Usage extends Omit<TokenCounts, "inputTokens" | "outputTokens"> {
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  /** The part of the tokens that other models took, as for a search. Each has a price of its own. */
  helpers?: (TokenCounts & { model: string })[];
  /** More may have been spent than the CLI let Pitboss see, so each figure is shown as "at least". */
  isLowerBound?: boolean;
  /** The run was taken back from a site, and these figures are its share of the published totals. */
  isApportioned?: boolean;
}

/** How much of a subscription's allowance is used, as its CLI last said. */
export interface UsageLimit {
  /** Such as "5h" or "week". */
  window: string;
  /** From 0 to 1. */
  usedShare: number;
  resetsAtMs: number | null;
}

/** What a prompt says, as data. A `command` contestant reads it from the file that BENCH_TASK names. */
export interface Task {
  kind: "round" | "sweep";
  seconds: number;
  markets: { id: string; question: string; outcomes: string[]; prices: number[]; closes: string }[];
}

export const unknownUsage: Usage = { inputTokens: null, outputTokens: null, costUsd: null };

/** EX_TEMPFAIL, with which a `command` contestant says that its own infrastructure failed. */
export const infrastructureExitCode = 75;

/** Removes from a text the secrets that one run was given, and no others. */
export type Redact = (text: string) => string;

export type BenchReply = { ok: true; result: unknown } | { ok: false; error: string };

/** Answers one request of the `bench` command: parsed JSON, neither validated nor redacted. It never rejects. */
export type BenchHandler = (request: unknown) => Promise<BenchReply>;

/** Something real happened in a vendor's run: its model sent data, or a tool ended. A CLI's pings and retries are neither. */
export interface Progress {
  isFromModel: boolean;
  isToolRunning: boolean;
}

export interface Launch {
  prompt: string;
  /** Absent in a check. */
  task?: Task;
  /** Null in a sweep, where `bench` refuses. */
  bench: BenchHandler | null;
  /** The longest that the run may last, so that a login can be required to outlive it. */
  allowanceMs: number;
  /** Makes a baseline's choices repeatable. */
  seed: string;
  /** Aborting ends the whole process tree, at the gate or after it. */
  signal: AbortSignal;
  /** `rawText` is the agent's text before it was redacted and cut. It is for judging the run, and is never kept. */
  onEvent: (event: AgentEvent, rawText?: string) => void;
  /** Takes each tool call's line, even past the transcript's bound. It is not redacted, and is never kept. */
  onToolCall?: (line: string) => void;
  /** Called when the CLI first names the model that is answering, and when that changes. */
  onModel: (model: string) => void;
  /** Called only in a vendor's run. */
  onProgress?: (progress: Progress) => void;
  /** Called twice a second while the run lasts, and once as it ends. */
  onSample?: (sample: ResourceSample) => void;
}

export interface RunEnding extends RunFacts {
  /** `finished`: ended well by itself. `crashed`: ended badly, or passed a bound. `stopped`: the signal ended it. */
  exit: "finished" | "crashed" | "stopped";
  /**
   * The program's own exit code. Null if it never ran, or if Pitboss or a signal to the sandbox ended it.
   * A signal to the program alone gives 128 plus the signal's number, as in a shell.
   */
  exitCode: number | null;
  /** Set when infrastructure failed, also in a stopped run that was retrying an outage. */
  failure: Failure | null;
  /** A bound ended it, or it used the most when the host ran short. Either can stall the engine, so no stall excuses it. */
  usedTooMuch?: boolean;
  /**
   * The agent's own messages that may hold an answer, in order and as far as they had arrived; else its last.
   * It is not redacted, so it is only read, and never shown or stored.
   */
  answer: string;
  usage: Usage;
  limits?: UsageLimit[];
  /** What the gateway sent on without the key, such as `POST api.x.ai/v1/files`. The agent may have chosen the words. */
  unlistedRequests?: string[];
}

/** A run that waits at the start gate, so that rivals can be released together. */
export interface GatedRun {
  start(): void;
  /** Settles once the process tree is dead and every event is delivered. It never rejects. */
  ending: Promise<RunEnding>;
  /** Any text that is kept from the run's answer or its `bench` requests passes through this, before it is cut. */
  redact: Redact;
}

export interface Check {
  /** `sandbox`, `venue`, or a contestant's key. */
  name: string;
  ok: boolean;
  cause: Cause | null;
  detail: string;
  remedy: string | null;
  resetsAtMs: number | null;
}

export interface AgentCheck extends Pick<RunEnding, "limits" | "unlistedRequests"> {
  check: Check;
  /** What the trial turn cost, or null if no model was called. */
  usage: Usage | null;
}

export interface OfferedModel {
  id: string;
  /** Weakest first. Empty if the CLI has no such setting for it. */
  reasoningLevels: string[];
}

/** What a CLI says that it offers. `configured` is the contestant's own model, or null if that is not listed. */
export type Catalogue =
  { ok: true; strongest: OfferedModel; configured: OfferedModel | null } | { ok: false; reason: string };

export interface Agent {
  /** Whether a run of that length could start now. It never rejects. */
  check(allowanceMs: number, signal: AbortSignal): Promise<AgentCheck>;
  /** The check's turn alone, made afresh, which tells whether a vendor answers now. Only a vendor's CLI has it. It never rejects. */
  trialTurn?(signal: AbortSignal): Promise<AgentCheck>;
  /** Rejects with an InfrastructureError if the run cannot reach the gate. */
  launch(launch: Launch): Promise<GatedRun>;
  /** A fault that only `doctor` looks for, because the evidence is too weak to hold play on. It never rejects. */
  diagnose?(signal: AbortSignal): Promise<Check | null>;
  /** Asks the CLI for its models, without running one. It never rejects. Absent where there is no catalogue. */
  catalogue?(signal: AbortSignal): Promise<Catalogue>;
}

export function passedCheck(name: string, detail: string): Check {
  return { name, ok: true, cause: null, detail, remedy: null, resetsAtMs: null };
}

export function failedCheck(name: string, failure: Failure, remedy: string): Check {
  return { name, ok: false, cause: failure.cause, detail: failure.detail, remedy, resetsAtMs: failure.resetsAtMs };
}

/** The ending of a run that infrastructure kept from starting or finishing. */
export function lostEnding(failure: Failure): RunEnding {
  return { exit: "stopped", exitCode: null, failure, answer: "", usage: unknownUsage, ...unknownFacts };
}
