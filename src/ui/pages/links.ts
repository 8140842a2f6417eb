// The way from a row to the thing that it names.

import type { Incident } from "../../contract/records.js";
import type { UsingRun } from "../../contract/sources.js";
import type { Need } from "../../text/digest.js";
import { textOf } from "../layout/line.js";
import type { Paragraph } from "../layout/paragraph.js";
import type { Route, RunRoute, Target } from "./page.js";

type Links = Pick<Target, "opens" | "marketPage">;

/** The codes of incidents whose `date` is that of a sweep which was never kept. */
const codesWithoutSweep = ["sweep_discarded", "sweep_without_markets"];

/** A row of text. Enter leads to what it names, or else to the whole of the text. */
export function readable(title: string, paragraphs: Paragraph[], links: Links): Target {
  const inFull: Route = { name: "text", title, paragraphs };
  return {
    ...links,
    opens: links.opens ?? inFull,
    inFull,
    copies: () => paragraphs.map(({ lead, body }) => textOf([...lead, ...body])).join("\n"),
  };
}

export function runRoute({ runId, roundId, date }: Omit<UsingRun, "agent">, at?: RunRoute["at"]): RunRoute {
  return { name: "run", runId, play: roundId === null ? { date } : { roundId }, at };
}

export function incidentLinks({ roundId, code, params }: Incident): Links {
  const field = (name: string): string | undefined => {
    const value = params?.[name];
    return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
  };
  const path = field("path");
  if (path) return auditLinks(path);
  const date = codesWithoutSweep.includes(code ?? "") ? undefined : field("date");
  return linksOf(roundId?.toString() ?? field("round_id"), date, field("market_id"));
}

/** The subject of an audit entry is public text, which is all that the ledger keeps of it. */
export function auditLinks(subject: string): Links {
  return linksOf(
    /^(?:round |transcripts\/)(\d+)(?:$|\/)/.exec(subject)?.[1],
    /(?:sweep of |^transcripts\/sweep\/)(\d{4}-\d\d-\d\d)(?:$|\/)/.exec(subject)?.[1],
    /^market (.+?)(?: in the sweep of \S+)?$/.exec(subject)?.[1],
  );
}

/** The engine's lines about a play start with its name. */
export function logLinks(text: string): Links {
  return linksOf(/^round (\d+)\b/.exec(text)?.[1], /^sweep of (\d{4}-\d\d-\d\d)\b/.exec(text)?.[1], undefined);
}

export function warningLinks({ review, about }: Need): Links {
  if (review) return { opens: { name: "review", runId: review.runId } };
  switch (about?.kind) {
    case "sweep-run":
      return { opens: runRoute({ ...about, roundId: null }) };
    case "agent":
      return { opens: { name: "agent", agent: about.agent } };
    case "sources":
      return { opens: { name: "sources", runId: about.runId } };
    case "cost":
      return { opens: { name: "Cost" } };
    default:
      return {};
  }
}

function linksOf(roundId: string | undefined, date: string | undefined, marketId: string | undefined): Links {
  if (roundId) return { opens: { name: "round", roundId: Number(roundId) }, marketPage: marketId };
  if (marketId) return { opens: { name: "market", conditionId: marketId }, marketPage: marketId };
  return date ? { opens: { name: "sweep", date } } : {};
}
