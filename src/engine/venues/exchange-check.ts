import { type Check, failedCheck } from "../../contract/agent.js";
import { failureOf } from "../../contract/failure.js";

/** How many markets a probe looks at. */
export const sampleSize = 5;

/** Runs an exchange's probe, and turns a request that failed into a failed check. */
export function checkExchange(probe: () => Promise<Check>): Promise<Check> {
  const remedy = "Check the addresses under [venue], the network and any proxy. An outage needs no action.";
  return probe().catch((error: unknown) => failedCheck("venue", failureOf(error, "venue"), remedy));
}
