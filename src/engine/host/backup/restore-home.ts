import type { CaughtUp } from "../../publish/restore/catch-up.js";
import { catchUp } from "../../publish/restore/catch-up.js";
import { verifiedSite } from "../../publish/restore/published-site.js";
import { staleConfigChanges } from "../../publish/restore/stale-config.js";
import { withExport } from "../../verify/source/with-source.js";
import type { Progress } from "../offline.js";
import type { HomeOptions } from "../start/engine.js";
import { unpackHome } from "./unpack-home.js";

export interface Restored {
  /** Null without a site to catch up with. */
  caughtUp: CaughtUp | null;
  /** What the backup's configuration would undo of the record that it caught up with. */
  staleConfig: string[];
}

export async function restoreHome(
  { home, env }: HomeOptions,
  archive: string,
  site: string | undefined,
  onProgress: Progress,
): Promise<Restored> {
  let caughtUp: CaughtUp | null = null;
  if (site === undefined) await unpackHome(archive, home);
  else {
    await withExport(site, { env, onProgress, needsTranscripts: true }, ({ folder }) =>
      unpackHome(archive, home, (store) => {
        caughtUp = catchUp(store, verifiedSite(site, folder, Date.now()));
      }),
    );
  }
  return { caughtUp, staleConfig: caughtUp ? staleConfigChanges(home, env) : [] };
}
