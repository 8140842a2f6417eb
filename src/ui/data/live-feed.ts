import type { TimedEvent } from "../../contract/agent.js";
import type { LivePlay, LiveRun } from "../../contract/live.js";
import { readableLines } from "../../text/output-lines.js";
import type { OutputLine } from "../layout/agent-output.js";
import { FoldedOutput } from "../layout/folded-output.js";

export interface WatchedPlay extends LivePlay {
  id: string;
  ended: boolean;
}

export interface RunInPlay {
  play: WatchedPlay;
  run: LiveRun;
}

export interface RunOutput {
  /** A fold counts as one. What it holds is bounded by the size of a transcript. */
  lines: OutputLine[];
  /** How many old lines were dropped from the buffer. The transcript still has them. */
  dropped: number;
  /** The latest event. The text of a retry is only its last line, cleaned for display. */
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
  private readonly outputs = new Map<number, RunOutput & { folded: FoldedOutput; events: number }>();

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
    const folded = this.outputs.get(runId)?.folded ?? new FoldedOutput();
    const output = this.outputs.get(runId) ?? { ...noOutput, folded, lines: folded.lines, events: 0 };
    this.outputs.set(runId, output);
    for (const event of events) folded.add({ ...event, eventIndex: output.events++ });
    output.dropped += output.lines.splice(0, output.lines.length - maxOutputLines).length;
    const latest = events.at(-1);
    if (latest?.kind === "retry") output.last = { ...latest, text: readableLines(latest.text).at(-1) ?? "" };
    else if (latest) output.last = latest;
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
