// What the engine records so that `verify` can tell an honest gap or delay from a sweep that was dropped or held open.
import { minuteMs } from "../../../contract/units.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import { hasOverrun, sweepPassedOverBy } from "../../../record/rules/sweep-times.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { reportIncident } from "../../store/report-incidents.js";
import type { SweepHead } from "../../store/sweeps.js";
import type { ServiceContext } from "../service-context.js";

/** Call it in the commit that starts a play, before the play is stored. */
export function recordPassedOverSweep(context: ServiceContext, play: "round" | "sweep", startedAtMs: number): void {
  const { sweeps, rounds, history } = context.store;
  const last = sweeps.last();
  const soFar = {
    last: last ? { ...last, isSealed: last.endedAtMs !== null } : null,
    firstRoundAtMs: rounds.firstStartedAtMs(),
  };
  const date = sweepPassedOverBy(play, soFar, startedAtMs, ruleBookOf(context).rules);
  if (date === null || history.lastSubjectOf(auditActions.passOver) === auditSubjects.sweep(date)) return;
  context.audit("engine", auditActions.passOver, auditSubjects.sweep(date), `A ${play} started while it was overdue.`);
}

export function reportLateSeal(context: ServiceContext, { date, startedAtMs }: SweepHead, sealedAtMs: number): void {
  if (!hasOverrun(startedAtMs, sealedAtMs, ruleBookOf(context).rules)) return;
  const minutes = Math.round((sealedAtMs - startedAtMs) / minuteMs);
  reportIncident(context, incidentSubjects.lateSeal(date), { code: "sweep_sealed_late", params: { date, minutes } });
}
