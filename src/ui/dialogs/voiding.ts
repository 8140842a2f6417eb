import type { VoidPreview } from "../../contract/operations.js";
import type { Round } from "../../contract/records.js";
import type { StandingChange } from "../../contract/standings.js";
import { unvoidedWords, voidedWords } from "../../text/actions.js";
import { formatSigned } from "../../text/format.js";
import { picksWords } from "../../text/rounds.js";
import { rankChangeWords } from "../../text/standings.js";
import { truncate, wrap } from "../layout/fit.js";
import { bold, bySign, dim, type Line, plain, warn } from "../layout/line.js";
import { type Column, tableLines } from "../layout/table.js";
import { type Context, toneOf } from "../pages/page.js";
import { evidence } from "../pages/record-spans.js";
import { roundSummary } from "../pages/round.js";
import { explainWhenLoaded, type Form } from "./dialog.js";

const publicReason = { label: "Reason" };

export function voidForm(roundId: number): Form {
  return {
    title: `Void round ${roundId}`,
    verb: "void it",
    fields: [publicReason],
    explain: (context) =>
      explainWhenLoaded(context.queries.read("previewVoid", { roundId }), context, (preview) =>
        consequences(preview, context),
      ),
    async submit(actions, [reason = ""]): Promise<string> {
      await actions.voidRound({ roundId, reason });
      return voidedWords(roundId);
    },
  };
}

export function unvoidForm(roundId: number): Form {
  return {
    title: `Reverse the void of round ${roundId}`,
    verb: "reverse it",
    fields: [publicReason],
    explain: (context) =>
      explainWhenLoaded(context.queries.read("round", { roundId }), context, (round) => [
        ...roundSummary(round, context),
        [],
        [plain("Its bets stand again. The reversal and your reason are public.")],
      ]),
    async submit(actions, [reason = ""]): Promise<string> {
      await actions.unvoidRound({ roundId, reason });
      return unvoidedWords(roundId);
    },
  };
}

function consequences({ round, resultKnown, changes }: VoidPreview, context: Context): Line[] {
  const warning = resultKnown
    ? [bold(warn("! The result is known. ")), warn("The public incident will say so.")]
    : [
        plain(
          `${round.state === "running" ? "Its agents stop at once, for good. " : ""}The void and your reason are public.`,
        ),
      ];
  return [
    ...roundSummary(round, context),
    [dim(`Picks: ${picksWords(round)}`)],
    ...wrap(warning, context.width),
    ...failures(round, context),
    [],
    ...(changes.length === 0
      ? [[dim("It is not in the standings, and will stay out of them.")]]
      : changeTable(changes, context)),
  ];
}

/** Each run's failure. A live run has none on record yet, so a retry or error in its last output is shown instead. */
function failures({ entries }: Round, { feed, width }: Context): Line[] {
  const lines = entries.flatMap(({ name, runId, failure }) => {
    const { last } = feed.output(runId);
    const trouble = last?.kind === "retry" || last?.kind === "error" ? warn(`${last.kind}: ${last.text}`) : null;
    const sign = failure ? evidence(failure) : trouble;
    return sign ? [truncate([plain(`${name}  `), sign], width)] : [];
  });
  return lines.length > 0 ? lines : [[dim("No run reported a failure.")]];
}

function changeTable(changes: StandingChange[], { status, width }: Context): Line[] {
  const columns: Column<StandingChange>[] = [
    { title: "Standings", cell: ({ agent, name }) => toneOf(status, agent)(name) },
    { title: "Profit now", align: "right", cell: ({ profitBefore }) => formatSigned(profitBefore) },
    { title: "After", align: "right", cell: ({ profitAfter }) => formatSigned(profitAfter) },
    {
      title: "Change",
      align: "right",
      cell: ({ profitBefore, profitAfter }) =>
        bySign(profitAfter - profitBefore)(formatSigned(profitAfter - profitBefore)),
    },
    {
      title: "Rank",
      cell: (change) => (change.rankBefore === change.rankAfter ? dim : warn)(rankChangeWords(change)),
    },
  ];
  return tableLines(changes, columns, width);
}
