import type { Rules } from "../../../contract/rules.js";
import { toMs } from "../../../contract/units.js";
import type { LineOf } from "../../../record/ledger/lines.js";
import type { CapState } from "../../../record/rules/caps.js";
import type { LedgerState } from "./ledger-state.js";

/** Ten years at the standard rules need under a hundredth of it. */
const mostSteps = 200_000_000;

/** The rounds in order of time, which after a change of clock is not the ledger's. */
export class RecentRounds {
  readonly #starts: LineOf<"round-started">[] = [];
  #steps = 0;

  constructor(private readonly state: LedgerState) {}

  add(line: LineOf<"round-started">): void {
    this.#starts.splice(this.#firstAfter(line.at), 0, line);
  }

  /** What the engine judged the caps on, at that time. */
  capState(nowMs: number, spanMs: number, rules: Rules): CapState {
    const { ends, voids } = this.state;
    const recent = this.#starts
      .slice(this.#firstAfter((nowMs - spanMs) / 1000))
      .map(({ round_id, kind, category, event, at }) => {
        return {
          kind,
          category,
          event,
          startedAtMs: toMs(at),
          running: !ends.has(round_id),
          void: voids.has(round_id),
        };
      });
    return { nowMs, rules, recent };
  }

  #firstAfter(atSeconds: number): number {
    const index = this.#starts.findLastIndex((line) => line.at <= atSeconds) + 1;
    this.#steps += this.#starts.length - index;
    if (this.#steps > mostSteps)
      throw new Error(`the ledger's rounds pass the limit of ${mostSteps} comparisons for the caps`);
    return index;
  }
}
