import { Lifecycle } from "../../base/lifecycle.js";
import { SerialQueue } from "../../base/serial-queue.js";
import { SystemClockWatch, trustingClockWatch } from "../../play/health/clock-watch.js";
import { EngineFaults } from "../../play/health/engine-faults.js";
import { SelfChecker } from "../../play/health/self-check.js";
import { VenueHealth } from "../../play/health/venue-health.js";
import { LiveBoard } from "../../play/live-board.js";
import { MarketFeed } from "../../play/markets/market-feed.js";
import { PriceWatch } from "../../play/markets/price-watch.js";
import { OutboxWorker } from "../../play/outbox/outbox-worker.js";
import { RunningPlays } from "../../play/running-plays.js";
import type { ProcessState } from "../../play/schedule/holds.js";
import { ScheduledPlays } from "../../play/schedule/scheduled-plays.js";
import type { SchedulerContext } from "../../play/schedule/scheduler.js";
import type { Seams, ServiceContext } from "../../play/service-context.js";
import { SetupReloader } from "../../play/setup/setup-reloader.js";
import { createContext } from "../../store/commit.js";

/** Building the parts writes nothing. */
export function buildParts(seams: Seams): SchedulerContext {
  const { store, clock, rehearsal } = seams;
  const live = new LiveBoard(clock);
  const lifecycle = new Lifecycle(() => live.changed());
  const context = createContext(seams, ({ afterCommit }) => {
    if (rehearsal) store.facts.set("rehearsalClockMs", clock.nowMs());
    afterCommit(() => lifecycle.wake());
  });
  const setup = { ...seams.setup };
  const faults = new EngineFaults(context, lifecycle, setup);
  const plays = new RunningPlays(clock, lifecycle, faults);
  const playEndsAtMs = rehearsal?.playEndsAtMs ?? Infinity;
  const processState = (): ProcessState => ({
    engine: lifecycle.stopping.aborted ? "stopping" : "running",
    place: seams.place,
    unconfined: rehearsal?.unconfined ?? false,
    finished: clock.nowMs() >= playEndsAtMs && plays.count === 0 && !store.markets.hasUnsettled(),
    unrecordedIncident: faults.unrecorded,
    playEndsAtMs,
    faultEndsAtMs: faults.holdEndsAtMs(),
    selfCheck: selfCheck.last,
    emptyPoll: (play) => scheduledPlays.emptyPoll(play),
  });
  const queue = new SerialQueue();
  const service: ServiceContext = {
    ...seams,
    ...context,
    setup,
    lifecycle,
    faults,
    plays,
    live,
    cpuSpans: [],
    queue,
    processState,
  };

  const feed = new MarketFeed(service);
  const venueHealth = new VenueHealth(service);
  const clockWatch = rehearsal ? trustingClockWatch : new SystemClockWatch(service);
  const reloader = new SetupReloader(service, feed);
  const selfCheck = new SelfChecker(service, venueHealth, reloader);
  const starting = { ...service, feed, clockWatch, venueHealth, selfCheck };
  const scheduledPlays = new ScheduledPlays(starting);
  const priceWatch = new PriceWatch(starting);
  return { ...starting, reloader, scheduledPlays, priceWatch, outboxWorker: new OutboxWorker(service) };
}
