import type { Digest } from "../../../contract/digest.js";
import { totalOf } from "../../publish/paid-totals.js";
import type { HomeReader } from "../../store/home-reader.js";
import { monthRunsOf, projectionOf, todayAmong } from "../money/projection.js";
import { isCliVersionChange } from "../setup/cli-versions.js";
import { limitsOf } from "./usage-limits.js";

const lastRuns = 10;
const mostPastIncidents = 20;

export function digestOf(reader: HomeReader, sinceMs: number): Digest {
  const { store, setup, clock } = reader;
  const nowMs = clock.nowMs();
  const monthRuns = monthRunsOf(reader);
  const seals = store.ledger.seqsSince("seal", sinceMs);
  const changeCount = store.ledger.seqsSince("change", sinceMs).length;
  const changes = changeCount > 0 ? store.history.changes().slice(-changeCount) : [];
  const stampedThrough = Math.max(0, ...setup.config.timestamps.map(({ key }) => store.stamps.lastBy(key)?.seq ?? 0));
  return {
    sinceMs,
    nowMs,
    sweepsSealed: seals.length,
    sweepsStamped: seals.filter((seq) => seq <= stampedThrough).length,
    rounds: store.ledger.seqsSince("round-ended", sinceMs).length,
    voids: store.rounds.voidedSince(sinceMs),
    pastIncidents: store.incidents.endedSince(sinceMs, mostPastIncidents),
    cliChanges: changes.filter(isCliVersionChange).map(({ change }) => change),
    contestants: setup.config.contestants.map(({ key, name }) => {
      const own = monthRuns.filter(({ agent }) => agent === key);
      return {
        agent: key,
        name,
        lastRuns: store.runs.latestOf(key, lastRuns).reverse(),
        today: totalOf(todayAmong(own, nowMs)),
        month: totalOf(own),
        limits: limitsOf(store, key, nowMs),
      };
    }),
    ...projectionOf(reader, monthRuns),
  };
}
