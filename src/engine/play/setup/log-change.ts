import type { CodedChange } from "../../../record/codes/change-codes.js";
import type { ServiceContext } from "../service-context.js";

/** Enters a change of the configuration in both the public changelog and the audit log. */
export function logChange(context: ServiceContext, action: string, coded: CodedChange): void {
  const { change } = context.store.history.logChange(coded, context.clock.nowMs());
  context.audit("operator", action, change);
}
