import type { SweepVoidPreview, VoidPreview } from "../../contract/answers.js";
import type { SweepPart } from "../../contract/records.js";
import type { ForecastChange, StandingChange } from "../../contract/standings.js";
import { roundVoidWords, sweepVoidEffectWords, sweepVoidWords, voidLimitWords } from "../../text/actions.js";
import { cleanLine } from "../../text/clean.js";
import { formatSigned } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { noTroubleWords, runTroubleWords } from "../../text/run-endings.js";
import { claimChangeSentences, forecastChangeWords, noChangeWords, rankChangeWords } from "../../text/standings.js";
import { facts, paragraphs } from "./layout.js";
import { type Column, table } from "./table.js";

interface VoidMode {
  reverse: boolean;
  dryRun: boolean;
}

export function describeRoundVoid(preview: VoidPreview, mode: VoidMode): string {
  const { round, changes } = preview;
  const columns: Column<StandingChange>[] = [
    { head: heads.agent, cell: ({ name }) => name },
    {
      head: heads.profit,
      cell: ({ profitBefore, profitAfter }) => `${formatSigned(profitBefore)} → ${formatSigned(profitAfter)}`,
    },
    { head: "Rank", cell: rankChangeWords },
  ];
  const outcome = roundVoidWords(round.id, mode.reverse);
  return paragraphs(
    describeOutcome(outcome, preview, mode),
    mode.dryRun &&
      !mode.reverse &&
      (facts(round.entries.map((entry) => [entry.name, runTroubleWords(entry)])) || noTroubleWords),
    changes.length > 0 && table(changes, columns),
    !mode.reverse && voidLimitWords,
  );
}

export function describeSweepVoid(part: SweepPart, preview: SweepVoidPreview, mode: VoidMode): string {
  const columns: Column<ForecastChange>[] = [
    { head: heads.agent, cell: ({ name }) => name },
    { head: heads.rankScore, cell: (change) => forecastChangeWords(change).rankScore },
    { head: heads.answered, cell: (change) => forecastChangeWords(change).answered },
    { head: "Rank", cell: (change) => forecastChangeWords(change).rank },
  ];
  const outcome = `${sweepVoidWords(part, preview.subject, mode.reverse)}. ${sweepVoidEffectWords(part, mode.reverse)}`;
  return paragraphs(
    describeOutcome(outcome, preview, mode),
    preview.changes.length > 0 ? table(preview.changes, columns) : noChangeWords,
    claimChangeSentences(preview.changes).map(cleanLine).join("\n"),
  );
}

function describeOutcome(
  outcome: string,
  { resultKnown, account }: VoidPreview | SweepVoidPreview,
  { dryRun }: VoidMode,
): string {
  const known = `A result was already known, and the public incident ${dryRun ? "would say" : "says"} so.`;
  const lines = [
    dryRun && "This is a dry run, which changes no void. Without --dry-run:",
    outcome,
    resultKnown ? known : account,
  ];
  return lines.filter(Boolean).join("\n");
}
