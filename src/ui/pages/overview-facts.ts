// The lines above the overview's table, cut to the rows that the table leaves.

import type { Digest } from "../../contract/digest.js";
import type { Standings } from "../../contract/standings.js";
import type { SelfCheck, Status } from "../../contract/status.js";
import { dateOf, dayMs } from "../../contract/units.js";
import { formatShortDate } from "../../text/calendar.js";
import { happenedWords, needsOf, recordWords } from "../../text/digest.js";
import { formatCount, formatTime } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { budgetWords } from "../../text/money.js";
import { operatorVoidsWords } from "../../text/operator-voids.js";
import { phrases } from "../../text/phrases.js";
import { preSeasonWords } from "../../text/standings.js";
import { selfCheckResultWords, selfCheckTimesWords, selfCheckWord, upcomingWords } from "../../text/status.js";
import type { QueryResult } from "../data/queries.js";
import { fit, truncate, wrap } from "../layout/fit.js";
import { bad, bold, dim, joined, type Line, plain, type Span, strong, warn } from "../layout/line.js";
import { type Cell, toLine } from "../layout/table.js";
import type { Context } from "./page.js";
import { needsLabel, needTone, reviewPrompt } from "./record-spans.js";

interface OverviewReports {
  digest: QueryResult<Digest>;
  standings: QueryResult<Standings> | null;
}

/** From the rows that are always shown to those that a short window loses first. */
const worths = ["vital", "useful", "extra", "spacing"] as const;
type Worth = (typeof worths)[number];

interface Fact {
  label: Span;
  body: Line;
  /** The worth of each row that the fact may take. What does not fit in them is cut. */
  rows: Worth[];
}

const labelWidth = 16;
const mostNeeds = 6;
const weekdays = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
const blank = fact("", "", "spacing");

export function overviewFacts({ digest, standings }: OverviewReports, context: Context, height: number): Line[] {
  const { status, nowMs } = context;
  const isFailing = [status.stamps, status.publishing].some((delivery) => delivery?.lastError);
  const facts = [
    ...sinceFacts(digest, context),
    ...needFacts(status, nowMs),
    blank,
    ...outlookFacts(status, nowMs),
    ...selfCheckFacts(status.selfCheck, nowMs),
    fact("Record", (isFailing ? warn : plain)(recordWords({ ...status, nowMs })), "vital", "useful"),
    fact("Budget", budgetWords(status.budget, digest.value), "vital", "useful"),
    ...standingsFacts(standings),
    blank,
  ];
  return fitted(facts, context.width, height);
}

function fact(label: string | Span, body: Cell, ...rows: Worth[]): Fact {
  return { label: typeof label === "string" ? dim(label) : label, body: toLine(body), rows };
}

function sinceFacts({ value, error }: QueryResult<Digest>, { sinceMs, nowMs }: Context): Fact[] {
  const isThisWeek = nowMs - sinceMs < 6 * dayMs;
  const since = isThisWeek
    ? `${weekdays[new Date(sinceMs).getUTCDay()]} ${formatTime(sinceMs).slice(0, 5)}`
    : formatShortDate(dateOf(sinceMs)).replace(/ \d+$/, nowMs - sinceMs < 300 * dayMs ? "" : "$&");
  const happened = value ? plain(happenedWords(value)) : dim("…");
  const past = value?.pastIncidents ?? [];
  return [
    fact(`Since ${since}`, error === null ? happened : bad(error), "vital", "vital"),
    ...(value?.cliChanges.length ? [fact("New CLI", value.cliChanges.toReversed().join(" "), "useful", "extra")] : []),
    ...(past.length > 0 ? [fact("Over by now", dim(phrases(...past)), "extra", "extra")] : []),
  ];
}

function needFacts(status: Status, nowMs: number): Fact[] {
  const needs = needsOf(status);
  const acknowledged = status.warnings.filter((warning) => warning.acknowledged).length;
  const aside = acknowledged > 0 && `${formatCount(acknowledged, "warning")} acknowledged, in 6 Incidents`;
  if (needs.length === 0) return [fact("Needs you", dim(phrases("nothing", aside)), "vital")];
  const listed = needs.length > mostNeeds ? needs.slice(0, mostNeeds - 1) : needs;
  const facts = listed.map((need, index) => {
    const body = [needTone(need)(need.title), plain(`: ${reviewPrompt(need, nowMs) ?? need.detail}`)];
    return fact(index === 0 ? bold(needsLabel(needs)) : "", body, "vital", "useful", "extra");
  });
  const rest = needs.length - listed.length;
  return rest > 0 ? [...facts, fact("", warn(`and ${rest} more, in 6 Incidents`), "vital")] : facts;
}

function outlookFacts({ finished, nextRound, nextSweep }: Status, nowMs: number): Fact[] {
  if (finished) return [fact("Next", [strong("The rehearsal is over."), dim(" Standings has the result.")], "vital")];
  return [
    fact(heads.nextRound, upcomingWords(nextRound, nowMs), "vital", "extra"),
    // The header has its time.
    fact(heads.nextSweep, upcomingWords(nextSweep, nowMs), "extra", "extra"),
  ];
}

function selfCheckFacts(selfCheck: SelfCheck | null, nowMs: number): Fact[] {
  if (!selfCheck)
    return [fact(heads.selfCheck, dim(phrases(selfCheckWord(null), "runs before the next play")), "extra")];
  const result = joined([
    (selfCheck.ok ? plain : bad)(selfCheckResultWords(selfCheck)),
    dim(selfCheckTimesWords(selfCheck, nowMs)),
  ]);
  return [
    fact(heads.selfCheck, result, selfCheck.ok ? "extra" : "useful"),
    ...selfCheck.checks
      .filter(({ ok }) => !ok)
      .map(({ name, detail, remedy }) =>
        fact(`  ${name}`, joined([bad(detail), plain(remedy ?? "")]), "useful", "extra", "extra"),
      ),
  ];
}

function standingsFacts(standings: QueryResult<Standings> | null): Fact[] {
  if (standings?.error) return [fact("Standings", bad(`Not up to date: ${standings.error}`), "useful", "extra")];
  const caveat = standings?.value && (preSeasonWords(standings.value) || operatorVoidsWords(standings.value));
  return caveat ? [fact("Standings", caveat, "useful", "extra", "extra")] : [];
}

/** Hands out the rows by worth, and within one worth from the top. */
function fitted(facts: Fact[], width: number, height: number): Line[] {
  const bodyWidth = width - labelWidth;
  const wrapped = facts.map((each) => ({ ...each, lines: wrap(each.body, bodyWidth), granted: 0 }));
  let spare = height;
  for (const worth of worths) {
    for (const each of wrapped) {
      while (
        each.rows[each.granted] === worth &&
        each.granted < each.lines.length &&
        (spare > 0 || worth === "vital")
      ) {
        each.granted++;
        spare--;
      }
    }
  }
  return wrapped.flatMap(({ label, lines, granted }) =>
    lines.slice(0, granted).map((line, row) => {
      const next = row === granted - 1 ? lines[granted] : undefined;
      const body = next ? truncate([...line, plain(" "), ...next], bodyWidth) : line;
      return [...fit(row === 0 ? [label] : [], labelWidth - 1), plain(" "), ...body];
    }),
  );
}
