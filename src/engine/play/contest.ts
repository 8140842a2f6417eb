import { setTimeout } from "node:timers/promises";
import type { BenchHandler, RunEnding, Task } from "../../contract/agent.js";
import { lostEnding } from "../../contract/agent.js";
import type { Contestant } from "../../contract/contestant.js";
import type { Failure } from "../../contract/failure.js";
import type { PlaySubject } from "../../contract/live.js";
import type { Run } from "../../contract/records.js";
import { secondMs } from "../../contract/units.js";
import type { RunTiming } from "../../record/rules/stalls.js";
import type { StallWatch } from "../base/stall-watch.js";
import { AgentRun } from "./agent-run.js";
import type { ServiceContext } from "./service-context.js";

const sameMomentMs = 10 * secondMs;
const hashedCharsPerTurn = 200_000;

/** A run, with the callbacks of its round or sweep. */
export interface Participant {
  agentRun: AgentRun;
  bench: BenchHandler | null;
  /** Records how its run ended. */
  finish(ending: RunEnding): Promise<void> | void;
}

/** What rounds and sweeps have in common: agents who start together, on one clock, with one deadline. */
export class Contest {
  readonly allowanceMs: number;
  readonly #runs: AgentRun[] = [];
  readonly #createdAtMonotonicMs: number;
  readonly #createdAtMs: number;
  #startedAtMonotonicMs: number | null = null;
  #stallWatch: StallWatch | null = null;
  readonly #halter = new AbortController();
  #fault: { error: unknown } | null = null;

  constructor(
    private readonly context: ServiceContext,
    private readonly subject: PlaySubject,
    readonly task: Task,
    halted: AbortSignal,
  ) {
    this.allowanceMs = task.seconds * secondMs;
    this.#createdAtMonotonicMs = context.clock.monotonicMs();
    this.#createdAtMs = context.clock.nowMs();
    halted.addEventListener("abort", () => this.#halter.abort());
    this.halted.addEventListener("abort", () => this.#stopAll());
  }

  /** The play was ended from outside, so an agent that was still running is not to blame. */
  get isHalted(): boolean {
    return this.halted.aborted;
  }

  /** Aborts on a void, a fault or the engine's closing, but not at the deadline. */
  get halted(): AbortSignal {
    return this.#halter.signal;
  }

  readonly elapsedMs = (): number =>
    this.#startedAtMonotonicMs === null ? 0 : this.context.clock.monotonicMs() - this.#startedAtMonotonicMs;

  addRun(run: Run, contestant: Contestant): AgentRun {
    const agentRun = new AgentRun(this.context, run, contestant, this);
    this.#runs.push(agentRun);
    return agentRun;
  }

  /** Ends every run, after which `play` rejects with the error. The scheduler then treats the play as interrupted. */
  readonly fail = (error: unknown): void => {
    this.#fault ??= { error };
    this.#halter.abort();
  };

  /** Resolves when every process tree is dead and every ending is recorded. */
  async play(participants: Participant[]): Promise<void> {
    const { context, subject, allowanceMs } = this;
    const leaveBoard = context.live.show(() => {
      return { subject, allowanceMs, elapsedMs: this.elapsedMs(), runs: this.#runs.map((agentRun) => agentRun.view) };
    });
    const launched = await Promise.all(participants.map((participant) => this.#launch(participant).catch(this.fail)));

    this.#startedAtMonotonicMs = context.clock.monotonicMs();
    this.#stallWatch = context.clock.watchStalls();
    const cancelDeadline = context.clock.after(allowanceMs, () => this.#stopAll());
    await Promise.all(launched.map((release) => release?.().catch(this.fail)));
    cancelDeadline();
    this.#stallWatch.stop();
    for (const agentRun of this.#runs) agentRun.saveOutput();
    leaveBoard();
    if (this.#fault) throw this.#fault.error;
    await this.#hashTranscripts();
  }

  /** Hashing several long transcripts in one turn of the event loop would hold up other plays' deadlines. */
  async #hashTranscripts(): Promise<void> {
    let chars = 0;
    for (const { run } of this.#runs) {
      chars += this.context.store.transcriptFrames.hashAhead(this.subject.type, run);
      if (chars < hashedCharsPerTurn) continue;
      chars = 0;
      // A timer, since one `setImmediate` from an I/O callback runs before any timer that is due.
      await setTimeout(1);
    }
  }

  /** The timing of a run that has just ended. */
  timingOf(lastWordMs: number | null): RunTiming {
    const stalls = (this.#stallWatch?.stalls() ?? []).map(({ endedAtMs, lengthMs, cpuWaitMs }) => {
      const untilMs = endedAtMs - (this.#startedAtMonotonicMs ?? 0);
      return { fromMs: untilMs - lengthMs, untilMs, lengthMs, cpuWaitMs };
    });
    return { allowanceMs: this.allowanceMs, stalls, lastWordMs };
  }

  /** The scheduled time at which the play ends, if it ends now. */
  endMs(): number {
    const { clock } = this.context;
    return clock.endOfPlayMs(this.#createdAtMs, clock.monotonicMs() - this.#createdAtMonotonicMs, this.allowanceMs);
  }

  /** Brings a run to the gate, and gives the function that releases it and awaits its end. One that cannot start is finished before any rival starts. */
  async #launch({ agentRun, bench, finish }: Participant): Promise<(() => Promise<void>) | undefined> {
    const { subject } = this;
    const playName = subject.type === "round" ? subject.market.conditionId : subject.date;
    const gated = await agentRun.launch(
      this.task,
      `${this.context.rehearsal?.seed ?? 0}:${playName}:${agentRun.run.agent}`,
      bench,
    );
    if ("cause" in gated) {
      await finish({ ...lostEnding(gated), failure: this.#withSignal(gated) });
      return undefined;
    }
    return async () => {
      if (!this.isHalted) {
        gated.start();
        agentRun.show({ state: "running" });
      }
      const ending = await gated.ending;
      agentRun.show({
        reportedModel: ending.reportedModel,
        modelSwitched: ending.modelSwitched,
        exitCode: ending.exitCode,
      });
      await finish({ ...ending, failure: this.#withSignal(ending.failure) });
    };
  }

  /** A sandbox sees only which of its processes ended first, which misleads if the engine was signalled with it. */
  #withSignal(failure: Failure | null): Failure | null {
    const { lifecycle, clock } = this.context;
    const { signal, atMonotonicMs = -Infinity } = lifecycle.lastSignal ?? {};
    if (failure?.cause !== "sandbox" || clock.monotonicMs() - atMonotonicMs > sameMomentMs) return failure;
    const detail = `The engine got ${signal} at the same moment, as when a logout or \`systemctl kill\` signals all its processes. ${failure.detail}`;
    return { ...failure, detail };
  }

  #stopAll(): void {
    for (const agentRun of this.#runs) agentRun.stop();
  }
}
