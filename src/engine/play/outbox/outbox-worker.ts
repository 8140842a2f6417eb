import { type Failure, failureOf } from "../../../contract/failure.js";
import { dayMs, hourMs, minuteMs, secondMs } from "../../../contract/units.js";
import { backOffMs } from "../../base/back-off.js";
import { sleep } from "../../base/clock.js";
import { isRestoredCopy } from "../../store/home-reader.js";
import type { OutboxItem, OutboxKind } from "../../store/outbox.js";
import { notePush } from "../../store/request-publication.js";
import { SizeMeter } from "../room/size-meter.js";
import type { ServiceContext } from "../service-context.js";
import { incidentAlert, isWanted, noticeAlert } from "./alerts.js";
import type { Alert } from "./destinations.js";
import { Heartbeat } from "./heartbeat.js";
import { digestAlert, queueDigestIfDue, queueWarnings } from "./notices.js";
import { isHopeless, reportAbandonedClaim, reviewOutbox } from "./outbox-incidents.js";
import { Stamper } from "./stamper.js";

const firstRetryMs = minuteMs;
const longestRetryMs: Record<OutboxKind, number> = {
  publish: 10 * minuteMs,
  alert: hourMs,
  stamp: 10 * minuteMs,
  redeem: 6 * hourMs,
};
/** The most that a server's `Retry-After` is obeyed. */
const longestAskedWaitMs = 6 * hourMs;
const remindAfterMs = dayMs;

/** Writes what follows from a delivery, in the commit that removes its item. */
type Receipt = () => void;

/** Carries out the store's pending side effects. Each kind and each authority has its own lane, so a stuck push holds up no alert. */
export class OutboxWorker {
  readonly #lanes = new Map<string, Promise<void>>();
  readonly #wantedLanes = new Set<string>();
  readonly #stamper: Stamper;
  readonly #heartbeat: Heartbeat;
  readonly #sizeMeter: SizeMeter;
  #publishingSinceMs: number | null = null;

  constructor(private readonly context: ServiceContext) {
    this.#heartbeat = new Heartbeat(context);
    this.#sizeMeter = new SizeMeter(context);
    this.#stamper = new Stamper(context);
  }

  /** Its own loop, so that no slow check and no fault of the scheduler can hold back a seal. */
  async run(): Promise<void> {
    const { clock, lifecycle } = this.context;
    while (!lifecycle.stopping.aborted) {
      const woken = lifecycle.nextWake();
      this.#guarded(() => queueDigestIfDue(this.context));
      this.#startLanes();
      void this.#lane("heartbeat", () => this.#heartbeat.beatIfDue());
      void this.#lane("sizes", () => this.#sizeMeter.measureIfDue());
      await sleep(clock, this.#review(), woken);
    }
  }

  /** Delivers whatever is due. It never rejects. */
  async dispatch(): Promise<void> {
    await Promise.all(this.#startLanes());
    // A stamp that came after the export needs another.
    if (this.context.setup.destinations.authorities.size > 0) await this.#lane("publish", () => this.#publish());
    await this.#lane("sizes", () => this.#sizeMeter.measureIfDue());
    this.#review();
  }

  #startLanes(): Promise<void>[] {
    const { authorities } = this.context.setup.destinations;
    this.#guarded(() => queueWarnings(this.context));
    return [
      this.#lane("publish", () => this.#publish()),
      this.#lane("alert", () => this.#eachDue("alert", (item) => this.#alert(item))),
      this.#lane("redeem", () => this.#redeem()),
      ...[...authorities.keys()].map((key) => this.#lane(`stamp ${key}`, () => this.#stamp(key))),
    ];
  }

  /** Brings the outbox's incidents up to date, and gives the time until the worker is next needed. */
  #review(): number {
    const { store, clock, pollMs } = this.context;
    const waitMs = this.#guarded(() => {
      const nextMs = Math.min(
        reviewOutbox(this.context, this.#publishingSinceMs),
        store.outbox.nextDueMs(clock.nowMs()) ?? Infinity,
      );
      // A heartbeat that is overdue waits for its lane, which must not make this loop spin.
      return Math.min(nextMs - clock.nowMs(), Math.max(this.#heartbeat.waitMs(), secondMs));
    });
    return Math.min(waitMs ?? pollMs, pollMs);
  }

  /** Undefined if the work failed, which is then a fault of the engine. */
  #guarded<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.context.faults.note(error);
      return undefined;
    }
  }

