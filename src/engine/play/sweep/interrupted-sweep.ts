// No run gets a second try at a sweep, since it would know more than the crowd's prices and its rivals did.

import type { Failure } from "../../../contract/failure.js";
import type { Sweep, SweepRun } from "../../../contract/records.js";
import { dateOf } from "../../../contract/units.js";
import { wordedIncident } from "../../../record/codes/incident-codes.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import { hasOverrun } from "../../../record/rules/sweep-times.js";
import type { EngineContext } from "../../store/commit.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { reportIncident } from "../../store/report-incidents.js";
import type { SettlementContext } from "../markets/settlement.js";
import { turnInterrupted } from "../silent-vendor.js";
import { sealAndEnd } from "./seal.js";
import { loseRun } from "./sweep.js";

const engineStopped: Failure = { cause: "engine", detail: "The engine stopped during the sweep.", resetsAtMs: null };

/** Seals a sweep that is open in the store and runs in no process, or discards it so that the day's can start afresh. */
export async function wrapUpInterruptedSweep(context: SettlementContext): Promise<void> {
  const { store, clock } = context;
  const last = store.sweeps.last();
  if (!last || last.endedAtMs !== null || context.plays.has(last.date)) return;
  const sweep = store.sweeps.get(last.date);
  if (mayStartAfresh(context, sweep)) return discard(context, sweep);

  for (const run of sweep.runs.filter(({ status }) => status === "running")) {
    loseRun(context, run, store.reviews.has(run.runId) ? turnInterrupted : engineStopped);
  }
  const isTimely = !hasOverrun(sweep.startedAtMs, clock.nowMs(), ruleBookOf(context).rules);
  await sealAndEnd(context, sweep.date, { endMs: () => clock.nowMs(), isTimely });
}

/** Once a day, and only while no agent has answered or had its whole clock. */
function mayStartAfresh({ store, clock }: EngineContext, { date, runs }: Sweep): boolean {
  const hadItsTry = ({ runId, status }: SweepRun): boolean =>
    status === "ok" || status === "failed" || store.reviews.has(runId);
  return (
    date === dateOf(clock.nowMs()) &&
    runs.some(({ status }) => status === "running") &&
    !runs.some(hadItsTry) &&
    !store.incidents.everAbout(incidentSubjects.discardedSweep(date))
  );
}

function discard(context: EngineContext, { date, startedAtMs, runs }: Sweep): void {
  const { store } = context;
  const incident = { code: "sweep_discarded", params: { date } } as const;
  context.commit(() => {
    // The runs have been paid for all the same.
    for (const { agent, usage } of runs)
      store.otherUsage.add({ agent, kind: "discarded-sweep", atMs: startedAtMs, usage });
    store.sweeps.discard(date);
    context.audit("engine", auditActions.restart, auditSubjects.sweep(date), wordedIncident(incident).what);
    reportIncident(context, incidentSubjects.discardedSweep(date), incident);
  });
}
