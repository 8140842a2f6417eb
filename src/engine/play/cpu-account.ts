import type { CpuSpan } from "../../contract/resources.js";
import { type TimedSpan, tookTheCpu, usesDuring } from "../../record/rules/cpu-use.js";
import { type CpuFacts, starvedMsOf } from "../../record/rules/starvation.js";
import type { ServiceContext } from "./service-context.js";

/** Enough for a few spans of each run, however many are in progress. */
const mostSharedSpans = 1000;

/** One run's use of the CPU, held against that of every run in progress. */
export class CpuAccount {
  /** A span is judged when the next one ends, by when the rivals have been measured for it too. */
  #unjudged: { span: TimedSpan; offsetMs: number } | null = null;
  #starvedMs = 0;
  readonly #tookTheCpu: CpuFacts["tookTheCpu"] = [];
  readonly #uses = new Map<number, CpuFacts["uses"][number]>();

  constructor(
    private readonly context: Pick<ServiceContext, "clock" | "live" | "cpuSpans">,
    private readonly runId: number,
  ) {}

  /** The span ends now, `offsetMs` after the run's start. */
  add(cpu: CpuSpan, offsetMs: number): void {
    const { clock, cpuSpans } = this.context;
    this.#judge();
    const untilMs = clock.monotonicMs();
    const span = { ...cpu, runId: this.runId, fromMs: untilMs - cpu.lengthMs, untilMs };
    if (cpuSpans.push(span) > mostSharedSpans) cpuSpans.shift();
    this.#unjudged = { span, offsetMs };
  }

  /** For a run that has ended. */
  facts(): CpuFacts {
    this.#judge();
    return { starvedMs: this.#starvedMs, uses: [...this.#uses.values()], tookTheCpu: this.#tookTheCpu };
  }

  #judge(): void {
    if (!this.#unjudged) return;
    const { span, offsetMs } = this.#unjudged;
    this.#unjudged = null;
    const uses = usesDuring(span, this.context.cpuSpans);
    if (tookTheCpu(span, uses)) this.#tookTheCpu.push({ fromMs: offsetMs - span.lengthMs, untilMs: offsetMs });
    else if (starvedMsOf(span) > 0) this.#addStarvation(starvedMsOf(span), uses);
  }

  /** Rivals are named now, since the run that took the CPU may belong to a play that ends before this one. */
  #addStarvation(starvedMs: number, uses: Map<number, number>): void {
    this.#starvedMs += starvedMs;
    for (const { runId, name } of this.context.live.runs()) {
      const cpuMs = (this.#uses.get(runId)?.cpuMs ?? 0) + (uses.get(runId) ?? 0);
      this.#uses.set(runId, { name, cpuMs, isOwn: runId === this.runId });
    }
  }
}
