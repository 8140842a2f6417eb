import { list, plain } from "../encoding/encoder.js";
import { isoTime, outcomesSchema, probability, text, textOrNull } from "../encoding/values.js";
import type { FactsOf } from "./table.js";
import { fact } from "./table.js";

/** The public facts of a market. Its places: a `round`, that round's ledger `line`, a `seal`, and a sweep's `results`. */
export const marketFacts = {
  id: fact({ round: "market_id", line: "market_id", seal: "id", results: "market_id" }, text),
  conditionId: fact("condition_id", text),
  event: fact("event", text),
  category: fact({ round: "category", line: "category", results: "category" }, text),
  question: fact({ round: "question", line: "question", seal: "question" }, text),
  outcomes: fact({ round: "outcomes", line: "outcomes", seal: "outcomes" }, plain(outcomesSchema)),
  prices: fact({ round: "prices_at_start", line: "prices", seal: "prices_at_sweep" }, list(probability)),
  closesAtMs: fact({ round: "end_date", line: "closes", seal: "closes" }, isoTime),
};

export const roundMarketFacts = {
  ...marketFacts,
  slug: fact({ round: "slug" }, text),
  link: fact({ round: "market_link" }, textOrNull),
};

export type PublicMarket = FactsOf<typeof marketFacts>;

export const marketStates = ["open", "waiting", "disputed", "overdue", "resolved", "void"] as const;
