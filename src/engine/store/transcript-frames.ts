import type { Run } from "../../contract/records.js";
import { sha256Of } from "../../record/encoding/sha256.js";
import type { TranscriptHashes } from "../../record/ledger/lines.js";
import type { TranscriptFrame } from "../../record/transcripts/transcript-text.js";
import { frameOf, transcriptText } from "../../record/transcripts/transcript-text.js";
import type { Facts } from "./facts.js";
import type { Runs } from "./runs.js";
import { newSalt } from "./salt.js";
import type { Sql } from "./sql.js";

/** The first and last line of each transcript, which with its prompt and output fix the bytes that the site publishes. */
export class TranscriptFrames {
  constructor(
    private readonly sql: Sql,
    private readonly runs: Runs,
    private readonly facts: Facts,
  ) {}

  /** Closes the transcripts of a play that has ended, and gives their hashes for its line in the ledger. */
  close(play: "round" | "sweep", runs: Run[]): TranscriptHashes {
    return runs.map((run) => {
      // Only the file has this salt, so nobody can guess a void round's pick or a withdrawn secret from the hash.
      const frame = frameOf(run, play, newSalt(this.facts, `run ${run.runId}`));
      this.sql.run("INSERT INTO transcript_frames VALUES (?, ?, ?)", run.runId, frame.firstLine, frame.lastLine);
      return { agent: run.agent, sha256: sha256Of(transcriptText(frame, this.runs.transcript(run.runId))) };
    });
  }

  of(runId: number): TranscriptFrame | null {
    const query = "SELECT first_line AS firstLine, last_line AS lastLine FROM transcript_frames WHERE run_id = ?";
    return this.sql.all<TranscriptFrame>(query, runId)[0] ?? null;
  }
}
