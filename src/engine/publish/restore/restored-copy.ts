import { existsSync } from "node:fs";
import { join } from "node:path";
import { paths } from "../../../record/export-paths.js";
import { copyRefusal } from "../../../text/restored-copy.js";
import { Folder } from "../../base/folder.js";
import type { EngineContext } from "../../store/commit.js";
import { isRestoredCopy } from "../../store/home-reader.js";
import { requestPublication } from "../../store/request-publication.js";
import type { Store } from "../../store/store.js";
import { publishedHeadOf } from "../export/refuse-fork.js";

/** A copy may write over only its own exports. Its lines in any other would lock the original home out of that folder. */
export function refuseOriginalsExport(store: Store, dir: string): void {
  const copy = store.facts.get("restoredCopy");
  if (!copy || !existsSync(join(dir, paths.methodology))) return;
  const head = publishedHeadOf(new Folder(dir));
  if (!head || head.seq < copy.seq || store.ledger.sha256At(head.seq) !== head.sha256) throw copyRefusal(dir);
}

/** Makes a restored copy the benchmark's only home. */
export function takeOver(context: EngineContext): void {
  if (!isRestoredCopy(context)) return;
  context.commit(() => {
    context.store.facts.set("restoredCopy", null);
    context.audit("operator", "take over", "home");
    requestPublication(context);
  });
}
