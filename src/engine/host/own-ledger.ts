import { existsSync } from "node:fs";
import { Refusal } from "../../contract/failure.js";
import { Folder } from "../base/folder.js";
import { publishedHeadOf } from "../publish/export/refuse-fork.js";
import { formatOf, lastFormatWithoutLedger } from "../store/connect.js";
import { withPeekAtStore } from "../store/peek.js";
import type { Home } from "./basics.js";

/** The quick part of an export's own check for a fork. A store of format 1 has no ledger to compare. */
export function requireOwnLedger(dir: string, home: Home): void {
  const head = publishedHeadOf(new Folder(dir));
  if (!head || (existsSync(home.storeFile) && formatOf(home.storeFile) === lastFormatWithoutLedger)) return;
  if (withPeekAtStore(home, (store) => store.ledger.sha256At(head.seq)) === head.sha256) return;
  throw new Refusal(`${dir} holds a record that this home's does not extend, so every export there would be refused.`);
}
