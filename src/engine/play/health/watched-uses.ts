// A run's use of the benchmark's own site, or of an address in `[sandbox].watch`. It is evidence, and changes no score.

import type { Warning } from "../../../contract/notices.js";
import type { Run } from "../../../contract/records.js";
import { dayMs } from "../../../contract/units.js";
import { addressOf } from "../../../record/transcripts/address.js";
import { toolCallOf } from "../../../record/transcripts/sources.js";
import { watcherOf } from "../../../record/transcripts/watched.js";
import { formatUtc } from "../../../text/format.js";
import { watchedAddressesOf } from "../../config/watch-list.js";
import type { HomeReader } from "../../store/home-reader.js";

/** Long enough to outlast a holiday. `sources` keeps the evidence for good. */
const warnForMs = 30 * dayMs;

/** Records a tool call that uses a watched address, and says whether it did. */
export function recordWatchedUse(
  { store, setup, clock }: HomeReader,
  { runId, agent }: Pick<Run, "runId" | "agent">,
  toolLine: string,
): boolean {
  const watched = watchedAddressesOf(setup.config);
  if (watched.length === 0) return false;
  const address = toolCallOf(toolLine)?.addresses.map(watcherOf(watched)).find(Boolean);
  if (!address) return false;
  const uses = { ...store.facts.get("watchedUses"), [agent]: { runId, address, atMs: clock.nowMs() } };
  // Waiting for the disk could delay a deadline.
  store.withoutFlush(() => store.facts.set("watchedUses", uses));
  return true;
}

/** One for each contestant, whose key changes with each run that does it. It goes if the address is no longer watched. */
export function watchedUseWarnings({ store, setup, clock }: HomeReader): Warning[] {
  const watcher = watcherOf(watchedAddressesOf(setup.config));
  return Object.entries(store.facts.get("watchedUses") ?? {}).flatMap(([agent, { runId, address, atMs }]) => {
    const used = addressOf(address);
    if (clock.nowMs() - atMs > warnForMs || !used || !watcher(used)) return [];
    const name = setup.config.contestants.find(({ key }) => key === agent)?.name ?? agent;
    return {
      key: `watched:${agent}:${runId}`,
      severity: "warning",
      title: `${name} used a watched address, ${address}`,
      detail: `In run ${runId}, at ${formatUtc(atMs)}. No score changes. See \`pitboss sources --run ${runId}\`.`,
    };
  });
}
