import type { LedgerIndexJson } from "../../record/documents/ledger-index.js";
import { ledgerLineSchema } from "../../record/ledger/line-schema.js";
import { groupBy } from "../../record/stats/aggregate.js";
import { parseJson } from "../../text/json.js";
import type { SiteSource } from "../site-data.js";

export interface SealProof {
  /** The seal's line in the ledger, and the file that has it. */
  seq: number;
  file: string;
  /** Each authority's first stamp of that line or a later one. */
  stamps: LedgerIndexJson["stamps"];
}

/** By the date of the seal. */
export function sealProofsOf({ ledger, textAt, fromSweeps }: SiteSource): Map<string, SealProof> {
  const inOrder = ledger?.stamps.toSorted((left, right) => left.seq - right.seq) ?? [];
  const queues = [...groupBy(inOrder, ({ authority }) => authority).values()].map((stamps) => stamps.reverse());
  // A seal's line never moves, and only a new seal adds one.
  const seals = fromSweeps("seal lines", () =>
    (ledger?.files ?? []).flatMap((file) => sealLinesIn(file, textAt(file))),
  );
  return new Map(
    seals.map(({ date, seq, file }) => {
      for (const queue of queues) while ((queue.at(-1)?.seq ?? Infinity) < seq) queue.pop();
      return [date, { seq, file, stamps: queues.flatMap((queue) => queue.slice(-1)) }];
    }),
  );
}

/** Only the seals are parsed, since they are one line in fifty. */
function sealLinesIn(file: string, lines: string): { date: string; seq: number; file: string }[] {
  return lines.split("\n").flatMap((text) => {
    const line = text.includes('"type":"seal"') ? ledgerLineSchema.safeParse(parseJson(text)).data : undefined;
    return line?.type === "seal" ? { date: line.date, seq: line.seq, file } : [];
  });
}
