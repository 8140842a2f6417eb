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

/** Records each watched address that a tool call uses, once for a run. */
export function recordWatchedUses(
  { store, setup, clock }: HomeReader,
  { runId, agent }: Pick<Run, "runId" | "agent">,
  toolLine: string,
): void {
  const watched = watchedAddressesOf(setup.config);
  if (watched.length === 0) return;
  for (const address of new Set(toolCallOf(toolLine)?.addresses.map(watcherOf(watched)))) {
    if (address === null) continue;
    const uses = store.facts.get("watchedUses") ?? [];
    const last = uses.find((use) => use.agent === agent && use.address === address);
    if (last?.runId === runId) continue;
    const kept = [...uses.filter((use) => use !== last), { agent, address, runId, atMs: clock.nowMs() }];
    // Waiting for the disk could delay a deadline.
    store.withoutFlush(() => store.facts.set("watchedUses", kept));
  }
}

/**
 * One for each contestant and address, so that a daily use of one hides no other. Its key changes with each run that
 * does it, and it goes if the address is no longer watched.
 */
export function watchedUseWarnings({ store, setup, clock }: HomeReader): Warning[] {
  const watcher = watcherOf(watchedAddressesOf(setup.config));
  return (store.facts.get("watchedUses") ?? []).flatMap(({ agent, address, runId, atMs }) => {
    const used = addressOf(address);
    if (clock.nowMs() - atMs > warnForMs || !used || !watcher(used)) return [];
    const name = setup.config.contestants.find(({ key }) => key === agent)?.name ?? agent;
    const place = [used.host, ...used.segments].join("/");
    return {
      key: `watched:${agent}:${runId}:${place}`,
      severity: "warning",
      title: `${name} used a watched address, ${place}`,
      detail: `In run ${runId}, at ${formatUtc(atMs)}. No score changes. See \`pitboss sources --run ${runId}\`.`,
      about: { kind: "sources", agent },
    };
  });
}
