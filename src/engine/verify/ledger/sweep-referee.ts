import { isDeepStrictEqual } from "node:util";
import { isDuelKey } from "../../../contract/records.js";
import { dateOf, hourMs, minuteMs, toMicros, toMs } from "../../../contract/units.js";
import { publicAccountOf } from "../../../record/codes/void-codes.js";
import type { PublicSweep, PublicSweptMarket } from "../../../record/facts/sweep.js";
import type { LedgerLine, LineOf } from "../../../record/ledger/lines.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import { addUpToACrowd } from "../../../record/rules/crowd-price.js";
import { hasOverrun, sweepPassedOverBy } from "../../../record/rules/sweep-times.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import { shown } from "../../../text/shown.js";
import type { LedgerState } from "./ledger-state.js";
import { ineligibilityOf } from "./market-rules.js";

/** Release 0.2.0 chose a sweep's markets, and then started it without judging them again. */
const olderJudgedWithinMs = hourMs;

/** Judges the sweeps' lines, and the start of any play for a sweep that it passes over. */
export class SweepReferee {
  readonly #sweeps: Map<string, PublicSweep>;
  readonly #incidents: Map<string, LineOf<"incident">[]>;
  readonly #starts: Map<string, LineOf<"sweep-started">[]>;
  readonly #passedOver: Set<string>;

  constructor(
    sweeps: PublicSweep[],
    private readonly lines: LedgerLine[],
    private readonly state: LedgerState,
  ) {
    const [incidents, starts, audit] = [
      lines.filter((line) => line.type === "incident"),
      lines.filter((line) => line.type === "sweep-started"),
      lines.filter((line) => line.type === "audit"),
    ];
    this.#sweeps = new Map(sweeps.map((sweep) => [sweep.date, sweep]));
    this.#incidents = groupBy(incidents, ({ subject }) => subject);
    this.#starts = groupBy(starts, ({ date }) => date);
    this.#passedOver = new Set(
      audit.filter(({ action }) => action === auditActions.passOver).map(({ subject }) => subject),
    );
  }

  *passedOverFaults(play: "round" | "sweep", line: LedgerLine): Generator<string> {
    const { terms, starts, lastSweep } = this.state;
    if (!terms.ruleBook || !this.state.isCorrected(line)) return;
    const first = starts.get(1);
    const soFar = { last: lastSweep, firstRoundAtMs: first ? toMs(first.at) : null };
    const date = sweepPassedOverBy(play, soFar, toMs(line.at), terms.ruleBook.rules);
    if (date !== null && !this.#passedOver.has(auditSubjects.sweep(date)))
      yield `the sweep of ${date} is missing: a ${play} started while it was overdue, and the audit log does not say so`;
  }

  *startFaults(line: LineOf<"sweep-started">): Generator<string> {
    const { date } = line;
    const { openSweep, seals, terms } = this.state;
    if (openSweep && !openSweep.afterwards)
      yield `the sweep of ${openSweep.date} was started, and neither sealed nor accounted for`;
    if (seals.has(date) || date !== dateOf(toMs(line.at)))
      yield `the sweep of ${date} started twice, or on another day`;
    yield* this.passedOverFaults("sweep", line);

    // Only a day's last start can be the one that was sealed.
    const sweep = this.#starts.get(date)?.at(-1) === line && this.#sweeps.get(date);
    if (!sweep || !terms.ruleBook) return;
    const isCorrected = this.state.isCorrected(line);
    const start = {
      atMs: toMs(line.at),
      rules: terms.ruleBook.rules,
      judgedWithinMs: isCorrected ? 0 : olderJudgedWithinMs,
    };
    for (const swept of sweep.markets) {
      for (const fault of [
        ...ineligibilityOf(swept.market, start, this.state),
        ...(isCorrected ? crowdFaults(swept) : []),
      ])
        yield `the sweep of ${date} has a market, ${shown(swept.market.id)}, ${fault}`;
    }
  }

  /** A discard is followed at once by its incident, of which a day has one, or by that of a restored home. */
  *restartFaults(line: LineOf<"audit">): Generator<string> {
    const date = this.state.sweepDiscardedBy(line);
    if (date === null || !this.state.isCorrected(line)) return;
    const next = this.lines[line.seq];
    if (next?.type === "incident" && next.subject === incidentSubjects.restore) return;
    if (!next || next !== this.#incidents.get(incidentSubjects.discardedSweep(date))?.[0])
      yield `the sweep of ${date} was discarded with no incident, or for a second time`;
  }

  /** Each follows "the sweep of DATE". */
  *sealFaults(line: LineOf<"seal">): Generator<string> {
    const { openSweep: start, seals, terms } = this.state;
    if (seals.has(line.date)) yield "is sealed twice";
    if (start?.date !== line.date || start.at !== line.started_at) return yield "has no line for its start";
    if (line.at < line.started_at) yield "was sealed before it started";
    const sweep = this.#sweeps.get(line.date);
    if (!sweep || start.afterwards) return;
    if (sweep.markets.length === 0) yield "has no market";
    if (sweep.markets.length > (start.ruleBook?.rules.sweep_markets ?? 0))
      yield "has more markets than the rules allow";
    const played = sweep.runs
      .filter(({ agent }) => !isDuelKey(agent))
      .map((run) => `${run.agent} ${run.requestedModel}`);
    const listed = start.roster.map(({ key, model_id }) => `${key} ${model_id}`);
    if (!isDeepStrictEqual(played.sort(), listed.sort())) yield "was not played by the roster in force";
    yield* this.#lostRunFaults(sweep, this.state.isCorrected(line));

    const [startedAtMs, sealedAtMs] = [toMs(line.started_at), toMs(line.at)];
    const isLate = terms.ruleBook && hasOverrun(startedAtMs, sealedAtMs, terms.ruleBook.rules);
    if (isLate && this.state.isCorrected(line) && !this.#incidents.has(incidentSubjects.lateSeal(line.date)))
      yield `lasted ${Math.round((sealedAtMs - startedAtMs) / minuteMs)} minutes, and no incident says why`;
  }

  /** One incident lists all of a sweep's lost runs. Without a code, it has a fixed sentence for each. */
  *#lostRunFaults({ date, runs }: PublicSweep, isCorrected: boolean): Generator<string> {
    const incidents = this.#incidents.get(incidentSubjects.sweep(date)) ?? [];
    const listed = incidents.flatMap(({ code, params }) => (code === "sweep_runs_lost" ? [params?.runs].flat() : []));
    const told = isCorrected ? "" : incidents.map(({ what }) => `. ${what}`).join("");
    for (const { agent, name, status, cause, selfReported } of runs) {
      if (status !== "infra") continue;
      const isListed = listed.some((run) =>
        isDeepStrictEqual(run, { agent, name, cause, self_reported: selfReported }),
      );
      if (!isListed && !(cause && told.includes(`. ${publicAccountOf(cause, name)}.`)))
        yield `has a run by ${shown(agent)} that is lost to infrastructure, and no incident says so`;
    }
  }
}

function* crowdFaults({ market, pricesAtEndMicros: atEnd }: PublicSweptMarket): Generator<string> {
  if (!addUpToACrowd(market.prices.map(toMicros))) yield "whose prices do not add up to a crowd";
  if (atEnd && (atEnd.length !== market.outcomes.length || !addUpToACrowd(atEnd)))
    yield "whose prices_at_end are not one for each outcome, or do not add up to a crowd";
}
