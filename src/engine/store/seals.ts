import type { Seal } from "../../contract/records.js";
import { sweepPlayOf } from "../../record/facts/sweep.js";
import { eventOf } from "../../record/ledger/lines.js";
import type { Duels } from "./duels.js";
import type { Ledger } from "./ledger.js";
import type { Sql } from "./sql.js";
import type { Sweeps } from "./sweeps.js";
import type { TranscriptFrames } from "./transcript-frames.js";

export class Seals {
  constructor(
    private readonly sql: Sql,
    private readonly ledger: Ledger,
    private readonly sweeps: Sweeps,
    private readonly duels: Duels,
    private readonly frames: TranscriptFrames,
  ) {}

  /** The file and its hash are one row, so that a crash cannot leave one without the other. */
  add(seal: Omit<Seal, "publishedAtMs">, text: string): void {
    const { date, sha256, previousSha256, forecasts, sealedAtMs } = seal;
    this.ledger.record(() => {
      this.sql.run(
        "INSERT INTO seals VALUES (?, ?, ?, ?, ?, ?)",
        date,
        sha256,
        previousSha256,
        forecasts,
        sealedAtMs,
        text,
      );
      const sweep = this.sweeps.get(date);
      const transcripts = this.frames.close("sweep", sweep.runs);
      return eventOf("seal", { sweep: sweepPlayOf(sweep), seal, duels: this.duels.on(date), transcripts });
    });
  }

  last(): Pick<Seal, "date" | "sha256" | "sealedAtMs"> | undefined {
    return this.sql.all<Seal>(
      "SELECT date, sha256, sealed_at_ms AS sealedAtMs FROM seals ORDER BY date DESC LIMIT 1",
    )[0];
  }

  text(date: string): string | null {
    return this.sql.value("SELECT text FROM seals WHERE date = ?", date);
  }

  lastPublishedAtMs(): number | null {
    return this.sql.value("SELECT published_at_ms FROM publications ORDER BY date DESC LIMIT 1");
  }

  /** Records the first publication of each seal up to that date. */
  markPublished(throughDate: string, atMs: number): void {
    this.sql.run(
      `INSERT INTO publications SELECT date, max(?, sealed_at_ms) FROM seals
       WHERE date <= ? AND date > coalesce((SELECT max(date) FROM publications), '')`,
      atMs,
      throughDate,
    );
  }
}
