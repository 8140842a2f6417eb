// What the operator should know before it becomes a failure. Warnings are derived, private, and hold nothing.

import { criticalFromShare, type Warning, type WarningSubject, warnFromShare } from "../../../contract/notices.js";
import { maxRunUsd } from "../../../contract/pricing.js";
import type { Review } from "../../../contract/review.js";
import type { Room } from "../../../contract/room.js";
import { dateOf } from "../../../contract/units.js";
import { sweepDueMs } from "../../../record/rules/caps.js";
import { capitalised, formatCost, formatPercent, formatUtc } from "../../../text/format.js";
import { capUseWords, largestSpenderWords } from "../../../text/money.js";
import { takeOverWords } from "../../../text/restored-copy.js";
import { reviewSubjectWords } from "../../../text/reviews.js";
import { emptyRunWords } from "../../../text/runs.js";
import { type HomeReader, isRestoredCopy, ruleBookOf } from "../../store/home-reader.js";
import { type Budget, budgetOf } from "../money/budget.js";
import { roomOf } from "../room/room.js";
import { roomWarnings } from "../room/room-warnings.js";
import { budgetHoldOn } from "../schedule/budget-hold.js";
import { pauseOf } from "../schedule/pause.js";
import { withAcknowledgements } from "./acknowledgements.js";
import { deadAgentSubject } from "./dead-agents.js";
import { reviewsOf } from "./reviews.js";
import { unlistedWarnings } from "./unlisted-requests.js";
import { limitsOf } from "./usage-limits.js";
import { watchedUseWarnings } from "./watched-uses.js";

export function sweepHeldKey(nowMs: number): string {
  return `budget-sweep:${dateOf(nowMs)}`;
}

/** Most urgent first. */
export function warningsOf(
  reader: HomeReader,
  room: Room = roomOf(reader.store, reader.setup.config.publish),
): Warning[] {
  const budget = budgetOf(reader, reader.clock.nowMs());
  return withAcknowledgements(reader.store, [
    ...(budget ? heldSweep(reader) : []),
    ...silentCopy(reader),
    ...roomWarnings(room, reader.store.facts.get("sentWarnings") ?? []),
    ...reviewsOf(reader).map(reviewWarning),
    ...(budget ? [...nearCaps(budget), ...unpriced(budget)] : []),
    ...emptySweeps(reader),
    ...nearLimits(reader),
    ...unlistedWarnings(reader),
    ...watchedUseWarnings(reader),
  ]);
}

const aboutCost: WarningSubject = { kind: "cost" };

function warning(key: string, title: string, detail: string, about?: WarningSubject): Warning {
  return { key, severity: "warning", title, detail, ...(about && { about }) };
}

function gradedBy(usedShare: number, found: Warning): Warning {
  return usedShare >= criticalFromShare ? { ...found, severity: "critical" } : found;
}

function heldSweep(reader: HomeReader): Warning[] {
  const { store, clock } = reader;
  const nowMs = clock.nowMs();
  const dueMs = sweepDueMs({ nowMs, rules: ruleBookOf(reader).rules });
  if (nowMs < dueMs || store.sweeps.has(dateOf(nowMs)) || pauseOf(store, nowMs)) return [];
  const refusal = budgetHoldOn({ play: "sweep", by: "schedule" }, reader, nowMs)?.refusal;
  return refusal
    ? [
        {
          ...warning(sweepHeldKey(nowMs), "The budget holds today's sweep", refusal.replace(/^.*?: /, ""), aboutCost),
          severity: "critical",
        },
      ]
    : [];
}

function silentCopy(reader: HomeReader): Warning[] {
  const { publish, alerts } = reader.setup.config;
  if (!isRestoredCopy(reader) || !(publish.dir || alerts.heartbeat)) return [];
  return [warning("restored-copy", "This restored copy publishes nothing, and sends no heartbeat", takeOverWords)];
}

function reviewWarning(review: Review): Warning {
  const { runId, closesAtMs } = review;
  const detail = `It timed out in silence, but its vendor is up. Judge it before ${formatUtc(closesAtMs)} with \`pitboss review ${runId}\`, or it stands.`;
  return {
    ...warning(`review:${runId}`, `Review ${reviewSubjectWords(review)}`, detail),
    review: { runId, closesAtMs },
  };
}

function nearCaps({ caps }: Budget): Warning[] {
  return caps
    .filter(({ spentUsd, capUsd }) => spentUsd >= warnFromShare * capUsd)
    .map((cap) => {
      const title = `${formatPercent(cap.spentUsd / cap.capUsd)} of the ${cap.period}'s budget is used`;
      const detail = `${capUseWords(cap)}. ${largestSpenderWords(cap)}`;
      return gradedBy(cap.spentUsd / cap.capUsd, warning(`budget-${cap.period}`, title, detail, aboutCost));
    });
}

function unpriced({ costs }: Budget): Warning[] {
  return costs.flatMap(({ contestant: { key, name, cli }, whyUnknown }) => {
    if (whyUnknown === null) return [];
    const noTokensRemedy =
      cli === "command"
        ? "Have it print BENCH_USAGE as it goes, with a cost, or with tokens and a `price`."
        : "A run that is stopped may report none, so see how its runs ended.";
    const why = {
      "no-tokens": `It reported no tokens. ${noTokensRemedy}`,
      "no-price": `Set \`price\` under [contestants.${key}].`,
      implausible: `At its \`price\`, a run's tokens cost over ${formatCost(maxRunUsd)}, which is not believed.`,
    }[whyUnknown];
    const detail = `What its rounds and sweeps cost is unknown, and is not capped. ${why}`;
    return warning(`unpriced:${key}`, `The budget cannot see what ${name} costs`, detail, aboutCost);
  });
}

/** An agent that has an incident or a review for it needs no warning too. */
function emptySweeps({ store, setup }: HomeReader): Warning[] {
  const date = store.seals.last()?.date;
  if (!date) return [];
  return store.runs.inSweep(date).flatMap((run) => {
    const name = setup.config.contestants.find(({ key }) => key === run.agent)?.name;
    if (!name || run.outcome === "answered" || run.outcome === "infra") return [];
    if (store.incidents.openAbout(deadAgentSubject(run.agent)) || store.reviews.has(run.runId)) return [];
    const detail = `${capitalised(emptyRunWords(run))}. See \`pitboss transcript ${run.runId}\`.`;
    const title = `${name} gave no forecast in the sweep of ${date}`;
    return warning(`no-forecast:${run.agent}:${date}`, title, detail, { kind: "sweep-run", runId: run.runId, date });
  });
}

function nearLimits({ store, setup, clock }: HomeReader): Warning[] {
  return setup.config.contestants.flatMap(({ key, name }) =>
    limitsOf(store, key, clock.nowMs())
      .filter(({ usedShare }) => usedShare >= warnFromShare)
      .map(({ window, usedShare, resetsAtMs }) => {
        const resets = resetsAtMs === null ? "" : `It resets at ${formatUtc(resetsAtMs)}. `;
        const title = `${name} has used ${formatPercent(usedShare)} of its usage limit (${window})`;
        const detail = `${resets}Once it runs out, no round starts, and its sweeps are lost.`;
        return gradedBy(usedShare, warning(`limit:${key}:${window}`, title, detail, { kind: "agent", agent: key }));
      }),
  );
}
