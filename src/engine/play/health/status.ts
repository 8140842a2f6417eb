import type { Delivery, Hold, Status } from "../../../contract/status.js";
import { startOfDayMs } from "../../../contract/units.js";
import { slotOpeningsMs, usedToday } from "../../../record/rules/caps.js";
import { scheduledKinds } from "../../../record/rules/round-plan.js";
import { begunSeasons } from "../../../record/rules/seasons.js";
import { version } from "../../base/installation.js";
import { lastBackupOf } from "../../base/last-backup.js";
import {
  capStateOf,
  configuredRoster,
  type HomeReader,
  isRehearsal,
  isRestoredCopy,
  pendingAmendmentsOf,
  ruleBookOf,
} from "../../store/home-reader.js";
import type { OutboxItem } from "../../store/outbox.js";
import { budgetOf } from "../money/budget.js";
import { dailyPlanOf } from "../money/estimates.js";
import { roomOf } from "../room/room.js";
import { holdsOn, type PlayType, type ProcessState, upcomingOf } from "../schedule/holds.js";
import { pauseOf } from "../schedule/pause.js";
import { warningsOf } from "./warnings.js";

export function statusOf(reader: HomeReader, state: ProcessState): Status {
  const { store, clock } = reader;
  const { config } = reader.setup;
  const capState = capStateOf(reader, "slots");
  const { nowMs, rules } = capState;
  const openings = scheduledKinds.flatMap((kind) => slotOpeningsMs(kind, startOfDayMs(nowMs), rules));
  const lastSweep = store.sweeps.last();
  const runningRounds = store.rounds.unendedIds();
  const scheduleHolds = (play: PlayType): Hold[] =>
    holdsOn({ play, by: "schedule" }, reader, state, nowMs).map(({ name, why, untilMs }) => ({ name, why, untilMs }));
  const holds = { round: scheduleHolds("round"), sweep: scheduleHolds("sweep") };
  const [pause, budget, seal] = [pauseOf(store, nowMs), budgetOf(reader, nowMs), store.seals.last()];
  const stampTimes = config.timestamps.map(({ key }) => store.stamps.lastBy(key)?.timeMs ?? 0);
  const publishedAtMs = store.facts.get("publishedAtMs") ?? store.seals.lastPublishedAtMs();
  const room = roomOf(store, config.publish);
  return {
    version,
    engine: state.engine,
    mode: isRehearsal(reader) ? "rehearsal" : config.venue.orders,
    venue: config.venue.kind,
    nowMs,
    clockSkips: clock.skips,
    season: begunSeasons(ruleBookOf(reader).seasons, nowMs).length || null,
    paused: pause !== null,
    pause,
    restoredCopy: isRestoredCopy(reader),
    slots: {
      used: scheduledKinds.reduce((sum, kind) => sum + usedToday(kind, capState), 0),
      open: openings.filter((atMs) => atMs <= nowMs).length,
      perDay: rules.rounds_per_day,
    },
    runningRounds,
    runningSweep: lastSweep?.endedAtMs === null ? lastSweep.date : null,
    pendingRounds: store.rounds.pendingIds().filter((roundId) => !runningRounds.includes(roundId)).length,
    pid: state.engine === "stopped" ? null : process.pid,
    ...state.place,
    unconfined: state.unconfined,
    finished: state.finished,
    nextRound: upcomingOf("round", holds.round, nowMs),
    nextSweep: upcomingOf("sweep", holds.sweep, nowMs),
    holds,
    selfCheck: state.selfCheck,
    openIncidents: [...(state.unrecordedIncident ? [state.unrecordedIncident] : []), ...store.incidents.open()],
    lastIncidentId: store.incidents.newest(1)[0]?.id ?? 0,
    pendingAmendments: pendingAmendmentsOf(reader),
    roster: configuredRoster(config),
    warnings: warningsOf(reader, room),
    budget: budget?.caps.map(({ endsAtMs, sweepsToCome, ...use }) => use) ?? [],
    plan: dailyPlanOf(reader, budget?.costs),
    lastSeal: seal ? { date: seal.date, sha256: seal.sha256, atMs: seal.sealedAtMs } : null,
    stamps: stampTimes.length > 0 ? deliveryOf(store.outbox.owed("stamp"), Math.max(...stampTimes) || null) : null,
    publishing: config.publish.dir ? deliveryOf(store.outbox.owed("publish"), publishedAtMs) : null,
    room,
    lastBackup: reader.home ? lastBackupOf(reader.home) : null,
  };
}

function deliveryOf(owed: OutboxItem[], lastAtMs: number | null): Delivery {
  return { lastAtMs, isOwed: owed.length > 0, lastError: owed.find(({ lastError }) => lastError)?.lastError ?? null };
}
