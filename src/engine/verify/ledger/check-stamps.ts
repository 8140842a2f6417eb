import type { X509Certificate } from "node:crypto";
import { isoOf, toSeconds } from "../../../contract/units.js";
import type { LedgerIndexJson } from "../../../record/documents/ledger-index.js";
import { paths, stampPath } from "../../../record/export-paths.js";
import type { Folder } from "../../base/folder.js";
import { maxReplyBytes } from "../../config/authorities.js";
import type { Findings } from "../findings.js";
import { BadReply } from "../timestamps/read-reply.js";
import { type Attestation, ReplyChecker } from "../timestamps/reply-checker.js";
import type { Ledger } from "./read-ledger.js";

/** Ten years with two authorities have under a quarter of it. */
export const mostStamps = 200_000;

/** A stamp under a known root. The ledger up to `seq` existed by `latestMs`. */
export interface Proof {
  seq: number;
  latestMs: number;
  root: string;
}

/** The stamps that were found sound. */
export class CheckedStamps {
  /** In order of `seq`, and each earlier in time than the next: a stamp that a later one beats adds nothing. */
  readonly #best: Proof[] = [];

  constructor(
    readonly proofs: Proof[],
    /** The authority of each stamp whose root is not known. */
    readonly unrooted: string[],
  ) {
    for (const proof of proofs.toSorted((left, right) => left.seq - right.seq || right.latestMs - left.latestMs)) {
      while ((this.#best.at(-1)?.latestMs ?? -Infinity) > proof.latestMs) this.#best.pop();
      this.#best.push(proof);
    }
  }

  /** The earliest stamp of that line or of a later one. */
  covering(seq: number): Proof | undefined {
    let [low, high] = [0, this.#best.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#best[middle] as Proof).seq < seq) low = middle + 1;
      else high = middle;
    }
    return this.#best[low];
  }
}

export function checkStamps(
  folder: Folder,
  ledger: Ledger,
  roots: X509Certificate[],
  findings: Findings,
): CheckedStamps {
  const { stamps } = ledger.index;
  if (stamps.length > mostStamps) throw new Error(`${paths.ledger} lists more than the limit of ${mostStamps} stamps`);
  const checker = new ReplyChecker(roots);
  const [proofs, unrooted]: [Proof[], string[]] = [[], []];
  const seen = new Set<string>();
  for (const stamp of stamps) {
    const attested = findings.attempt(() => {
      if (stamp.file !== stampPath(stamp) || seen.has(stamp.file))
        throw new Error(`${paths.ledger}: ${stamp.file} is misnamed or repeated`);
      seen.add(stamp.file);
      return attestationOf(folder, ledger, checker, stamp);
    });
    if (attested?.root === null) unrooted.push(stamp.authority);
    else if (attested) proofs.push({ seq: stamp.seq, latestMs: attested.latestMs, root: attested.root });
  }
  return new CheckedStamps(proofs, unrooted);
}

/** Replies are read one at a time and not kept, so they are outside the budget of the other files. */
function attestationOf(
  folder: Folder,
  { chain }: Ledger,
  checker: ReplyChecker,
  { seq, time, file }: LedgerIndexJson["stamps"][number],
): Attestation {
  const line = chain[seq - 1];
  if (!line) throw new Error(`${file} stamps line ${seq}, which the ledger lacks`);
  const size = folder.sizeOf(file);
  if (size === null) throw new Error(`${file} is missing`);
  if (size > maxReplyBytes) throw new Error(`${file} has ${size} bytes, over the limit of ${maxReplyBytes}`);
  try {
    const attested = checker.check(folder.read(file), line.text);
    if (toSeconds(attested.timeMs) !== time)
      throw new BadReply(`has the time ${isoOf(attested.timeMs)}, and ${paths.ledger} gives another`);
    return attested;
  } catch (error) {
    throw error instanceof BadReply
      ? new Error(`${file} is no stamp of ledger line ${seq}: it ${error.message}`)
      : error;
  }
}
