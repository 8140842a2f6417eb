import type { ExportSummary } from "../../../contract/answers.js";
import type { Publisher } from "../../../contract/records.js";
import { ledgerDir, sealedDir } from "../../../record/export-paths.js";
import { seasonAt } from "../../../record/rules/seasons.js";
import { summaryOf } from "../../../record/stats/summary.js";
import type { Folder } from "../../base/folder.js";
import { publicRecordOf } from "../disclose.js";
import type { Snapshot } from "../snapshot.js";
import { stageData } from "./data-files.js";
import { warmUpCards } from "./draw-card.js";
import { keyOf, readCache, remembering, saveCache } from "./export-cache.js";
import { lookForTouched, packed, untouchedOf } from "./folder/known-files.js";
import { Update } from "./folder/update.js";
import { withFolder } from "./folder/with-folder.js";
import { hasPages, stageOwnPages } from "./pages.js";
import { refuseFork, refuseNewerFormat } from "./refuse-fork.js";

export interface ExportRequest {
  dir: string;
  publisher: Publisher;
  pages: boolean;
  /** Null makes and compares every file. */
  cacheDir: string | null;
}

/**
 * Brings the site's files in `dir` up to date. A refusal of the data changes nothing there. The record is read only once
 * the folder is locked, since one that was read while another export wrote there could be older than the folder's.
 */
export function exportSite(readSnapshot: () => Snapshot, request: ExportRequest): ExportSummary {
  const { dir, publisher, pages, cacheDir } = request;
  return withFolder(dir, (folder, stagingDir) => {
    const snapshot = readSnapshot();
    const cache = cacheDir === null ? null : readCache(cacheDir, dir);
    const touched = cache ? lookForTouched(dir, cache.files) : (): string[] => [];
    if (
      cache?.key === exportKeyOf(snapshot, request, folder) &&
      !cache.summary.cardsFailure &&
      touched().length === 0
    ) {
      const { written, unchanged, blocked } = cache.summary;
      return { dir, written: 0, unchanged: written + unchanged, removed: 0, blocked };
    }
    const { sweepsRevision, duels, roster, everyContestant, ruleBook, rehearsal } = snapshot;
    const sweepsKey = keyOf([sweepsRevision, duels, roster, everyContestant, ruleBook, rehearsal]);
    const results = cache?.fromSweeps.key === sweepsKey ? cache.fromSweeps.results : new Map<string, unknown>();
    const fromSweeps = remembering(results);
    const record = publicRecordOf(snapshot, publisher, fromSweeps);
    const ledger = snapshot.ledger();
    refuseNewerFormat(folder);
    // The tables come first, since the other thread is still looking at the files.
    const tables = summaryOf(record, fromSweeps);
    const update = new Update(folder, stagingDir, cache ? untouchedOf(cache.files, touched) : new Map());
    refuseFork(update, record, tables.seals, ledger);
    const withPages = pages || hasPages(folder);
    if (withPages) warmUpCards();
    stageData(update, { snapshot, ledger, summary: tables, fromSweeps });
    update.commit();
    if (withPages) {
      stageOwnPages(update, record, fromSweeps);
      update.commit();
    }
    const [files, summary] = [packed(update.files), update.summary];
    const key = exportKeyOf(snapshot, request, folder);
    if (cacheDir !== null) saveCache(cacheDir, dir, { key, files, summary, fromSweeps: { key: sweepsKey, results } });
    return summary;
  });
}

/** The folder's own lists are in it, because a seal or a ledger file that someone adds there is a fork. */
function exportKeyOf(snapshot: Snapshot, request: ExportRequest, folder: Folder): string {
  const { revision, rehearsal, ruleBook, roster, correctedOn, takenAtMs } = snapshot;
  const season = seasonAt(ruleBook.seasons, takenAtMs);
  const listed = [sealedDir, ledgerDir].map((dir) => folder.namesIn(dir));
  return keyOf([revision, rehearsal, ruleBook, roster, correctedOn, season, request, listed, hasPages(folder)]);
}
