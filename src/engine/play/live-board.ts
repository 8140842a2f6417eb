import type { TimedEvent } from "../../contract/agent.js";
import type { LivePlay, LiveRun, LiveUpdate } from "../../contract/live.js";
import type { Clock } from "../base/clock.js";

type Watcher = (update: LiveUpdate) => void;

const batchMs = 50;
/** How many recent events of each run a newly attached console gets. The transcript has the rest. */
const backlogEvents = 1000;

/** Tells the consoles what is running now. Updates go out in batches, so that a flood costs little. */
export class LiveBoard {
  readonly #watchers = new Set<Watcher>();
  readonly #plays = new Set<() => LivePlay>();
  readonly #backlog = new Map<number, TimedEvent[]>();
  readonly #unsent = new Map<number, TimedEvent[]>();
  #playsChanged = false;
  #recordsChanged = false;
  #cancelBatch: (() => void) | null = null;

  constructor(private readonly clock: Clock) {}

  watch(watcher: Watcher): () => void {
    this.flush();
    this.#watchers.add(watcher);
    watcher(this.#playsUpdate());
    for (const [runId, events] of this.#backlog)
      watcher({ type: "output", runId, events: events.slice(-backlogEvents) });
    return () => this.#watchers.delete(watcher);
  }

  /** Shows a play to watchers. Returns a function that removes it. */
  show(view: () => LivePlay): () => void {
    this.#plays.add(view);
    this.playChanged();
    return () => {
      // Watchers get the play's final state before it is removed.
      this.flush();
      this.#plays.delete(view);
      for (const { runId } of view().runs) this.#backlog.delete(runId);
      this.playChanged();
    };
  }

  /** The runs of every play in progress, including those that have ended. With several plays, a name says which. */
  runs(): LiveRun[] {
    return [...this.#plays].flatMap((view) => {
      const { subject, runs } = view();
      const play = subject.type === "round" ? `round ${subject.roundId}` : "the sweep";
      return this.#plays.size > 1 ? runs.map((run) => ({ ...run, name: `${run.name} in ${play}` })) : runs;
    });
  }

  output(runId: number, event: TimedEvent): void {
    const backlog = append(this.#backlog, runId, event);
    if (backlog.length >= 2 * backlogEvents) backlog.splice(0, backlogEvents);
    if (this.#scheduleBatch()) append(this.#unsent, runId, event);
  }

  playChanged(): void {
    this.#playsChanged = this.#scheduleBatch();
  }

  changed(): void {
    this.#recordsChanged = this.#scheduleBatch();
  }

  flush(): void {
    this.#cancelBatch?.();
    this.#cancelBatch = null;
    const updates: LiveUpdate[] = this.#playsChanged ? [this.#playsUpdate()] : [];
    for (const [runId, events] of this.#unsent) updates.push({ type: "output", runId, events });
    if (this.#recordsChanged) updates.push({ type: "changed" });
    this.#unsent.clear();
    this.#playsChanged = false;
    this.#recordsChanged = false;
    for (const watcher of this.#watchers) for (const update of updates) watcher(update);
  }

  /** False if nobody is watching. */
  #scheduleBatch(): boolean {
    if (this.#watchers.size === 0) return false;
    this.#cancelBatch ??= this.clock.after(batchMs, () => this.flush());
    return true;
  }

  #playsUpdate(): LiveUpdate {
    return { type: "plays", plays: [...this.#plays].map((view) => view()) };
  }
}

function append(eventsByRun: Map<number, TimedEvent[]>, runId: number, event: TimedEvent): TimedEvent[] {
  const events = eventsByRun.get(runId) ?? [];
  eventsByRun.set(runId, events);
  events.push(event);
  return events;
}
