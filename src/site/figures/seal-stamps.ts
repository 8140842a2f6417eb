import { type LedgerIndexJson, ledgerLineSchema } from "../../record/schemas/ledger.js";
import { groupBy } from "../../record/stats/aggregate.js";
import { parseJson } from "../../text/json.js";
import type { ExportFiles } from "../site-file.js";

export interface SealProof {
  /** The seal's line in the ledger, and the file that has it. */
  seq: number;
  file: string;
  /** Each authority's first stamp of that line or a later one. */
  stamps: LedgerIndexJson["stamps"];
}

/** By the date of the seal. */
export function sealProofsOf(files: ExportFiles, ledger: LedgerIndexJson | null): Map<string, SealProof> {
  const inOrder = ledger?.stamps.toSorted((left, right) => left.seq - right.seq) ?? [];
  const queues = [...groupBy(inOrder, ({ authority }) => authority).values()].map((stamps) => stamps.reverse());
  const proofs = new Map<string, SealProof>();
  for (const file of ledger?.files ?? []) {
    // Only the seals are parsed, since they are one line in fifty.
    for (const text of files.text(file).split("\n")) {
      const line = text.includes('"type":"seal"') ? ledgerLineSchema.safeParse(parseJson(text)).data : undefined;
      if (line?.type !== "seal") continue;
      for (const queue of queues) while ((queue.at(-1)?.seq ?? Infinity) < line.seq) queue.pop();
      proofs.set(line.date, { seq: line.seq, file, stamps: queues.flatMap((queue) => queue.slice(-1)) });
    }
  }
  return proofs;
}
