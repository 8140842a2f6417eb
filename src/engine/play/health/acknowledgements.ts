// Warnings that the operator has set aside. One comes back if it grows more severe, or goes away and returns.

import { Refusal } from "../../../contract/failure.js";
import { severities, type Warning } from "../../../contract/notices.js";
import { notAmong } from "../../../text/nearest.js";
import { shown } from "../../../text/shown.js";
import type { EngineContext } from "../../store/commit.js";
import type { Store } from "../../store/store.js";

export function withAcknowledgements({ facts }: Store, warnings: Warning[]): Warning[] {
  const setAside = facts.get("acknowledgedWarnings") ?? [];
  return warnings.map((warning) =>
    setAside.some(
      ({ key, severity }) =>
        key === warning.key && severities.indexOf(warning.severity) <= severities.indexOf(severity),
    )
      ? { ...warning, acknowledged: true }
      : warning,
  );
}

/** `warnings` are those that stand. Nothing public records it. */
export function acknowledge(context: EngineContext, warnings: Warning[], key: string, reverse: boolean): Warning {
  const found = warnings.find((each) => each.key === key);
  if (!found) {
    const hint = /^#?\d+$/.test(key) ? " An incident cannot be acknowledged: it closes when its cause has gone." : "";
    const keys = warnings.map((each) => each.key);
    throw notAmong(`No warning has the key ${shown(key)}.${hint}`, key, keys);
  }
  if (found.review) {
    throw new Refusal(
      `A review is ended by a verdict. \`pitboss review ${found.review.runId} --stand\` lets that run stand.`,
    );
  }
  const { acknowledged, ...warning } = found;
  const changed: Warning = reverse ? warning : { ...warning, acknowledged: true };
  keepAcknowledged(context, [...warnings.filter((each) => each !== found), changed]);
  return changed;
}

/** Whether an acknowledgement is stored that none of these warnings has. */
export function hasLapsedAcknowledgement({ facts }: Store, warnings: Warning[]): boolean {
  return (facts.get("acknowledgedWarnings") ?? []).length > warnings.filter(({ acknowledged }) => acknowledged).length;
}

/** Stores the acknowledgements of these warnings, and forgets any other. */
export function keepAcknowledged({ store, commit }: EngineContext, warnings: Warning[]): void {
  const kept = warnings.flatMap(({ key, severity, acknowledged }) => (acknowledged ? { key, severity } : []));
  commit(() => store.facts.set("acknowledgedWarnings", kept));
}
