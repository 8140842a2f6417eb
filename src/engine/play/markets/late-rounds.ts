import type { Round } from "../../../contract/records.js";
import type { Store } from "../../store/store.js";

/** Whether a round is void because its market had already resolved. One from store format 1 predates that rule. */
export function beganAfterResult(store: Store, { id, status, startedAtMs }: Round): boolean {
  return status.result !== null && status.result.resolvedAtMs < startedAtMs && store.ruleBooks.ofRound(id) !== null;
}
