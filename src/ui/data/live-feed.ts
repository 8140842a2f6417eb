import type { TimedEvent } from "../../contract/agent.js";
import type { LivePlay, LiveRun } from "../../contract/live.js";
import { type OutputLine, outputLines } from "../layout/agent-output.js";
import { textOf } from "../layout/line.js";

export interface WatchedPlay extends LivePlay {
  id: string;
  ended: boolean;
}

export interface RunInPlay {
  play: WatchedPlay;
  run: LiveRun;
}

export interface RunOutput {
  lines: OutputLine[];
  /** How many old lines were dropped from the buffer. The transcript still has them. */
  dropped: number;
  /** The latest event. Its text is only its last line, cleaned for display. */
  last: TimedEvent | null;
}

interface TrackedPlay {
  play: LivePlay;
  seenAtMs: number;
  endedAtMs: number | null;
}

export const maxOutputLines = 2000;
/** How long a round or sweep stays on screen after it ends, so that its result can be read. */
const lingerMs = 6000;
const maxLingering = 2;
const noOutput: RunOutput = { lines: [], dropped: 0, last: null };

/** The running rounds and sweeps, and the recent output of their runs. */
export class LiveFeed {
  private readonly tracked = new Map<string, TrackedPlay>();
  private readonly outputs = new Map<number, RunOutput>();

  /** The plays in the order in which they appeared, with their clocks brought up to date. */
  plays(): WatchedPlay[] {
    this.forgetEnded();
    return Array.from(this.tracked, ([id, { play, seenAtMs, endedAtMs }]) => ({
      ...play,
      id,
      ended: endedAtMs !== null,
      elapsedMs: play.elapsedMs + (endedAtMs ?? performance.now()) - seenAtMs,
    }));
  }

  find(runId: number): RunInPlay | undefined {
    return this.plays()
      .flatMap(runsIn)
      .find(({ run }) => run.runId === runId);
  }

  output(runId: number): RunOutput {
    return this.outputs.get(runId) ?? noOutput;
  }

  setPlays(plays: LivePlay[]): void {
    const nowMs = performance.now();
    for (const entry of this.tracked.values()) entry.endedAtMs ??= nowMs;
    for (const play of plays) {
      const id = play.subject.type === "round" ? `round ${play.subject.roundId}` : `sweep ${play.subject.date}`;
      this.tracked.set(id, { play, seenAtMs: nowMs, endedAtMs: null });
    }
    this.forgetEnded();
  }

  append(runId: number, events: TimedEvent[]): void {
    const output = this.outputs.get(runId) ?? { ...noOutput, lines: [] };
    this.outputs.set(runId, output);
    for (const line of events.flatMap(outputLines)) output.lines.push(line);
    output.dropped += output.lines.splice(0, output.lines.length - maxOutputLines).length;
    const latest = events.at(-1);
    if (latest) output.last = { ...latest, text: textOf(output.lines.at(-1)?.body ?? []) };
  }

  clear(): void {
    this.tracked.clear();
    this.outputs.clear();
  }

  private forgetEnded(): void {
    const ended = [...this.tracked]
      .flatMap(([id, { endedAtMs }]) => (endedAtMs === null ? [] : [{ id, endedAtMs }]))
      .sort((a, b) => b.endedAtMs - a.endedAtMs);
    for (const [newer, { id, endedAtMs }] of ended.entries()) {
      if (newer >= maxLingering || performance.now() - endedAtMs >= lingerMs) this.tracked.delete(id);
    }
    const kept = new Set([...this.tracked.values()].flatMap(({ play }) => play.runs.map(({ runId }) => runId)));
    for (const runId of this.outputs.keys()) {
      if (!kept.has(runId)) this.outputs.delete(runId);
    }
  }
}

export function runsIn(play: WatchedPlay): RunInPlay[] {
  return play.runs.map((run) => ({ play, run }));
}
