// A vendor's CLI is half of the contestant, so the public is told when another version of it plays.

import { type Contestant, isVendorCli } from "../../../contract/contestant.js";
import type { ChangelogEntry, Run } from "../../../contract/records.js";
import { dateOf } from "../../../contract/units.js";
import type { CliVersionChange } from "../../../record/codes/change-codes.js";
import type { EngineContext } from "../../store/commit.js";

/** The version is the CLI's own word, so nothing but a version's shape may reach the changelog. */
const versionShape = /^\d{1,9}\.\d{1,9}\.\d{1,9}[\w.-]{0,40}$/;

export function isCliVersionChange(entry: ChangelogEntry): entry is ChangelogEntry & { params: CliVersionChange } {
  return entry.code === "cli_version_changed";
}

/**
 * Call it in the commit that ends a run. A contestant gets one entry a day at most, so that neither two installs that
 * alternate nor an agent that forges its CLI's output can fill the changelog.
 */
export function noteCliVersion(context: EngineContext, { runId, agent }: Run, { key, name, cli }: Contestant): void {
  const { store, clock } = context;
  if (agent !== key || !isVendorCli(cli)) return;
  const to = store.runs.playedCliVersion(runId);
  if (to === null || !versionShape.test(to)) return;
  const last = store.history
    .changes()
    .filter(isCliVersionChange)
    .findLast(({ params }) => params.agent === agent && params.cli === cli);
  const from = last?.params.to ?? store.runs.otherCliVersion(runId);
  if (last?.date === dateOf(clock.nowMs()) || from === null || from === to || !versionShape.test(from)) return;
  const params = { agent, name, cli, from, to };
  const { change } = store.history.logChange({ code: "cli_version_changed", params }, clock.nowMs());
  const warning = {
    key: `cli:${agent}:${to}`,
    severity: "info",
    title: `${name}'s CLI has changed`,
    detail: `${change} The public changelog has it, and \`pitboss cost --by version\` compares the two.`,
  } as const;
  store.outbox.add("alert", { warning }, clock.nowMs());
  context.afterCommit(() => context.log.info({}, change));
}
