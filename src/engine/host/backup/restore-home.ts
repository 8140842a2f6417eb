import { existsSync, readdirSync, statSync } from "node:fs";
import { basename } from "node:path";
import { messageOf, Refusal } from "../../../contract/failure.js";
import type { Status } from "../../../contract/status.js";
import { loadSettings } from "../../config/load-settings.js";
import type { CaughtUp } from "../../publish/restore/catch-up.js";
import { catchUp } from "../../publish/restore/catch-up.js";
import { verifiedSite } from "../../publish/restore/published-site.js";
import { staleConfigChanges } from "../../publish/restore/stale-config.js";
import { withStoreAsItIs } from "../../store/backup.js";
import type { Store } from "../../store/store.js";
import { withExport } from "../../verify/source/with-source.js";
import type { Home } from "../basics.js";
import { ifReadable } from "../doctor/trying.js";
import { storeLossOf, withActions } from "../home-actions.js";
import type { Progress } from "../offline.js";
import { requireOwnLedger } from "../own-ledger.js";
import type { HomeOptions } from "../start/engine.js";
import { unpackHome } from "./unpack-home.js";
import { interruptibly, removeAbandonedWorkDirs, workDirPrefixes } from "./work-dir.js";

export interface Restored {
  /** Null without a site to catch up with. */
  caughtUp: CaughtUp | null;
  /** What the backup's configuration would undo of the record that it caught up with. */
  staleConfig: string[];
}

export interface RestoreRequest {
  archive: string;
  /** The site to catch up with, which also takes over. */
  site?: string;
  takesOver: boolean;
  onProgress: Progress;
}

export async function restoreHome({ home, env }: HomeOptions, request: RestoreRequest): Promise<Restored> {
  const { archive, site, takesOver, onProgress } = request;
  const adoption = { archiveId: archiveIdOf(archive), takesOver };
  requireEmpty(home);
  let caughtUp: CaughtUp | null = null;
  await interruptibly("nothing was restored", async (signal) => {
    if (site === undefined) return unpackHome(archive, home, adoption, signal);
    await withExport(site, { env, onProgress, bypassesCaches: true, signal }, ({ folder }) => {
      const fromSite = (store: Store): void => {
        caughtUp = catchUp(store, verifiedSite(site, folder, Date.now()));
      };
      return unpackHome(archive, home, { ...adoption, takesOver: true, catchUp: fromSite }, signal);
    });
  });
  return { caughtUp, staleConfig: caughtUp ? staleConfigChanges(home, env) : [] };
}

/** Whether the home was restored from that very file, and has not taken over. */
export function isCopyOf(home: Home, archive: string): boolean {
  return copiedArchiveIdOf(home) === archiveIdOf(archive);
}

/** Lets a home that was restored earlier publish, through its engine if one runs. */
export async function takeOverHome(options: HomeOptions): Promise<Status> {
  const { home } = options;
  if (!existsSync(home.storeFile)) throw new Refusal(`${home.dir} holds no restored home. Name the backup to restore.`);
  if (copiedArchiveIdOf(home) === undefined)
    throw new Refusal(`${home.dir} is not a restored copy, or has taken over already.`);
  const behind = siteAheadWords(options);
  if (behind) throw new Refusal(behind);
  return withActions(options, (operations) => operations.takeOver());
}

/** Null unless the home's site has lines that the home lacks. A configuration that cannot be read is reported elsewhere. */
export function siteAheadWords({ home, env }: HomeOptions): string | null {
  const dir = ifReadable(null, () => loadSettings(home, env).config.publish.dir);
  try {
    if (dir) requireOwnLedger(dir, home);
    return null;
  } catch (error) {
    return `${messageOf(error)} Restore the backup into a new folder, with --catch-up ${dir}.`;
  }
}

/** A store of an older format has no such mark, and is not migrated for the asking. */
function copiedArchiveIdOf(home: Home): string | undefined {
  if (!existsSync(home.storeFile) || storeLossOf(home)) return undefined;
  return withStoreAsItIs(home.storeFile, ({ facts }) => facts.get("restoredCopy")?.archiveId);
}

function archiveIdOf(archive: string): string {
  const stats = statSync(archive, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Refusal(`${archive} is not a file. Check the path.`);
  return `${stats.size} ${stats.mtimeMs}`;
}

/** A disk that is mounted as the home has `lost+found` from the start. */
function requireEmpty(home: Home): void {
  if (!existsSync(home.dir)) return;
  removeAbandonedWorkDirs(home.dir, workDirPrefixes.restore);
  const other = readdirSync(home.dir).find((name) => ![basename(home.secretsFile), "lost+found"].includes(name));
  if (other) throw new Refusal(`${home.dir} is not empty: it holds ${other}. Restore into a new folder with --home.`);
}
