import type { Run } from "../../../contract/records.js";
import { sha256Of } from "../../../record/encoding/sha256.js";
import { roundTranscriptPath, sweepTranscriptPath } from "../../../record/export-paths.js";
import { isDisclosed } from "../../../record/facts/round.js";
import type { FromSweeps, PublicRecord } from "../../../record/public-record.js";
import { removalsIn } from "../../../record/transcripts/removals.js";
import { frameOf, type TranscriptFrame, transcriptText } from "../../../record/transcripts/transcript-text.js";
import { transcriptPagePath } from "../../../site/paths.js";
import { pageSignature } from "../../../site/site-file.js";
import { NotPlainFile } from "../../base/folder.js";
import type { Snapshot } from "../snapshot.js";
import type { Update } from "./folder/update.js";
import { hasPages } from "./pages.js";

interface TranscriptFile {
  path: string;
  runId: number;
  endedAtMs: number | null;
  /** For a run of a release that stored no frame. */
  olderFrame: TranscriptFrame;
}

/** Writes the transcripts that are public, and removes every other, since an earlier export may have written it. */
export function stageTranscripts(
  update: Update,
  snapshot: Snapshot,
  record: PublicRecord,
  fromSweeps: FromSweeps,
): void {
  const removalOf = removalsIn(record);
  const files = [...fromSweeps("transcripts", () => sweepTranscriptsOf(snapshot)), ...roundTranscriptsOf(snapshot)];
  for (const { path, runId, endedAtMs, olderFrame } of files) {
    const content = (): string | null => {
      const frame = snapshot.transcriptFrame(runId) ?? olderFrame;
      if (update.folder.endsWith(path, frame.lastLine)) return null;
      return snapshot.recoveredTranscript(runId) ?? transcriptText(frame, snapshot.transcript(runId));
    };
    const removal = removalOf(path, endedAtMs);
    // Once a withdrawn text has gone, its page holds only a notice, which is kept with the other pages.
    if (removal === "withdrawn" && update.folder.sizeOf(path) === null && hasPages(update.folder)) update.remove(path);
    else if (removal) removeWithPage(update, path);
    // Transcripts need no flush: one that a power cut truncates lacks its last line, and is written again.
    else update.put({ path, key: olderFrame.lastLine, flush: false, content });
  }
  for (const { id, withheld } of record.rounds)
    for (const { agent } of withheld) removeWithPage(update, roundTranscriptPath(id, agent));
}

/** The page goes first and goes here, so that it never outlasts its text, even if no pages are made afterwards. */
function removeWithPage(update: Update, path: string): void {
  const pagePath = transcriptPagePath(path);
  try {
    if (update.folder.startsWith(pagePath, pageSignature)) update.remove(pagePath);
  } catch (error) {
    if (!(error instanceof NotPlainFile)) throw error;
  }
  update.remove(path);
}

function sweepTranscriptsOf(snapshot: Snapshot): TranscriptFile[] {
  return snapshot.sweeps.flatMap(({ date, runs, seal }) =>
    seal
      ? runs.map((run) => {
          const path = sweepTranscriptPath(date, run.agent);
          const olderFrame = olderFrameOf(snapshot, run, "sweep", `${path} ${seal.sha256}`);
          return { path, runId: run.runId, endedAtMs: seal.sealedAtMs, olderFrame };
        })
      : [],
  );
}

function roundTranscriptsOf(snapshot: Snapshot): TranscriptFile[] {
  return snapshot.rounds.filter(isDisclosed).flatMap(({ id, entries, market, startedAtMs, endedAtMs }) =>
    entries.map((entry) => {
      const path = roundTranscriptPath(id, entry.agent);
      const identity = `${path} ${market.conditionId} ${startedAtMs} ${entry.bet?.decidedMs}`;
      return { path, runId: entry.runId, endedAtMs, olderFrame: olderFrameOf(snapshot, entry, "round", identity) };
    }),
  );
}

function olderFrameOf(
  { everyContestant }: Snapshot,
  run: Run,
  play: "round" | "sweep",
  identity: string,
): TranscriptFrame {
  const { runId, agent, requestedModel } = run;
  // A run from before store format 2 has no CLI of its own, so its contestant's latest one stands in.
  const cli = run.cli ?? everyContestant.find(({ key }) => key === agent)?.cli ?? null;
  return frameOf({ runId, agent, requestedModel, cli }, play, sha256Of(identity).slice(0, 12));
}
