// The public facts of a run. Its places: an `entry` of rounds.json, and a run in a `seal` or in a sweep's `results`.

import { causes } from "../../contract/failure.js";
import type { Answer, Score } from "../../contract/records.js";
import { nullable, since } from "../encoding/encoder.js";
import { flag, oneOf, text, textOrNull, time } from "../encoding/values.js";
import type { PublicBet } from "./bet.js";
import { codedFacts } from "./coded.js";
import type { FactsOf } from "./table.js";
import { fact, viewOf } from "./table.js";

/** All that a running or void round says of its runs. */
export const playerFacts = {
  agent: fact("agent", text),
  name: fact({ entry: "name", results: "name" }, text),
};

/** The ledger commits to each of these, and `restore` takes each back. */
export const runFacts = {
  requestedModel: fact({ entry: "model_requested", seal: "requested_model", results: "requested_model" }, text),
  reportedModel: fact({ entry: "model_reported", seal: "model", results: "model" }, textOrNull),
  modelSwitched: fact("model_switched", flag),
  cliVersion: fact({ entry: "cli_version", results: "cli_version" }, textOrNull),
};

export const entryFacts = {
  ...runFacts,
  exitReason: fact("exit_reason", nullable(oneOf(["bet", "timeout", "crash", "infra"]))),
};

/** The operator's void of a sweep or of one of its markets, or excuse of one run. */
export const sweepVoid = nullable(viewOf({ reason: fact("reason", text), atMs: fact("at", time), ...codedFacts }));

export const sweepRunFacts = {
  ...playerFacts,
  ...runFacts,
  status: fact("status", oneOf(["running", "ok", "failed", "infra"])),
  /** Of a failure only the cause is public, since its detail may name local paths. */
  cause: fact({ results: "cause" }, nullable(oneOf(causes))),
  timedOut: fact({ results: "timed_out" }, flag),
  selfReported: fact("self_reported", since(2, flag, false)),
  excused: fact({ results: "excused" }, since(2, sweepVoid, null)),
};

export type Player = FactsOf<typeof playerFacts>;

export interface PublicEntry extends Player, FactsOf<typeof entryFacts> {
  bet: PublicBet | null;
  /** Worked out from the bet and the result. */
  score: Score | null;
}

export interface PublicSweepRun extends FactsOf<typeof sweepRunFacts> {
  /** One for each of the sweep's markets, in order. Empty after `infra`. */
  answers: Answer[];
}
