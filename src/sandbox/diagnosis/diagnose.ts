import type { Check } from "../../contract/agent.js";
import type { Contestant } from "../../contract/contestant.js";
import type { Sandbox } from "../sandbox.js";
import { missingPathCheck } from "./missing-paths.js";
import { unreachableServerCheck } from "./unreachable-servers.js";

/** The first thing that a contestant's command or variables name, which the host has and its sandbox lacks. */
export async function diagnose(
  contestant: Contestant,
  variables: Record<string, string>,
  sandbox: Sandbox,
  signal: AbortSignal,
): Promise<Check | null> {
  const missingPath = await missingPathCheck(contestant, variables, sandbox, signal);
  return missingPath ?? (sandbox.hasPrivateNetwork ? unreachableServerCheck(contestant, variables) : null);
}
