// The entries that a home adds to its changelog.

import type { ChangelogEntry } from "../../contract/records.js";
import type { ContestantJson } from "../facts/contestant.js";
import { changeTopics } from "../ledger/subjects.js";
import { type CorrectionParams, correctionWords } from "../legacy/corrections.js";
import { type Amendment, amendmentWords } from "../rules/amendments.js";
import { type CodedBy, worderOf } from "./code-table.js";

type Words = Pick<ChangelogEntry, "change" | "reason">;

/** Null is not entered. */
type ContestantChange = { agent: string; from: ContestantJson | null; to: ContestantJson | null };

export type CliVersionChange = { agent: string; name: string; cli: string; from: string; to: string };

export const changeCodes = {
  contestant_changed: (change: ContestantChange) => ({ change: contestantChangeWords(change), reason: null }),
  cli_version_changed: ({ name, cli, from, to }: CliVersionChange) => ({
    change: `${name}'s CLI: ${cli} ${from} → ${to}.`,
    reason: null,
  }),
  roster_reordered: ({ agents }: { agents: string[] }) => ({
    change: `The roster's order: ${agents.join(", ")}.`,
    reason: null,
  }),
  seasons_changed: ({ dates, reason }: { dates: string[]; reason?: string }) => ({
    change: `${changeTopics.seasons}: ${dates.join(", ") || "no date yet"}.`,
    reason: reason ?? null,
  }),
  rules_amended: (params: Amendment & { reason: string }) => ({
    change: amendmentWords(params),
    reason: params.reason,
  }),
  rules_corrected: (params: CorrectionParams) => ({
    change: correctionWords(params),
    reason: `Corrected in Pitboss ${params.release}.`,
  }),
};

export type CodedChange = CodedBy<typeof changeCodes>;
export const wordedChange = worderOf<Words, typeof changeCodes>(changeCodes);

function contestantChangeWords({ agent, from, to }: ContestantChange): string {
  const describe = (entry: ContestantJson | null): string => {
    if (!entry) return "not entered";
    const isRenamedModel = from?.model_id === to?.model_id && from?.model !== to?.model;
    const model = isRenamedModel ? `${entry.model_id} as "${entry.model}"` : entry.model_id;
    const color = from && to && from.color !== to.color && entry.color;
    return `${entry.name} (${[entry.cli, model, entry.reasoning, color].filter(Boolean).join(", ")})`;
  };
  return `${changeTopics.contestant(agent)}: ${describe(from)} → ${describe(to)}.`;
}
