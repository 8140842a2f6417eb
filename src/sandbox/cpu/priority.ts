// Keeps a run below the engine. A thread's priority is inherited and cannot be raised again. But where Linux shares the
// CPU between sessions (autogroups), it counts only inside its session, and each `setsid` starts one at full priority.

import { writeFileSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { CpuSpan } from "../../contract/resources.js";
import { type Breach, bounds } from "../bounds.js";
import { killIfAlive, processesUnder } from "../process-tree.js";
import { listOrEmpty, readOrEmpty } from "../read-or-empty.js";

const { PRIORITY_BELOW_NORMAL: belowNormal, PRIORITY_LOW: lowest } = constants.priority;
/** So many waiting threads together would outweigh the engine. */
const swarmThreads = 32;
/** Only root may lower more than ten sessions a second, on the whole host. */
const gateRetryMs = 20;
const mostGateRetries = 250;
const lateInspectionMs = 250;
/** One long pause, such as a suspend, must not use up a run's bound. */
const mostDelayAtOnceMs = 2000;

/** A tenth of the engine's weight. Much less would starve a run beside any busy program of the host. */
export function runNice(): number {
  return Math.min(getPriority() + belowNormal, lowest);
}

export class RunPriority {
  readonly #isBySession: boolean;
  #sessionNice: number = belowNormal;
  #inspectedAtMs = performance.now();
  #delayMs = 0;
  #isKilled = false;

  /** `helperPids` work for the run outside its sandbox. A cgroup takes the place of sessions. */
  constructor(
    private readonly gatePid: number,
    private readonly helperPids: number[],
    hasCgroup: boolean,
  ) {
    this.#isBySession = !hasCgroup && readOrEmpty("/proc/sys/kernel/sched_autogroup_enabled").trim() === "1";
    lowerThreads([...this.#agentPids(), ...helperPids], runNice());
  }

  /** Waits for its turn to lower the first sessions, so that no run starts with more weight than its rivals. */
  async lowerAtGate(signal: AbortSignal): Promise<void> {
    for (let retries = 0; this.#isBySession && retries < mostGateRetries; retries++) {
      if (this.#lowerSessions([this.gatePid, ...this.helperPids])) return;
      await sleep(gateRetryMs, undefined, { signal });
    }
  }

  /** Lowers the new sessions in the sandbox's own /proc. A run that outpaces this and delays the engine is in breach. */
  inspect(procDir: string): Breach[] {
    if (!this.#isBySession) return [];
    const processDirs = listOrEmpty(procDir, /^\d+$/);
    if (this.#isKilled) {
      if (processDirs.length > 0) this.hastenEnd();
      return [];
    }
    const sinceMs = performance.now() - this.#inspectedAtMs;
    this.#inspectedAtMs += sinceMs;
    const sessions = new Set(processDirs.map((dir) => readOrEmpty(`${dir}/autogroup`)));
    const nices = [...sessions].map(niceIn);
    // The sandbox's /proc is read-only, so a session is lowered through the host's.
    if (nices.some((nice) => nice < this.#sessionNice)) this.#lowerSessions(processesUnder(this.gatePid));
    const newSessions = nices.filter((nice) => nice < belowNormal).length;
    if (newSessions > bounds.newSessions && sinceMs >= lateInspectionMs)
      this.#delayMs += Math.min(sinceMs, mostDelayAtOnceMs);
    return this.#delayMs > bounds.newSessionsDelayMs ? ["sessions"] : [];
  }

  /** A run with a swarm of waiting threads gets the lowest priority for good. */
  review({ cpuWaitMs, lengthMs }: CpuSpan): void {
    if (cpuWaitMs <= swarmThreads * lengthMs) return;
    this.#sessionNice = lowest;
    lowerThreads(this.#agentPids(), lowest);
  }

  /** Call it once the gate is killed. The gate needs the CPU to end the rest, and new sessions could keep it waiting. */
  hastenEnd(): void {
    this.#isKilled = true;
    if (!this.#isBySession) return;
    setSessionNice(this.gatePid, 0);
    for (const pid of [...processesUnder(this.gatePid)]) killIfAlive(pid);
  }

  /** The gate only waits, and keeps its priority so that it can end the others at once. */
  #agentPids(): number[] {
    return [...processesUnder(this.gatePid)].slice(1);
  }

  /** False if the kernel asks for a wait. */
  #lowerSessions(pids: Iterable<number>): boolean {
    for (const pid of pids) {
      const isAbove = niceIn(readOrEmpty(`/proc/${pid}/autogroup`)) < this.#sessionNice;
      if (isAbove && setSessionNice(pid, this.#sessionNice) === "wait") return false;
    }
    return true;
  }
}

function setSessionNice(pid: number, nice: number): "done" | "wait" {
  try {
    writeFileSync(`/proc/${pid}/autogroup`, String(nice));
    return "done";
  } catch (error) {
    // Any other error is of a process that has ended, or that has closed its /proc to its user.
    return (error as NodeJS.ErrnoException).code === "EAGAIN" ? "wait" : "done";
  }
}

function niceIn(autogroup: string): number {
  return Number(/ nice (-?\d+)/.exec(autogroup)?.[1] ?? Infinity);
}

function lowerThreads(pids: number[], nice: number): void {
  for (const dir of pids.flatMap((pid) => listOrEmpty(`/proc/${pid}/task`))) {
    try {
      setPriority(Number(basename(dir)), nice);
    } catch {
      // The thread has ended.
    }
  }
}
