import type {
  Agent,
  AgentEvent,
  BenchHandler,
  GatedRun,
  Progress,
  Redact,
  RunEnding,
  Task,
  TimedEvent,
} from "../../contract/agent.js";
import { type Contestant, isVendorCli } from "../../contract/contestant.js";
import { type Failure, failureOf } from "../../contract/failure.js";
import type { LiveRun } from "../../contract/live.js";
import { priced } from "../../contract/pricing.js";
import type { Answer, Run } from "../../contract/records.js";
import type { Activity, ResourceSample, Resources } from "../../contract/resources.js";
import { minuteMs, secondMs } from "../../contract/units.js";
import type { RunExit } from "../../record/rules/blame.js";
import type { CpuFacts } from "../../record/rules/starvation.js";
import { breaches } from "../../sandbox/bounds.js";
import { cutText } from "../../text/trim.js";
import { CpuAccount } from "./cpu-account.js";
import { reviewAgent } from "./health/dead-agents.js";
import { recordUnlisted } from "./health/unlisted-requests.js";
import { recordLimits } from "./health/usage-limits.js";
import { recordWatchedUses } from "./health/watched-uses.js";
import { withSample } from "./resource-tally.js";
import type { ServiceContext } from "./service-context.js";
import { noteCliVersion } from "./setup/cli-versions.js";

const gateTimeoutMs = 3 * minuteMs;
/** A crash loses no more of a transcript than this. */
const saveAfterMs = 2 * secondMs;
/** Compressing more events at once would delay a deadline. */
const mostUnsavedEvents = 500;
const lastToolChars = 200;

/** One agent's run in a play: its process, its output and what the console shows of it. */
export class AgentRun {
  /** When the engine last read text that could complete an answer. Infinity once the transcript no longer shows that. */
  lastAnswerMs: number | null = null;
  /** An agent has no secrets, and has written nothing, until it is launched. */
  #redact: Redact = (text) => text;
  /** It is kept from the launch on, since the configuration may be read again before the run's verdict. */
  #agent: Agent | null = null;
  #activity: Activity = { lastDataMs: null, silentSinceMs: 0, lastTool: null };
  readonly #cpu: CpuAccount;
  #view: LiveRun;
  /** The agent's last line on stderr or error, which explains a crash best, or else its last of any text. */
  #lastWords: AgentEvent | null = null;
  readonly #unsaved: TimedEvent[] = [];
  #cancelSave: (() => void) | null = null;
  readonly #stopper = new AbortController();

  constructor(
    private readonly context: ServiceContext,
    readonly run: Run,
    readonly contestant: Contestant,
    private readonly contest: { elapsedMs(): number; fail(error: unknown): void },
  ) {
    const { runId, agent, name, requestedModel } = run;
    this.#cpu = new CpuAccount(context, runId);
    const blank = {
      reportedModel: null,
      modelSwitched: false,
      bet: null,
      forecasts: null,
      failure: null,
      exitCode: null,
    };
    this.#view = { runId, agent, name, state: "starting", requestedModel, ...blank };
  }

  get view(): LiveRun {
    return this.#view;
  }

  get redact(): Redact {
    return this.#redact;
  }

  get activity(): Activity {
    return this.#activity;
  }

  get trialTurn(): Agent["trialTurn"] {
    return this.#agent?.trialTurn;
  }

  get cpu(): CpuFacts {
    return this.#cpu.facts();
  }

