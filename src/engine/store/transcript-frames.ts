import type { Run } from "../../contract/records.js";
import { sha256Of } from "../../record/encoding/sha256.js";
import type { TranscriptHashes } from "../../record/ledger/lines.js";
import type { TranscriptFrame } from "../../record/transcripts/transcript-text.js";
import { frameOf, transcriptText } from "../../record/transcripts/transcript-text.js";
import type { Facts } from "./facts.js";
import type { Runs } from "./runs.js";
import { newSalt } from "./salt.js";
import type { Sql } from "./sql.js";

type Play = "round" | "sweep";

interface HashedTranscript {
  frame: TranscriptFrame;
  sha256: string;
  chars: number;
  /** The newest part of the output that the hash covers. */
  lastPartId: number | null;
}

/** The first and last line of each transcript, which with its prompt and output fix the bytes that the site publishes. */
export class TranscriptFrames {
  readonly #hashedAhead = new Map<number, HashedTranscript>();

  constructor(
    private readonly sql: Sql,
    private readonly runs: Runs,
    private readonly facts: Facts,
  ) {}

  /** Does one run's share of `close` beforehand, so that a caller can spread the work. Gives the transcript's length. */
  hashAhead(play: Play, run: Run): number {
    const hashed = this.#hash(play, run);
    this.#hashedAhead.set(run.runId, hashed);
    return hashed.chars;
  }

  /** Closes the transcripts of a play that has ended, and gives their hashes for its line in the ledger. */
  close(play: Play, runs: Run[]): TranscriptHashes {
    return runs.map((run) => {
      const ahead = this.#hashedAhead.get(run.runId);
      this.#hashedAhead.delete(run.runId);
      const { frame, sha256 } = ahead?.lastPartId === this.#lastPartId(run.runId) ? ahead : this.#hash(play, run);
      this.sql.run("INSERT INTO transcript_frames VALUES (?, ?, ?)", run.runId, frame.firstLine, frame.lastLine);
      return { agent: run.agent, sha256 };
    });
  }

  #hash(play: Play, run: Run): HashedTranscript {
    // Only the file has this salt, so nobody can guess a void round's pick or a withdrawn secret from the hash.
    const frame = frameOf(run, play, newSalt(this.facts, `run ${run.runId}`));
    const text = transcriptText(frame, this.runs.transcript(run.runId));
    return { frame, sha256: sha256Of(text), chars: text.length, lastPartId: this.#lastPartId(run.runId) };
  }

  #lastPartId(runId: number): number | null {
    return this.sql.value("SELECT max(id) FROM output_parts WHERE run_id = ?", runId);
  }

  of(runId: number): TranscriptFrame | null {
    const query = "SELECT first_line AS firstLine, last_line AS lastLine FROM transcript_frames WHERE run_id = ?";
    return this.sql.all<TranscriptFrame>(query, runId)[0] ?? null;
  }
}
