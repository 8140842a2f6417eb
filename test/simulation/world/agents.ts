import type { AgentEvent, Progress } from "../../../src/contract/agent.js";
import {
  type BenchReply,
  failedCheck,
  type GatedRun,
  type Launch,
  passedCheck,
  type RunEnding,
  unknownUsage,
} from "../../../src/contract/agent.js";
import type { Contestant } from "../../../src/contract/contestant.js";
import { type Failure, failureOf, InfrastructureError } from "../../../src/contract/failure.js";
import type { CpuSpan } from "../../../src/contract/resources.js";
import { sleep } from "../../../src/engine/base/clock.js";
import type { AgentRunner } from "../../../src/sandbox/agent-runner.js";
import type { Life } from "./life.js";
import type { Time } from "./time.js";

/** What a scripted agent can do. Once it is killed, none of these ever returns. */
export interface Turn {
  key: string;
  model: string;
  prompt: string;
  isSweep: boolean;
  sleep(spanMs: number): Promise<void>;
  bench(request: unknown): Promise<BenchReply>;
  say(text: string): void;
  emit(event: AgentEvent): void;
  progress(progress: Progress): void;
  /** Has the run measured, as a sandbox does twice a second. */
  sample(cpu?: Partial<CpuSpan>): void;
}

const idleSpan = { lengthMs: 500, cpuMs: 0, cpuWaitMs: 0, readyMs: 0, engineCpuMs: 0, cores: 1, equalShareCores: 0.5 };

export type Script = (turn: Turn) => Promise<Partial<RunEnding> | undefined>;

export function bet(turn: Turn, outcome = "Yes", more = {}) {
  return turn.bench({ cmd: "bet", outcome, confidence: 0.6, rationale: "A hunch.", ...more });
}

export function forecastAll(turn: Turn, yes = 0.7) {
  const ids = [...turn.prompt.matchAll(/^(\w+) \| /gm)].map((match) => match[1]);
  return { answer: JSON.stringify({ forecasts: ids.map((id) => ({ id, probabilities: { Yes: yes } })) }) };
}

export const diligent: Script = async (turn) => {
  await turn.sleep(10_000);
  if (turn.isSweep) return forecastAll(turn);
  await bet(turn);
};

/** Simulated contestants. One with no script of its own is diligent. */
export class Agents {
  readonly scripts = new Map<string, Script>();
  /** By contestant key, or `sandbox`. It fails the check, and any run. */
  readonly faults = new Map<string, Failure>();
  readonly checked: string[] = [];
  readonly started: (Turn & { atMs: number })[] = [];
  /** The turns that followed a silent run. */
  readonly turns: { key: string; atMs: number }[] = [];
  turnMs = 5000;
  turnUsage = unknownUsage;
  checkUsage = unknownUsage;
  stoppedUsage = unknownUsage;
  onLaunch = (_: Launch) => {};
  private checkedAtMs = 0;
  private checksAtOnce = 0;

  constructor(private readonly time: Time) {}

  runnerFor(life: Life): AgentRunner {
    return {
      check: () => life.call(async () => this.check("sandbox")),
      agent: (contestant) => ({
        check: () => life.call(async () => ({ check: this.check(contestant.key), usage: this.checkUsage })),
        trialTurn: (signal) => life.call(() => this.trialTurn(life, contestant.key, signal)),
        launch: (launch) => life.call(async () => this.launch(life, contestant, launch)),
      }),
    };
  }

  private check(name: string) {
    this.checked.push(name);
    // An engine that checks without end never lets time pass, so it would hang a test rather than fail it.
    this.checksAtOnce = this.checkedAtMs === this.time.trueMs ? this.checksAtOnce + 1 : 0;
    this.checkedAtMs = this.time.trueMs;
    if (this.checksAtOnce > 1000) throw new Error("the self-check runs in a loop");
    const fault = this.faults.get(name);
    return fault ? failedCheck(name, fault, "Put it right.") : passedCheck(name, "fine");
  }

  private async trialTurn(life: Life, key: string, signal: AbortSignal) {
    this.turns.push({ key, atMs: this.time.trueMs });
    await sleep(this.time.clockFor(life), this.turnMs, signal);
    const fault = signal.aborted ? failureOf("The check was stopped.", "engine") : this.faults.get(key);
    return {
      check: fault ? failedCheck(key, fault, "Put it right.") : passedCheck(key, "fine"),
      usage: this.turnUsage,
    };
  }

  private launch(life: Life, { key, model }: Contestant, launch: Launch): GatedRun {
    this.onLaunch(launch);
    if (this.faults.has("sandbox")) throw new InfrastructureError("sandbox", "bwrap: setting up uid map");
    let end = (_: Partial<RunEnding> | undefined) => {};
    const usual = { exit: "finished", failure: null, answer: "", reportedModel: model, modelSwitched: false } as const;
    const ending = new Promise<RunEnding>((resolve) => {
      end = (own) => life.isDead || resolve({ ...usual, exitCode: 0, cliVersion: "1.0", usage: unknownUsage, ...own });
    });
    const kill = () => end({ exit: "stopped", exitCode: null, reportedModel: null, usage: this.stoppedUsage });
    if (launch.signal.aborted) kill();
    launch.signal.addEventListener("abort", kill);

    const whileAlive = <T>(work: Promise<T>) =>
      work.then((result) => (life.isDead || launch.signal.aborted ? new Promise<T>(() => {}) : result));
    const turn: Turn = {
      key,
      model,
      prompt: launch.prompt,
      isSweep: launch.bench === null,
      sleep: (spanMs) => whileAlive(this.time.sleep(spanMs)),
      bench: (request) => whileAlive(launch.bench?.(request) ?? Promise.resolve({ ok: false, error: "no bench" })),
      emit: (event) => {
        launch.onEvent(event);
        if (event.kind === "tool") launch.onToolCall?.(event.text);
      },
      progress: (progress) => launch.onProgress?.(progress),
      sample: (cpu) => launch.onSample?.({ cpu: { ...idleSpan, ...cpu }, bytes: null }),
      say: (text) => launch.onEvent({ kind: "text", text }),
    };
    const start = () => {
      if (life.isDead) return;
      this.started.push({ ...turn, atMs: this.time.trueMs });
      const failure = this.faults.get(key);
      if (failure) end({ exit: "crashed", exitCode: 1, failure });
      else (this.scripts.get(key) ?? diligent)(turn).then(end);
    };
    return { start, ending, redact: (text) => text };
  }
}
