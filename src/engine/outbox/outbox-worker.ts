import { messageOf } from "../../contract/failure.js";
import { dayMs, hourMs, minuteMs } from "../../contract/units.js";
import { backOffMs } from "../core/back-off.js";
import { sleep } from "../core/clock.js";
import type { House } from "../core/context.js";
import { closeIncident, openIncident } from "../core/incidents.js";
import type { OutboxItem, OutboxKind } from "../store/outbox.js";

const firstRetryMs = minuteMs;
const longestRetryMs: Record<OutboxKind, number> = { publish: 10 * minuteMs, alert: hourMs, redeem: 6 * hourMs };
const remindAfterMs = dayMs;
const publishPatienceMs = 3 * minuteMs;
/** About a day and 30 days of tries. They are counted, because a wrong clock would make any claim look old. */
const redeemPatience = 12;
const mostRedeemTries = 128;

/** Carries out the errands that the store owes. Each kind has its own lane, so a stuck push holds up no alert. */
export class OutboxWorker {
  readonly #lanes = new Map<OutboxKind, Promise<void>>();

  constructor(private readonly house: House) {}

  /** Its own loop, so that no slow check and no fault of the scheduler can hold back a seal. */
  async run(): Promise<void> {
    const { house } = this;
    while (!house.stopping.aborted) {
      const woken = house.nextWake();
      void this.dispatch();
      await sleep(house.clock, this.#untilNextMs(), woken);
    }
  }

  /** Starts whatever is due. The promise is for those who must wait for it, and never rejects. */
  async dispatch(): Promise<void> {
    await Promise.all([
      this.#lane("publish", () => this.#publish()),
      this.#lane("alert", () => this.#eachDue("alert", (item) => this.#alert(item))),
      this.#lane("redeem", () => this.#redeem()),
    ]);
  }

  #untilNextMs(): number {
    const { store, clock, pollMs, faults } = this.house;
    try {
      return Math.min((store.outbox.nextDueMs(clock.nowMs()) ?? Infinity) - clock.nowMs(), pollMs);
    } catch (error) {
      faults.note(error);
      return pollMs;
    }
  }

  #lane(kind: OutboxKind, work: () => Promise<void>): Promise<void> {
    const lane =
      this.#lanes.get(kind) ??
      work()
        .catch((error: unknown) => this.house.faults.note(error))
        .finally(() => this.#lanes.delete(kind));
    this.#lanes.set(kind, lane);
    return lane;
  }

  /** One export serves every request that came before it. */
  async #publish(): Promise<void> {
    const { house } = this;
    const { store, clock } = house;
    for (let owed = store.outbox.owed("publish"); owed.some(this.#isDue); owed = store.outbox.owed("publish")) {
      const { publish } = house.setup.destinations;
      const lastSeal = store.seals.last();
      try {
        await publish?.(house.closed);
      } catch (error) {
        this.#postpone("publish", owed, error);
        if (clock.nowMs() - (owed[0]?.createdAtMs ?? 0) < publishPatienceMs) return;
        return openIncident(house, "publish", {
          cause: "engine",
          title: "Publishing is failing",
          what: "New seals and results have not reached the site. A seal counts as published only when it has.",
          fix: "Publishing is retried until it succeeds.",
          evidence: messageOf(error),
        });
      }
      house.commit(() => {
        for (const { id } of owed) store.outbox.remove(id);
        if (publish && lastSeal) store.seals.markPublished(lastSeal.date, clock.nowMs());
        closeIncident(house, "publish");
      });
    }
  }

  async #alert({ payload: { incidentId, event } }: OutboxItem<"alert">): Promise<() => void> {
    const { store, clock, setup, closed } = this.house;
    const incident = store.incidents.find(incidentId);
    const isOpen = incident?.closedAtMs === null;
    if (incident && (isOpen || event !== "reminder")) await setup.destinations.alert?.({ event, ...incident }, closed);
    return () => {
      if (isOpen) store.outbox.add("alert", { incidentId, event: "reminder" }, clock.nowMs(), remindAfterMs);
    };
  }

  async #redeem(): Promise<void> {
    const { house } = this;
    await this.#eachDue("redeem", async (item) => {
      const { agent, market } = item.payload;
      if (item.failures < mostRedeemTries) await house.setup.venue.trading?.redeem(agent, market, house.closed);
      return () => {};
    });
    const stuck = house.store.outbox.owed("redeem").filter(({ failures }) => failures >= redeemPatience);
    if (stuck.length === 0) return closeIncident(house, "redeem");
    openIncident(house, "redeem", {
      cause: "venue",
      title: "Winnings cannot be redeemed",
      what: "The exchange has not paid out a winning bet for a day. Scores come from Pitboss's own records, and stand.",
      fix: "Redeeming is retried for 30 days.",
      evidence: stuck.map(({ payload }) => `${payload.agent} on market ${payload.market.id}`).join(", "),
    });
  }

  /** `attempt` gives back what to write together with the errand's removal. */
  async #eachDue<Kind extends OutboxKind>(
    kind: Kind,
    attempt: (item: OutboxItem<Kind>) => Promise<() => void>,
  ): Promise<void> {
    const { outbox } = this.house.store;
    for (let item = outbox.owed(kind).find(this.#isDue); item; item = outbox.owed(kind).find(this.#isDue)) {
      const { id } = item;
      const [outcome] = await Promise.allSettled([attempt(item)]);
      if (outcome.status === "rejected") this.#postpone(kind, [item], outcome.reason);
      else {
        this.house.commit(() => {
          outbox.remove(id);
          outcome.value();
        });
      }
    }
  }

  #postpone(kind: OutboxKind, outbox: OutboxItem<OutboxKind>[], error: unknown): void {
    const { house } = this;
    if (house.closed.aborted) return;
    const failures = 1 + Math.max(...outbox.map((item) => item.failures));
    const dueAtMs = house.clock.nowMs() + backOffMs(failures, firstRetryMs, longestRetryMs[kind]);
    house.log.warn({ item: kind, failures, error: messageOf(error) }, `could not ${kind}, and will try again`);
    house.commit(() => {
      for (const { id } of outbox) house.store.outbox.postpone(id, failures, dueAtMs);
    });
  }

  /** A wait that is longer than any that is ever set comes from a clock that has since been put back. */
  readonly #isDue = ({ dueAtMs }: OutboxItem<OutboxKind>): boolean => {
    const waitMs = dueAtMs - this.house.clock.nowMs();
    return !this.house.closed.aborted && (waitMs <= 0 || waitMs > 2 * remindAfterMs);
  };
}
