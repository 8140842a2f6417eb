import type { SearchAnswer, SearchHit } from "../../contract/search.js";
import { formatCount } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { phrases } from "../../text/phrases.js";
import { hitKindWords, indexingWords, noHitWords, roundOrSweepWords, scopeWords } from "../../text/search.js";
import { spellingsIn, wordsOf } from "../../text/words.js";
import { highlight } from "../layout/fit.js";
import { dim, heading, joined, type Line, plain, spaces, strong, warn } from "../layout/line.js";
import { layOut, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, table } from "../layout/table.js";
import { runRoute } from "./links.js";
import { type Context, type Page, type SearchRoute, sectionOf, type Target, whenLoaded } from "./page.js";
import { agentColumn, agentName } from "./record-spans.js";

/** A page is built again each second, and marking is the dear part of a row. */
const markedExcerpts = new WeakMap<SearchHit, Line>();

export function searchPage({ text, agent }: SearchRoute, context: Context): Page {
  const { queries, status, limit, width } = context;
  // The answer stands while the operator reads it, whatever is played meanwhile.
  return whenLoaded(queries.readCached(String(limit), "search", { text, agent, limit }), (answer) => {
    const { hits } = answer;
    const words = wordsOf(text);
    const columns: Column<SearchHit>[] = [
      { title: heads.date, cell: ({ date }) => dim(date) },
      agentColumn(context),
      {
        title: "In",
        cell: ({ kind, isVoid }) => joined([dim(hitKindWords[kind]), warn(isVoid ? "void" : "")], spaces(1)),
      },
      { title: "Text", shrinksTo: 40, cell: (hit) => markedExcerpt(hit, words) },
    ];
    const section = sectionOf("", table(hits, columns, width), {
      id: ({ kind, conditionId, runId }) => `${kind} ${conditionId} ${runId}`,
      target: (hit) => hitTarget(hit, text),
      detail: (hit) => [paragraph(dim(placeWords(hit))), paragraph(markedExcerpt(hit, words))],
    });
    const hasMore = hits.length >= limit;
    const found = hasMore ? `the newest ${hits.length} hits` : formatCount(hits.length, "hit");
    const whose = agent ? ` by ${agentName(status, agent).text}` : "";
    const title = [heading("Search"), dim(`  ${found}${whose} for `), strong(text)];
    return {
      kind: "list",
      intro: [title, ...layOut(notesOn(answer, text), width)],
      sections: [{ ...section, hasMore }],
    };
  });
}

function notesOn({ hits, scope, indexing }: SearchAnswer, text: string): Paragraph[] {
  const progress = indexing ? [paragraph(warn(indexingWords(indexing)))] : [];
  if (hits.length > 0 || indexing) return progress;
  return [paragraph(), paragraph(noHitWords(text)), paragraph(scopeWords(scope))];
}

function hitTarget({ kind, conditionId, runId, roundId, date, eventIndex }: SearchHit, term: string): Target {
  const marketPage = conditionId ?? undefined;
  if (kind === "transcript" && runId !== null)
    return { marketPage, opens: runRoute({ runId, roundId, date }, { eventIndex: eventIndex ?? 0, term }) };
  return { marketPage, opens: marketPage ? { name: "market", conditionId: marketPage } : undefined };
}

function placeWords(hit: SearchHit): string {
  const { runId, marketId } = hit;
  return phrases(
    runId !== null && `run ${runId}`,
    runId !== null && roundOrSweepWords(hit),
    marketId && `market ${marketId}`,
  );
}

function markedExcerpt(hit: SearchHit, words: string[]): Line {
  const line =
    markedExcerpts.get(hit) ??
    spellingsIn(hit.excerpt, words).reduce((marked, spelling) => highlight(marked, spelling), [plain(hit.excerpt)]);
  markedExcerpts.set(hit, line);
  return line;
}
