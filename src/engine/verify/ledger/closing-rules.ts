import { toMs } from "../../../contract/units.js";
import type { PublicSweep } from "../../../record/facts/sweep.js";
import { type LineOf, lineEncoders } from "../../../record/ledger/lines.js";
import { isTimelyClosing } from "../../../record/rules/closing-price.js";
import { addUpToACrowd } from "../../../record/rules/crowd-price.js";
import type { LedgerState } from "./ledger-state.js";

/** Judges the lines of closing prices, by the plays that came before them. */
export class ClosingReferee {
  readonly #sweeps: Map<string, PublicSweep>;
  /** `atMs` is the later of the market's seal and its round's start. */
  readonly #played = new Map<string, { atMs: number; outcomes: string[] }>();

  constructor(
    sweeps: PublicSweep[],
    private readonly state: LedgerState,
  ) {
    this.#sweeps = new Map(sweeps.map((sweep) => [sweep.date, sweep]));
  }

  addPlay(line: LineOf<"round-started" | "seal">): void {
    const markets =
      line.type === "seal"
        ? (this.#sweeps.get(line.date)?.markets.map(({ market }) => market) ?? [])
        : [{ conditionId: line.condition_id, outcomes: line.outcomes }];
    for (const { conditionId, outcomes } of markets) {
      const atMs = Math.max(toMs(line.at), this.#played.get(conditionId)?.atMs ?? 0);
      this.#played.set(conditionId, { atMs, outcomes });
    }
  }

  /** Each follows "the closing prices of market ID". */
  *faults(line: LineOf<"closing">): Generator<string> {
    const { closings, results, venue } = this.state;
    const closing = lineEncoders.closing.read(line);
    const { conditionId, pricesMicros } = closing;
    const played = this.#played.get(conditionId);
    if (!played) return yield "come before any seal or round of that market";
    if (closings.has(conditionId)) yield "are entered twice";
    if (results.has(conditionId)) yield "were entered after its result";
    if (closing.atMs < closing.closedAtMs) yield "were entered before its close";
    if (!isTimelyClosing(closing, played.atMs)) yield "were not seen after its play and in the hour before its close";
    // A replay's are its file's, which need not add up to 1.
    const isCrowd = venue === "replay" ? pricesMicros.some((price) => price > 0) : addUpToACrowd(pricesMicros);
    if (pricesMicros.length !== played.outcomes.length || !isCrowd)
      yield "are not one for each outcome, or do not add up to a crowd";
  }
}
