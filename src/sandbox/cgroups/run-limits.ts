// What the counters of cgroup version 2 say of a run: that it passed its own bounds, or met a limit of the host's.
import { join } from "node:path";
import { secondMs } from "../../contract/units.js";
import { type Breach, bounds } from "../bounds.js";
import { readOrEmpty } from "../read-or-empty.js";

/** Memory is compared over about a second, because a killed run has given its own back by the next look. */
const recentLooks = 10;
/** What an ended run held can still be what a rival lacked. */
const lingerMs = secondMs;

const killed = "The host ran out of memory, and the kernel killed this run. Another run used more.";
const refused = "The host's limit on processes and threads refused one during this run. Another run used more.";

/** The runs of this process, which share the host's limits. */
const rivals = new Set<RunLimits>();

export class RunLimits {
  #recentBytes: number[] = [];
  #peakBytes = 0;
  #peakTasks = 0;
  #kills = 0;
  #refusals: number;
  #shortage: string | null = null;
  readonly #breaches = new Set<Breach>();

  /** `dir` holds the agent and its pasta, `agentDir` the agent alone, and `hostDirs` are the cgroups above them. */
  constructor(
    private readonly dir: string,
    private readonly agentDir: string,
    private readonly hostDirs: string[],
  ) {
    this.#refusals = this.#countRefusals();
    rivals.add(this);
  }

  /** Set if the kernel killed or refused the run for a limit of the host's, and a rival had used more. */
  get shortage(): string | null {
    return this.#shortage;
  }

  inspect(): Breach[] {
    // The cause is read after its effect, so that a kill for the run's own bound never looks like the host's.
    const [kills, refusals] = [counterOf(this.dir, "memory.events", "oom_kill"), this.#countRefusals()];
    this.#look();
    this.#recentBytes = this.#recentBytes.slice(-recentLooks);
    if (counterOf(this.agentDir, "memory.events", "oom") > 0) return ["memory"];
    if (this.#peakTasks >= bounds.threads) return ["threads"];
    if (refusals > this.#refusals) this.#judgeRefusal();
    if (kills > this.#kills) this.#judgeKill();
    [this.#kills, this.#refusals] = [Math.max(kills, this.#kills), Math.max(refusals, this.#refusals)];
    return [...this.#breaches];
  }

  release(): void {
    setTimeout(() => rivals.delete(this), lingerMs).unref();
  }

  #judgeKill(): void {
    const largest = this.#largestBy((run) => Math.max(...run.#recentBytes));
    if (largest === this) this.#breaches.add("killedForHostMemory");
    else this.#shortage = killed;
    largest.#breaches.add("usedTheMost");
  }

  /** The excuse goes if the run later has the most, or runs that grow together would take turns at being excused. */
  #judgeRefusal(): void {
    const largest = this.#largestBy((run) => run.#peakTasks);
    if (this.#shortage !== killed) this.#shortage = largest === this ? null : refused;
    largest.#breaches.add("usedTheMost");
  }

  /** A tie goes against this run. */
  #largestBy(useOf: (run: RunLimits) => number): RunLimits {
    for (const run of rivals) if (run !== this) run.#look();
    return [...rivals].reduce((largest, run) => (useOf(run) > useOf(largest) ? run : largest), this);
  }

  /** The peaks show what came and went between two looks. Cached files do not count, since the kernel can drop them. */
  #look(): void {
    const peakBytes = counterOf(this.dir, "memory.peak");
    const bytes = peakBytes > this.#peakBytes ? peakBytes : counterOf(this.dir, "memory.current");
    const cachedBytes = counterOf(this.dir, "memory.stat", "(?:in)?active_file");
    this.#recentBytes.push(bytes - cachedBytes);
    this.#peakBytes = Math.max(peakBytes, this.#peakBytes);
    this.#peakTasks = Math.max(counterOf(this.agentDir, "pids.peak"), this.#peakTasks);
  }

  /** Linux counts a refusal where the process was. From 6.11 it counts it only where the limit is, naming no run. */
  #countRefusals(): number {
    const own = counterOf(this.agentDir, "pids.events", "max");
    return this.hostDirs.reduce((sum, dir) => sum + counterOf(dir, "pids.events.local", "max"), own);
  }
}

/** The sum of a file's figures whose names match, or its only figure. A missing file gives 0. */
export function counterOf(dir: string, file: string, name?: string): number {
  const figures = readOrEmpty(join(dir, file)).matchAll(new RegExp(`^${name ? `${name} ` : ""}(\\d+)$`, "gm"));
  return [...figures].reduce((sum, [, figure]) => sum + Number(figure), 0);
}
