import type { SearchAnswer, SearchHit } from "../../contract/search.js";
import { phrases } from "../../text/phrases.js";
import { hitKindWords, noHitWords, roundOrSweepWords, scopeWords } from "../../text/search.js";
import { paragraphs } from "./layout.js";
import { wrapped } from "./wrapped.js";

export function describeHits(hits: SearchHit[], scope: SearchAnswer["scope"], typed: string): string {
  const list = hits.map((hit) => `${wrapped(headingOf(hit))}\n${wrapped(hit.excerpt, "  ")}`);
  return paragraphs(
    list.join("\n") || wrapped(noHitWords(typed)),
    wrapped(scopeWords(scope)),
    hits.length > 0 && "`pitboss market ID` and `pitboss transcript RUN` show the rest.",
  );
}

function headingOf(hit: SearchHit): string {
  const { date, kind, agent, runId, marketId } = hit;
  const [run, market] = [runId !== null && `run ${runId}`, marketId !== null && `market ${marketId}`];
  return phrases(date, hitKindWords[kind], agent, run, roundOrSweepWords(hit), market);
}
