import { constants } from "node:os";
import type { CpuSpan } from "../../contract/resources.js";
import { coresOf, ownCgroup } from "../cgroups/own-cgroup.js";
import { listOrEmpty, readOrEmpty } from "../read-or-empty.js";
import { runNice } from "./priority.js";

interface ThreadTimes {
  ranMs: number;
  waitedMs: number;
}

const nsPerMs = 1e6;
const usPerMs = 1e3;
/** /proc counts in hundredths of a second, whatever the kernel's own tick. */
const tickMs = 10;
const idlePolicy = 5;
/** Columns of a `stat` file, counted from the one after the program's name. */
const statColumns = { state: 0, firstTime: 11, lastTime: 14, nice: 16, ignoredSignals: 30, policy: 38 };
/** With fewer glances in a span, a run that works in bursts could be ready at each by chance. */
const leastGlances = 4;
const sigchldBit = 1 << (constants.signals.SIGCHLD - 1);

/** The meters of all the runs in this process, which share its cores. */
const running = new Set<CpuMeter>();
let cores = 1;

/** Measures a sandbox's use of the CPU from its own /proc, span by span. */
export class CpuMeter {
  #threads = new Map<string, ThreadTimes>();
  #countedMs = 0;
  #sinceMs = 0;
  #engineMs = 0;
  /** How often in this span the run was found ready, or null once it was not. */
  #readyGlances: number | null = null;

  /**
   * `pastaPids` work for the run outside its sandbox. If they did not count, a run could starve itself through them.
   * `cgroupMs` reads the run's time on the CPU, where a cgroup counts it.
   */
  constructor(
    private readonly procDir: string,
    private readonly pastaPids: number[],
    private readonly cgroupMs: (() => number) | null,
  ) {}

  start(): void {
    if (running.size === 0) cores = coresOf(ownCgroup());
    running.add(this);
    this.#sinceMs = performance.now();
    this.#engineMs = engineTotalMs();
    this.#readyGlances = 0;
  }

  stop(): void {
    running.delete(this);
  }

  /**
   * A process takes its record of waiting with it when it ends, so a run of short commands shows almost none.
   * A run that is ready at every glance of a span counts as ready throughout.
   */
  glance(): void {
    if (this.#readyGlances === null) return;
    const stats = listOrEmpty(this.procDir, /^\d+$/).map(statOf);
    const isReady =
      !stats.some(hidesChildren) && stats.some((stat) => stat[statColumns.state] === "R" && !hasYielded(stat));
    this.#readyGlances = isReady ? this.#readyGlances + 1 : null;
  }

  /** What has happened since the last call. */
  span(): CpuSpan {
    const lengthMs = performance.now() - this.#sinceMs;
    this.#sinceMs += lengthMs;
    const engineCpuMs = engineTotalMs() - this.#engineMs;
    this.#engineMs += engineCpuMs;
    const processDirs = [...listOrEmpty(this.procDir, /^\d+$/), ...this.pastaPids.map((pid) => `/proc/${pid}`)];
    const before = this.#threads;
    this.#threads = new Map(processDirs.flatMap((dir) => listOrEmpty(`${dir}/task`)).map((dir) => [dir, timesOf(dir)]));
    let [ranMs, cpuWaitMs, readyMs] = [0, 0, 0];
    for (const [dir, now] of this.#threads) {
      const ownRanMs = Math.max(now.ranMs - (before.get(dir)?.ranMs ?? 0), 0);
      const ownWaitedMs = Math.max(now.waitedMs - (before.get(dir)?.waitedMs ?? 0), 0);
      ranMs += ownRanMs;
      cpuWaitMs += ownWaitedMs;
      // Threads wait at the same time, so only the longest is sure.
      if (ownRanMs + ownWaitedMs > readyMs && countsAsReady(dir)) readyMs = ownRanMs + ownWaitedMs;
    }
    if ((this.#readyGlances ?? 0) >= leastGlances) readyMs = lengthMs;
    this.#readyGlances = 0;
    const totalMs = this.cgroupMs?.() ?? processTotalMs(processDirs);
    const cpuMs = Math.max(ranMs, totalMs - this.#countedMs);
    this.#countedMs += cpuMs;
    return {
      lengthMs,
      cpuMs,
      cpuWaitMs,
      readyMs: Math.min(readyMs, lengthMs),
      engineCpuMs,
      cores,
      equalShareCores: cores / Math.max(running.size, 1),
    };
  }
}

/** A process that came and went between two looks shows only in its parent's total. */
function processTotalMs(processDirs: string[]): number {
  const ticks = processDirs.flatMap((dir) => statOf(dir).slice(statColumns.firstTime, statColumns.lastTime + 1));
  return ticks.reduce((sum, count) => sum + Number(count), 0) * tickMs;
}

function engineTotalMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / usPerMs;
}

function timesOf(threadDir: string): ThreadTimes {
  const [ranNs = 0, waitedNs = 0] = readOrEmpty(`${threadDir}/schedstat`).split(" ").map(Number);
  return { ranMs: ranNs / nsPerMs, waitedMs: waitedNs / nsPerMs };
}

function countsAsReady(threadDir: string): boolean {
  const stat = statOf(threadDir);
  return !hasYielded(stat) && !hidesChildren(stat);
}

function hasYielded(stat: string[]): boolean {
  return Number(stat[statColumns.nice] ?? Infinity) > runNice() || Number(stat[statColumns.policy]) === idlePolicy;
}

/** Linux drops the time of the children of a process that ignores SIGCHLD. */
function hidesChildren(stat: string[]): boolean {
  return (Number(stat[statColumns.ignoredSignals]) & sigchldBit) !== 0;
}

function statOf(dir: string): string[] {
  const text = readOrEmpty(`${dir}/stat`);
  // A program chooses its own name, brackets included.
  const columns = text.slice(text.lastIndexOf(")") + 2);
  return text ? columns.split(" ") : [];
}
