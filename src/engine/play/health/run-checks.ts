import type { AgentCheck, Check } from "../../../contract/agent.js";
import type { CommandUse } from "../../../contract/money.js";
import { priced } from "../../../contract/pricing.js";
import type { Config } from "../../config/config.js";
import type { Setup } from "../service-context.js";

/** The sandbox, the venue, then each wanted contestant. Without a sandbox no contestant can be tried. */
export async function runChecks(
  { config, venue, runner }: Pick<Setup, "config" | "venue" | "runner">,
  allowanceMs: number,
  signal: AbortSignal,
  isWanted: (key: string) => boolean = () => true,
): Promise<AgentCheck[]> {
  const shared: [Check, Check] = await Promise.all([runner.check(signal), venue.check(signal)]);
  const contestants = shared[0].ok ? config.contestants.filter(({ key }) => isWanted(key)) : [];
  const own = await Promise.all(contestants.map((contestant) => runner.agent(contestant).check(allowanceMs, signal)));
  return [...shared.map((check) => ({ check, usage: null })), ...own];
}

/** What the checks' trial turns cost. */
export function spendingOfChecks(results: AgentCheck[], { contestants }: Config): CommandUse[] {
  return results.flatMap(({ check: { name: agent }, usage }) => {
    const price = contestants.find(({ key }) => key === agent)?.price ?? null;
    return usage ? { agent, kind: "self-check", usage: priced(usage, price) } : [];
  });
}
