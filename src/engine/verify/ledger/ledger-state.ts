import type { RuleBook } from "../../../contract/rules.js";
import { toMs } from "../../../contract/units.js";
import type { ContestantJson } from "../../../record/facts/contestant.js";
import { publishedRuleBook } from "../../../record/facts/rule-book.js";
import type { LedgerLine, LineOf } from "../../../record/ledger/lines.js";
import { auditActions, auditSubjects } from "../../../record/ledger/subjects.js";
import type { SweepsSoFar } from "../../../record/rules/sweep-times.js";

export type ResultLine = LineOf<"result" | "correction">;

/** The rules and the roster in force at one line. */
export interface Terms {
  ruleBook: RuleBook | null;
  roster: ContestantJson[];
}

/** What the lines that it has been given say, taken together. */
export class LedgerState {
  terms: Terms = { ruleBook: null, roster: [] };
  venue: string | null = null;
  lastPlayMs = 0;
  /** The newest change of the rules. */
  amendment: LineOf<"rules"> | null = null;
  #lastSeal: LineOf<"seal"> | null = null;
  /** The start of a sweep that has been neither sealed nor discarded. */
  openSweep: (LineOf<"sweep-started"> & Terms) | null = null;
  readonly contestants = new Map<string, ContestantJson>();
  readonly starts = new Map<number, LineOf<"round-started">>();
  readonly ends = new Map<number, LineOf<"round-ended">>();
  /** Only the voids that stand. */
  readonly voids = new Map<number, LineOf<"void">>();
  readonly sweepVoids = new Map<string, LineOf<"sweep-void">>();
  readonly seals = new Map<string, LineOf<"seal">>();
  readonly closings = new Map<string, LineOf<"closing">>();
  /** Each market's results, oldest first. */
  readonly results = new Map<string, ResultLine[]>();
  readonly vetoes = new Map<string, LineOf<"veto">>();
  readonly changes: LineOf<"change">[] = [];
  readonly incidents: LineOf<"incident">[] = [];
  readonly audit: LineOf<"audit">[] = [];

  constructor(private readonly correctedFromSeq: number) {}

  /** Whether the line falls under the rules of release 0.3.0. */
  isCorrected({ seq }: LedgerLine): boolean {
    return seq >= this.correctedFromSeq;
  }

  get lastSweep(): SweepsSoFar["last"] {
    const [open, sealed] = [this.openSweep, this.#lastSeal];
    if (open) return { date: open.date, startedAtMs: toMs(open.at), isSealed: false };
    return sealed && { date: sealed.date, startedAtMs: toMs(sealed.started_at), isSealed: true };
  }

  /** The date of the open sweep, if that entry discards it. */
  sweepDiscardedBy({ action, subject }: LineOf<"audit">): string | null {
    const date = this.openSweep?.date;
    return date && action === auditActions.restart && subject === auditSubjects.sweep(date) ? date : null;
  }

  resultOf(conditionId: string): ResultLine | undefined {
    return this.results.get(conditionId)?.at(-1);
  }

  apply(line: LedgerLine): void {
    const { ruleBook } = this.terms;
    switch (line.type) {
      case "rules":
        this.terms = { ...this.terms, ruleBook: publishedRuleBook.read(line) };
        if (ruleBook) this.amendment = line;
        this.venue ??= line.venue;
        break;
      case "seasons":
        this.terms = { ...this.terms, ruleBook: ruleBook && { ...ruleBook, seasons: line.seasons } };
        break;
      case "roster":
        this.terms = { ruleBook, roster: line.contestants };
        for (const contestant of line.contestants) this.contestants.set(contestant.key, contestant);
        break;
      case "round-started":
        this.starts.set(line.round_id, line);
        this.lastPlayMs = Math.max(this.lastPlayMs, toMs(line.at));
        break;
      case "round-ended":
        this.ends.set(line.round_id, line);
        break;
      case "void":
        this.voids.set(line.round_id, line);
        break;
      case "unvoid":
        this.voids.delete(line.round_id);
        break;
      case "sweep-started":
        this.openSweep = { ...line, ...this.terms };
        break;
      case "seal":
        this.seals.set(line.date, line);
        this.#lastSeal = line;
        if (this.openSweep?.date === line.date) this.openSweep = null;
        this.lastPlayMs = Math.max(this.lastPlayMs, toMs(line.started_at));
        break;
      case "sweep-void":
        this.sweepVoids.set(sweepPartKey(line), line);
        break;
      case "sweep-unvoid":
        this.sweepVoids.delete(sweepPartKey(line));
        break;
      case "closing":
        this.closings.set(line.condition_id, line);
        break;
      case "result":
      case "correction":
        if (!this.results.get(line.condition_id)?.push(line)) this.results.set(line.condition_id, [line]);
        break;
      case "veto":
        this.vetoes.set(line.condition_id, line);
        break;
      case "unveto":
        this.vetoes.delete(line.condition_id);
        break;
      case "change":
        this.changes.push(line);
        break;
      case "incident":
        this.incidents.push(line);
        break;
      case "audit":
        this.audit.push(line);
        if (this.sweepDiscardedBy(line)) this.openSweep = null;
        break;
    }
  }
}

export function sweepPartKey({
  date,
  agent,
  condition_id,
}: Pick<LineOf<"sweep-void">, "date" | "agent" | "condition_id">): string {
  return JSON.stringify([date, agent, condition_id]);
}
