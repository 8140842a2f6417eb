// Requests that a gateway sent on without the key. A newer CLI may need one, or an agent may have gone looking.

import type { Warning } from "../../../contract/notices.js";
import { dayMs } from "../../../contract/units.js";
import { formatUtc } from "../../../text/format.js";
import { unlistedWords } from "../../../text/runs.js";
import type { HomeReader } from "../../store/home-reader.js";

export function recordUnlisted(
  { store, clock }: Pick<HomeReader, "store" | "clock">,
  agent: string,
  requests: string[] = [],
): void {
  if (requests.length === 0) return;
  store.facts.set("unlistedRequests", {
    ...store.facts.get("unlistedRequests"),
    [agent]: { requests, atMs: clock.nowMs() },
  });
}

/** Each stands for a day after the last such request. */
export function unlistedWarnings({ store, setup, clock }: HomeReader): Warning[] {
  const latest = new Map(Object.entries(store.facts.get("unlistedRequests") ?? {}));
  return setup.config.contestants.flatMap(({ key, name }) => {
    const { requests = [], atMs = -Infinity } = latest.get(key) ?? {};
    if (clock.nowMs() - atMs > dayMs) return [];
    const title = `${name} called its vendor on a path that gets no key`;
    return {
      key: `unlisted:${key}`,
      severity: "warning",
      title,
      detail: `At ${formatUtc(atMs)}: ${unlistedWords(requests)}`,
    };
  });
}