  /** A lane that is asked for while it works goes round again, since it may already have seen that nothing was due. */
  #lane(name: string, work: () => Promise<void>): Promise<void> {
    this.#wantedLanes.add(name);
    const lane = this.#lanes.get(name) ?? this.#workWhileWanted(name, work);
    this.#lanes.set(name, lane);
    return lane;
  }

  async #workWhileWanted(name: string, work: () => Promise<void>): Promise<void> {
    try {
      while (this.#wantedLanes.delete(name)) await work();
    } catch (error) {
      this.context.faults.note(error);
    } finally {
      this.#lanes.delete(name);
    }
  }

  /** One export serves every request that came before it. */
  async #publish(): Promise<void> {
    const { store, clock, setup, lifecycle } = this.context;
    // An engine that is stopping cannot wait to gather more.
    const isDue = (item: OutboxItem): boolean =>
      this.#isDue(item) || (item.failures === 0 && lifecycle.stopping.aborted && !lifecycle.closed.aborted);
    for (let owed = store.outbox.owed("publish"); owed.some(isDue); owed = store.outbox.owed("publish")) {
      const publish = isRestoredCopy(this.context) ? null : setup.destinations.publish;
      // A seal that is made during the push is not in it.
      const lastSeal = store.seals.last();
      if (publish && setup.config.publish.command) this.#guarded(() => notePush(this.context));
      await this.#deliver("publish", owed, async () => {
        this.#publishingSinceMs = clock.nowMs();
        try {
          await publish?.(lifecycle.closed);
        } finally {
          this.#publishingSinceMs = null;
        }
        return () => {
          if (!publish) return;
          store.facts.set("publishedAtMs", clock.nowMs());
          if (lastSeal) store.seals.markPublished(lastSeal.date, clock.nowMs());
        };
      });
    }
  }

  async #alert({ payload, createdAtMs }: OutboxItem<"alert">): Promise<Receipt> {
    const { store, clock } = this.context;
    if (!("incidentId" in payload)) {
      const isWarning = "warning" in payload;
      await this.#send(
        isWarning
          ? noticeAlert("warning", payload.warning, createdAtMs)
          : await digestAlert(this.context, payload.digestSinceMs),
      );
      return () => {};
    }
    const { incidentId, event } = payload;
    const incident = store.incidents.find(incidentId);
    const isOpen = incident?.closedAtMs === null;
    if (incident && (isOpen || event !== "reminder")) await this.#send(incidentAlert(event, incident));
    return () => {
      if (isOpen) store.outbox.add("alert", { incidentId, event: "reminder" }, clock.nowMs() + remindAfterMs);
    };
  }

  async #send(alert: Alert): Promise<void> {
    const { setup, lifecycle } = this.context;
    if (isWanted(alert, setup.config.alerts.minSeverity)) await setup.destinations.alert?.(alert, lifecycle.closed);
  }

  #stamp(authority: string): Promise<void> {
    const { outbox } = this.context.store;
    return this.#eachDue(
      "stamp",
      (item) => this.#stamper.stamp(item),
      () => outbox.stampsOwedBy(authority),
    );
  }

  /** With paper orders there is no account to redeem with, so claims stay queued. */
  async #redeem(): Promise<void> {
    const { context } = this;
    const { trading } = context.setup.venue;
    if (!trading) return;
    await this.#eachDue("redeem", async (claim) => {
      if (isHopeless(claim, context.clock.nowMs())) return () => reportAbandonedClaim(context, claim);
      await trading.redeem(claim.payload.agent, claim.payload.market, context.lifecycle.closed);
      return () => {};
    });
  }

  async #eachDue<Kind extends OutboxKind>(
    kind: Kind,
    send: (item: OutboxItem<Kind>) => Promise<Receipt>,
    owed: () => OutboxItem<Kind>[] = () => this.context.store.outbox.owed(kind),
  ): Promise<void> {
    const nextDue = (): OutboxItem<Kind> | undefined => owed().find(this.#isDue);
    for (let item = nextDue(); item; item = nextDue()) await this.#deliver(kind, [item], send.bind(null, item));
  }

  /** Removes the items if `send` gets through, and postpones them if it does not. */
  async #deliver(kind: OutboxKind, items: OutboxItem[], send: () => Promise<Receipt>): Promise<void> {
    const { context } = this;
    const [outcome] = await Promise.allSettled([send()]);
    if (outcome.status === "rejected") return this.#postpone(kind, items, failureOf(outcome.reason, "engine"));
    context.commit(() => {
      for (const { id } of items) context.store.outbox.remove(id);
      outcome.value();
    });
  }

  #postpone(kind: OutboxKind, items: OutboxItem[], { detail: lastError, resetsAtMs }: Failure): void {
    const { context } = this;
    if (context.lifecycle.closed.aborted) return;
    const failures = 1 + Math.max(...items.map((item) => item.failures));
    const nowMs = context.clock.nowMs();
    const askedWaitMs = Math.min((resetsAtMs ?? 0) - nowMs, longestAskedWaitMs);
    const dueAtMs = nowMs + Math.max(backOffMs(failures, firstRetryMs, longestRetryMs[kind]), askedWaitMs);
    context.log.warn({ kind, failures, error: lastError }, `could not ${kind}, and will try again`);
    context.commit(() => {
      for (const { id } of items) context.store.outbox.postpone(id, { failures, dueAtMs, lastError }, nowMs);
    });
  }

  /** A wait that is longer than any that is ever set comes from a clock that has since been put back. */
  readonly #isDue = ({ dueAtMs }: OutboxItem): boolean => {
    const { clock, lifecycle } = this.context;
    const waitMs = dueAtMs - clock.nowMs();
    return !lifecycle.closed.aborted && (waitMs <= 0 || waitMs > 2 * remindAfterMs);
  };
}
