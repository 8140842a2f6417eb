// A run's use of the benchmark's own site, or of an address in `[sandbox].watch`. It is evidence, and changes no score.

import type { Warning } from "../../../contract/notices.js";
import type { Run } from "../../../contract/records.js";
import { dayMs } from "../../../contract/units.js";
import { addressOf } from "../../../record/transcripts/address.js";
import { toolCallOf } from "../../../record/transcripts/sources.js";
import { carriedBudget, type Watcher, watcherOf } from "../../../record/transcripts/watched.js";
import { formatUtc } from "../../../text/format.js";
import type { Config } from "../../config/config.js";
import { watchedAddressesOf } from "../../config/watch-list.js";
import type { HomeReader } from "../../store/home-reader.js";

/** Long enough to outlast a holiday. `sources` keeps the evidence for good. */
const warnForMs = 30 * dayMs;

/** A run can make hundreds of calls in one turn of the event loop, so a watch list is read once. */
const watchers = new WeakMap<Config, Watcher>();
/** For the same reason, the store is not asked again about an address that a run has used. */
const recorded = new WeakMap<object, Set<string>>();

/** Records each watched address that a tool call uses, once for a run. */
export function recordWatchedUses(
  { store, setup, clock }: HomeReader,
  run: Pick<Run, "runId" | "agent">,
  toolLine: string,
): void {
  const watched = watchedAddressesOf(setup.config);
  if (watched.length === 0) return;
  const { runId, agent } = run;
  const watcher = watchers.get(setup.config) ?? watcherOf(watched);
  watchers.set(setup.config, watcher);
  const budget = carriedBudget();
  const known = recorded.get(run) ?? new Set();
  const entries = toolCallOf(toolLine)?.addresses.flatMap((address) => watcher(address, budget) ?? []);
  const used = new Set(entries?.filter((entry) => !known.has(entry)));
  if (used.size === 0) return;
  recorded.set(run, new Set([...known, ...used]));
  const others = (store.facts.get("watchedUses") ?? []).filter((use) => use.agent !== agent || !used.has(use.address));
  const uses = [...used].map((address) => ({ agent, address, runId, atMs: clock.nowMs() }));
  // Waiting for the disk could delay a deadline.
  store.withoutFlush(() => store.facts.set("watchedUses", [...others, ...uses]));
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
      about: { kind: "sources", agent, runId },
    };
  });
}
