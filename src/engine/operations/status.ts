import type { Incident } from "../../contract/records.js";
import type { Status } from "../../contract/status.js";
import { startOfDayMs } from "../../contract/units.js";
import {
  type Books,
  configuredRoster,
  isRehearsal,
  momentOf,
  pendingAmendmentsOf,
  ruleBookOf,
} from "../core/home-reader.js";
import { version } from "../core/installation.js";
import { slotOpeningsMs, usedToday } from "../rules/caps.js";
import { scheduledKinds } from "../rules/round-plan.js";
import { begunSeasons } from "../rules/seasons.js";

/** The part of the status that the store does not hold. */
export interface Activity
  extends Pick<Status, "engine" | "pid" | "unconfined" | "finished" | "nextRound" | "nextSweep" | "selfCheck"> {
  trouble: Incident | null;
}

export function statusOf(books: Books, { engine, trouble, ...activity }: Activity): Status {
  const { store, config, clock } = books;
  const moment = momentOf(books, "slots");
  const { nowMs, rules } = moment;
  const openings = scheduledKinds.flatMap((kind) => slotOpeningsMs(kind, startOfDayMs(nowMs), rules));
  const lastSweep = store.sweeps.last();
  const runningRounds = store.rounds.unendedIds();
  return {
    version,
    engine,
    mode: isRehearsal(books) ? "rehearsal" : config.venue.orders,
    venue: config.venue.kind,
    nowMs,
    clockSkips: clock.skips,
    season: begunSeasons(ruleBookOf(books).seasons, nowMs).length || null,
    paused: store.facts.get("paused") === true,
    slots: {
      used: scheduledKinds.reduce((sum, kind) => sum + usedToday(kind, moment), 0),
      open: openings.filter((atMs) => atMs <= nowMs).length,
      perDay: rules.rounds_per_day,
    },
    runningRounds,
    runningSweep: lastSweep?.endedAtMs === null ? lastSweep.date : null,
    pendingRounds: store.rounds.pendingIds().filter((roundId) => !runningRounds.includes(roundId)).length,
    ...activity,
    openIncidents: [...(trouble ? [trouble] : []), ...store.incidents.open()],
    lastIncidentId: store.incidents.newest(1)[0]?.id ?? 0,
    pendingAmendments: pendingAmendmentsOf(books),
    roster: configuredRoster(config),
  };
}
