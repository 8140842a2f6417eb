import type { RuleBook } from "../../../contract/rules.js";
import { toMs } from "../../../contract/units.js";
import type { ContestantJson } from "../../../record/facts/contestant.js";
import { publishedRuleBook } from "../../../record/facts/rule-book.js";
import type { LedgerLine, LineOf } from "../../../record/ledger/lines.js";
import { auditActions, auditSubjects } from "../../../record/ledger/subjects.js";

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
  /** The start of a sweep that has been neither sealed nor discarded. */
  openSweep: (LineOf<"sweep-started"> & Terms) | null = null;
  readonly contestants = new Map<string, ContestantJson>();
  readonly starts = new Map<number, LineOf<"round-started">>();
  readonly ends = new Map<number, LineOf<"round-ended">>();
  /** Only the voids that stand. */
  readonly voids = new Map<number, LineOf<"void">>();
  readonly sweepVoids = new Map<string, LineOf<"sweep-void">>();
  readonly seals = new Map<string, LineOf<"seal">>();
  /** Each market's results, oldest first. */
  readonly results = new Map<string, ResultLine[]>();
  readonly vetoes = new Set<string>();
  readonly changes: LineOf<"change">[] = [];
  readonly incidents: LineOf<"incident">[] = [];
  readonly audit: LineOf<"audit">[] = [];

  resultOf(conditionId: string): ResultLine | undefined {
    return this.results.get(conditionId)?.at(-1);
  }

  apply(line: LedgerLine): void {
    const { ruleBook } = this.terms;
    switch (line.type) {
      case "rules":
        this.terms = { ...this.terms, ruleBook: publishedRuleBook.read(line) };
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
        if (this.openSweep?.date === line.date) this.openSweep = null;
        this.lastPlayMs = Math.max(this.lastPlayMs, toMs(line.started_at));
        break;
      case "sweep-void":
        this.sweepVoids.set(sweepPartKey(line), line);
        break;
      case "sweep-unvoid":
        this.sweepVoids.delete(sweepPartKey(line));
        break;
      case "result":
      case "correction":
        if (!this.results.get(line.condition_id)?.push(line)) this.results.set(line.condition_id, [line]);
        break;
      case "veto":
        this.vetoes.add(line.condition_id);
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
        if (line.action === auditActions.restart && line.subject === auditSubjects.sweep(this.openSweep?.date ?? ""))
          this.openSweep = null;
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
