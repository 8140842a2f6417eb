// The lines of the ledger that tell of one market.

import type { MarketStory, StoryLine } from "../../../contract/market-story.js";
import { secondMs } from "../../../contract/units.js";
import type { LedgerLine } from "../../../record/ledger/lines.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import { capitalised } from "../../../text/format.js";
import { pricesWords } from "../../../text/markets.js";
import type { Store } from "../../store/store.js";

type Subject = Pick<MarketStory, "conditionId" | "ids" | "sweep" | "round">;

/** The action of the audit entry that follows a line in its commit. */
const auditActionAfter: Partial<Record<LedgerLine["type"], string>> = {
  veto: "veto",
  unveto: "unveto",
  correction: auditActions.correct,
  "sweep-void": auditActions.void,
  "sweep-unvoid": auditActions.unvoid,
};
/** A correction that reverses a round's void puts two lines before its own entry. */
const maxLinesToAudit = 3;

export function linesOf(store: Store, subject: Subject): StoryLine[] {
  const { conditionId, ids, sweep, round } = subject;
  const about = (...topics: string[]): LedgerLine[] => topics.flatMap((topic) => store.marketStories.linesAbout(topic));
  const withAudit = (lines: LedgerLine[]): LedgerLine[] => lines.flatMap((line) => [line, ...auditAfter(store, line)]);
  const ofMarket = [
    ...withAudit(about(conditionId, incidentSubjects.correction(conditionId))),
    // Lines from before the ledger are not in the order of their commits, so only a short id ties them to a market.
    ...about(...ids.map(auditSubjects.market)).filter((line) => line.afterwards),
  ];
  const ofRound = round ? about(auditSubjects.round(round.id), incidentSubjects.round(round.id)) : [];
  const ofSweep = sweep ? withAudit(sweepLines(about, sweep.date, conditionId)) : [];
  return [...new Map([...ofMarket, ...ofRound, ...ofSweep].map((line) => [line.seq, line])).values()]
    .sort((a, b) => a.seq - b.seq)
    .map((line) => ({
      seq: line.seq,
      atMs: Math.round(line.at * secondMs),
      type: line.type,
      summary: summaryOf(line, subject),
      roundId: round && (ofRound.includes(line) || line.type === "round-started") ? round.id : null,
      date: sweep && ofSweep.includes(line) ? sweep.date : null,
      stamp: store.marketStories.stampCovering(line.seq),
    }));
}

/** The short ids under which the market was vetoed, newest first. */
export function vetoedIdsOf(store: Store, conditionId: string): string[] {
  const vetoes = store.marketStories.linesAbout(conditionId).filter(({ type }) => type === "veto");
  return vetoes
    .flatMap((veto) => auditAfter(store, veto))
    .flatMap((line) => (line.type === "audit" ? line.subject.slice(auditSubjects.market("").length) : []))
    .reverse();
}

/** An audit entry has only a short id, which may be another market's too. So it is found by its place. */
function auditAfter(store: Store, { type, seq, afterwards }: LedgerLine): LedgerLine[] {
  const action = auditActionAfter[type];
  if (!action || afterwards) return [];
  const following = store.marketStories.linesBetween(seq + 1, seq + maxLinesToAudit);
  return following.filter((line) => line.type === "audit" && line.action === action).slice(0, 1);
}

/** A sweep's lines, without those of the voids of its other markets. */
function sweepLines(about: (...topics: string[]) => LedgerLine[], date: string, conditionId: string): LedgerLine[] {
  const { sweep, lateSeal, endPrices } = incidentSubjects;
  const lines = about(date, auditSubjects.sweep(date), sweep(date), lateSeal(date), endPrices(date));
  const isOfAnother = (line: LedgerLine): boolean =>
    (line.type === "sweep-void" || line.type === "sweep-unvoid") && (line.condition_id ?? conditionId) !== conditionId;
  // A void's line is followed by its audit entry, and then by its incident.
  const others = new Set(lines.filter(isOfAnother).flatMap(({ seq }) => [seq, seq + 2]));
  return lines.filter((line) => line.type !== "change" && !others.has(line.seq));
}

function summaryOf(line: LedgerLine, { round, sweep }: Subject): string {
  const outcomes = round?.market.outcomes ?? sweep?.outcomes ?? [];
  switch (line.type) {
    case "sweep-started":
      return "The sweep began";
    case "seal":
      return "The forecasts were sealed";
    case "sweep-void":
    case "sweep-unvoid": {
      const part = line.agent ? `excuse of ${line.agent}` : `void of the ${line.condition_id ? "market" : "sweep"}`;
      return `${line.type === "sweep-void" ? capitalised(part) : `Reversed the ${part}`}: ${line.reason}`;
    }
    case "round-started":
      return `Round ${round?.id} began`;
    case "round-ended":
      return `Round ${line.round_id} ended`;
    case "void":
      return `Void of round ${line.round_id}: ${line.reason}`;
    case "unvoid":
      return `Reversed the void of round ${line.round_id}: ${line.reason}`;
    case "result":
    case "correction": {
      const result = line.payouts ? `pays ${pricesWords({ outcomes, prices: line.payouts })}` : line.state;
      return `${capitalised(line.type)}: ${result}`;
    }
    case "closing":
      return `Closing prices: ${pricesWords({ outcomes, prices: line.prices })}`;
    case "veto":
      return "Vetoed";
    case "unveto":
      return "The veto was lifted";
    case "incident":
      return `Incident ${line.id}: ${line.title}. ${line.what}`;
    case "audit":
      return `Audit: ${line.actor}, ${line.action}, ${line.subject}${line.reason ? `: ${line.reason}` : ""}`;
    default:
      return capitalised(line.type);
  }
}
