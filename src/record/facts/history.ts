// The public facts of what is not play. Their places: the `file` that lists them, and their `line` in the ledger.

import { changeSources } from "../../contract/records.js";
import { nullable, since } from "../encoding/encoder.js";
import { count, date, oneOf, text, textOrNull, time } from "../encoding/values.js";
import { codedFacts } from "./coded.js";
import { voidCause } from "./round.js";
import type { FactsOf } from "./table.js";
import { fact } from "./table.js";

export const incidentFacts = {
  title: fact("title", text),
  what: fact("what", text),
  fix: fact("fix", text),
  id: fact("id", count),
  cause: fact("cause", voidCause),
  roundId: fact("round_id", nullable(count)),
  openedAtMs: fact({ file: "opened_at", line: "at" }, time),
  closedAtMs: fact({ file: "closed_at" }, nullable(time)),
  ...codedFacts,
};

export const auditFacts = {
  id: fact("id", count),
  atMs: fact("at", time),
  actor: fact("actor", oneOf(["operator", "engine"])),
  action: fact("action", text),
  subject: fact("subject", text),
  reason: fact("reason", textOrNull),
};

export const changeFacts = {
  date: fact("date", date),
  change: fact("change", text),
  reason: fact("reason", textOrNull),
  source: fact({ file: "source" }, since(2, oneOf(changeSources), "home")),
  ...codedFacts,
};

export const duelFacts = {
  id: fact("duel_id", count),
  agent: fact("agent", text),
  name: fact({ file: "name" }, text),
  oldModel: fact("old_model", text),
  newModel: fact("new_model", text),
  date: fact({ file: "date" }, nullable(date)),
};

export type PublicIncident = FactsOf<typeof incidentFacts>;
