import type { SourcesReport, WatchedUses } from "../contract/sources.js";
import { formatCount, formatGrouped, listWords } from "./format.js";

export const evidenceWords = "This is evidence, and changes no score.";

export const blindSpotWords =
  "It sees only what tool calls name: not an address inside a script or put together as a command runs, a redirect, " +
  "the pages behind a search's results, or calls that a CLI does not report. A named address may not have been reached.";

/** More unused addresses than this are counted, and not named. */
const maxUnusedNamed = 3;

/** Who used each watched address, the own site first, in the runs that the report covers. `host` is the one that was asked for. */
export function flaggedWords(
  { watchedUses, agents }: Pick<SourcesReport, "watchedUses" | "agents">,
  host?: string,
): string {
  if (watchedUses.length === 0) {
    return "Nothing is watched, so nothing is flagged. Set [publish].site, or list addresses in [sandbox].watch: old runs are then covered too.";
  }
  const runs = runCountWords(agents);
  const isUsed = (uses: WatchedUses): boolean => uses.agents.length > 0;
  if (host !== undefined) {
    return watchedUses.filter(isUsed).map(usedWords).join(" ") || `No use of a watched address at ${host} in ${runs}.`;
  }
  const others = watchedUses.filter(({ isOwnSite }) => !isOwnSite);
  const unused = others.filter((uses) => !isUsed(uses)).map(({ address }) => address);
  const unusedNames =
    unused.length > maxUnusedNamed ? `${unused.length} of the watched addresses` : unused.join(" or ");
  return [
    ...watchedUses
      .filter(({ isOwnSite }) => isOwnSite)
      .map((site) =>
        isUsed(site) ? usedWords(site) : `No use of the benchmark's own site, ${site.address}, in ${runs}.`,
      ),
    ...others.filter(isUsed).map(usedWords),
    ...(unused.length > 0 ? [`No use of ${unusedNames} in ${runs}.`] : []),
  ].join(" ");
}

function usedWords({ address, isOwnSite, agents }: WatchedUses): string {
  const counts = agents.map(({ agent, count }) => `${agent} (${formatCount(count, "time", formatGrouped)})`);
  const subject = isOwnSite ? `The benchmark's own site, ${address},` : `The watched address ${address}`;
  return `${subject} was used by ${listWords(counts)}.`;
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
