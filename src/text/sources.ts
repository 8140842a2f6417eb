import type { SourcesReport } from "../contract/sources.js";
import { formatCount, formatGrouped, listWords } from "./format.js";

export const evidenceWords = "This is evidence, and changes no score.";

export const blindSpotWords =
  "It sees only what tool calls name: not an address inside a script or put together as a command runs, a redirect, " +
  "the pages behind a search's results, or calls that a CLI does not report. A named address may not have been reached.";

/** Whether anybody used a watched address, in the runs that the report covers. `host` is the one that was asked for. */
export function flaggedWords({ watched, agents }: Pick<SourcesReport, "watched" | "agents">, host?: string): string {
  if (watched.length === 0) {
    return "Nothing is watched, so nothing is flagged. Set [publish].site, or list addresses in [sandbox].watch: old runs are then covered too.";
  }
  const users = agents.filter(({ flagged }) => flagged > 0);
  const where = host === undefined ? "" : ` at ${host}`;
  if (users.length === 0) return `No use of a watched address${where} in ${runCountWords(agents)}.`;
  const counts = users.map(({ agent, flagged }) => `${agent} (${formatCount(flagged, "time", formatGrouped)})`);
  return `A watched address${where} was used by ${listWords(counts)}.`;
}

/** Empty if nothing is watched. */
export function watchedWords(watched: string[]): string {
  return watched.length === 0 ? "" : `Watched: ${watched.join(", ")}`;
}

/** For a report with no host and no search. `host` is the one that was asked for. */
export function noSourceWords(
  { agents, nearestHost }: Pick<SourcesReport, "agents" | "nearestHost">,
  host?: string,
): string {
  const offer = nearestHost === null ? "" : ` The nearest that was used is ${nearestHost}.`;
  return `No ${host === undefined ? "search or address" : `use of ${host}`} in ${runCountWords(agents)}.${offer}`;
}

function runCountWords(agents: SourcesReport["agents"]): string {
  const count = agents.reduce((sum, { runs }) => sum + runs, 0);
  return formatCount(count, "run", formatGrouped);
}
