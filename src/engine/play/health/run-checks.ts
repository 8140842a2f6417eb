import type { AgentCheck, Check } from "../../../contract/agent.js";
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
