import type { Coded } from "../../../contract/coded.js";
import type { CodedChange } from "../../../record/codes/change-codes.js";
import { toSealedJson } from "../../../record/encoding/sealed-json.js";
import type { LedgerLine } from "../../../record/ledger/lines.js";

/** The incidents, audit entries and changelog entries that earlier lines call for, and that have not come yet. */
export class OwedAccounts {
  readonly #owed = new Map<string, string[]>();

  incident(line: LedgerLine, subject: string, cause: string): void {
    this.#owe(`incident ${subject} ${cause}`, line, "incident");
  }

  /** `subject` is a round's number or a sweep's date. */
  auditEntry(line: LedgerLine, action: string, subject: number | string): void {
    this.#owe(`audit ${action} ${subject}`, line, "entry in the audit log");
  }

  codedChange(line: LedgerLine, change: CodedChange): void {
    this.#owe(codedKey(change), line, "entry in the changelog");
  }

  /** For a release that had no codes. `topic` is the entry's whole text, or for a contestant or the seasons, the text before its colon. */
  changelogEntry(line: LedgerLine, topic: string): void {
    this.#owe(`change ${topic}`, line, "entry in the changelog");
  }

  settleWith(line: LedgerLine): void {
    if (line.type === "incident") this.#owed.get(`incident ${line.subject} ${line.cause}`)?.pop();
    if (line.type === "audit") this.#owed.get(`audit ${line.action} ${line.subject.split(" ").at(-1)}`)?.pop();
    if (line.type === "change" && line.code) this.#owed.get(codedKey(line))?.pop();
    if (line.type === "change")
      for (const topic of [line.change, line.change.split(":")[0]]) this.#owed.get(`change ${topic}`)?.pop();
  }

  faults(): string[] {
    return [...this.#owed.values()].flat();
  }

  #owe(key: string, { seq, type }: LedgerLine, what: string): void {
    const fault = `ledger line ${seq} (${type}) has no ${what}`;
    if (!this.#owed.get(key)?.push(fault)) this.#owed.set(key, [fault]);
  }
}

/** The operator's reason is no part of what is owed. */
function codedKey({ code, params }: Partial<Coded>): string {
  return `coded ${code} ${toSealedJson({ ...params, reason: null })}`;
}