  /** Brings the agent to the start gate, or says why it could not. */
  async launch(task: Task, seed: string, bench: BenchHandler | null): Promise<GatedRun | Failure> {
    const { setup, store, clock } = this.context;
    const prompt = store.runs.prompt(this.run.runId) ?? "";
    const cancelTimeout = clock.after(gateTimeoutMs, () => this.stop());
    try {
      this.#agent = setup.runner.agent(this.contestant);
      const gated = await this.#agent.launch({
        prompt,
        task,
        bench,
        allowanceMs: task.seconds * secondMs,
        seed,
        signal: this.#stopper.signal,
        onEvent: (event, rawText) => this.emit(event, rawText),
        onToolCall: (line) => this.#watch(line),
        onProgress: (progress) => this.#noteProgress(progress),
        onSample: (sample) => this.#tally(sample),
        onModel: (reportedModel) => this.show({ reportedModel }),
      });
      this.#redact = gated.redact;
      if (!this.#stopper.signal.aborted) return gated;
      await gated.ending;
      return { cause: "sandbox", detail: "It did not reach the start gate in time.", resetsAtMs: null };
    } catch (error) {
      return failureOf(error, "sandbox");
    } finally {
      cancelTimeout();
    }
  }

  stop(): void {
    this.#stopper.abort();
  }

  show(change: Partial<LiveRun>): void {
    this.#view = { ...this.#view, ...change };
    this.context.live.playChanged();
  }

  emit(event: AgentEvent, rawText = event.text): void {
    const timed = { kind: event.kind, text: event.text, offsetMs: Math.round(this.contest.elapsedMs()) };
    if (event.kind === "text" && rawText.includes("}")) this.lastAnswerMs = timed.offsetMs;
    if (event.kind === "note" && event.text === breaches.transcript.note) this.lastAnswerMs = Infinity;
    if (event.kind === "tool" && !event.isLate)
      this.#activity = {
        ...this.#activity,
        lastTool: { text: cutText(event.text, lastToolChars), atMs: timed.offsetMs },
      };
    if (isTelling(event, this.#lastWords)) this.#lastWords = event;
    this.#unsaved.push(timed);
    this.#cancelSave ??= this.context.clock.after(saveAfterMs, () => this.saveOutput());
    this.context.live.output(this.run.runId, timed);
    if (this.#unsaved.length >= mostUnsavedEvents) this.saveOutput();
  }

  note(text: string): void {
    this.emit({ kind: "note", text });
  }

  /** The run's ending and the last of its output are one commit. With no `exit`, the run stays open for its verdict. */
  recordEnding(exit: RunExit | null, ending: RunEnding, answers: Answer[] | null = null): void {
    const { context, run, contestant } = this;
    context.commit(() => {
      this.#writeOutput();
      const { resources } = this.#view;
      const usage = priced(ending.usage, contestant.price);
      context.store.runs.end(
        run.runId,
        exit,
        { ...ending, usage },
        answers,
        resources && this.#withActivity(resources),
      );
      recordLimits(context.store, contestant.key, ending.limits);
      if (exit) reviewAgent(context, run, this.#lastWords?.text ?? null);
      if (exit) noteCliVersion(context, run, contestant);
      recordUnlisted(context, contestant.key, ending.unlistedRequests);
    });
  }

  saveOutput(): void {
    try {
      this.context.store.withoutFlush(() => this.#writeOutput());
    } catch (error) {
      this.contest.fail(error);
    }
  }

  #watch(toolLine: string): void {
    try {
      recordWatchedUses(this.context, this.run, toolLine);
    } catch (error) {
      this.contest.fail(error);
    }
  }

  #tally(sample: ResourceSample): void {
    const before = this.#view.resources ?? null;
    const resources = this.#withActivity(withSample(before, sample, this.contest.elapsedMs()));
    this.#view = { ...this.#view, resources };
    this.#cpu.add(sample.cpu, this.contest.elapsedMs());
    // A console does not show the CPU.
    if (resources.traffic !== (before?.traffic ?? null) || resources.activity !== before?.activity)
      this.context.live.playChanged();
  }

  #withActivity(resources: Resources): Resources {
    return isVendorCli(this.contestant.cli) ? { ...resources, activity: this.#activity } : resources;
  }

  #noteProgress({ isFromModel, isToolRunning }: Progress): void {
    const atMs = Math.round(this.contest.elapsedMs());
    const { lastDataMs, lastTool } = this.#activity;
    this.#activity = {
      lastDataMs: isFromModel ? atMs : lastDataMs,
      silentSinceMs: isToolRunning ? null : atMs,
      lastTool,
    };
  }

  #writeOutput(): void {
    this.#cancelSave?.();
    this.#cancelSave = null;
    const events = this.#unsaved.splice(0);
    if (events.length > 0) this.context.store.runs.appendOutput(this.run.runId, events);
  }
}

function isTelling({ kind, text }: AgentEvent, last: AgentEvent | null): boolean {
  const isComplaint = kind === "stderr" || kind === "error";
  if (!isComplaint && (kind !== "text" || (last !== null && last.kind !== "text"))) return false;
  return /\S/.test(text) && !text.startsWith("BENCH_USAGE");
}
