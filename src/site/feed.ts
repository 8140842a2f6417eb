// The Atom feed. It names no pick, because a reader's copy could not be withdrawn if the round were voided.
import { isoOf, secondMs } from "../contract/units.js";
import { formatLongDate } from "../text/calendar.js";
import { cleanMarkup } from "../text/clean.js";
import { incidentAnchor, monthPath, roundPath, sitePaths, sweepPath } from "./paths.js";
import type { Masthead, Publication } from "./publication.js";
import type { SiteFile } from "./site-file.js";
import { counted, roundResultWords } from "./words.js";

const mostEntries = 50;
const signature = '<?xml version="1.0" encoding="utf-8"?>\n<!-- Written by Pitboss, which replaces this file. -->\n';

interface Entry {
  /** It must not change when the site moves. */
  id: string;
  title: string;
  summary: string;
  path: string;
  at: number;
}

export function feedFile(publication: Publication, verdict: string): SiteFile {
  const { masthead, updatedAt } = publication;
  const entries = entriesOf(publication)
    .sort((left, right) => right.at - left.at)
    .slice(0, mostEntries);
  const at = entries[0]?.at ?? updatedAt;
  return {
    path: sitePaths.feed,
    inputs: [masthead, verdict, at, entries],
    signature,
    text: () => signature + cleanMarkup(feedText(masthead, verdict, at, entries)),
  };
}

function entriesOf({ days, rounds, incidents }: Publication): Entry[] {
  return [
    ...days.slice(-mostEntries).map(({ seal, results }) => ({
      id: `sweep:${seal.sha256}`,
      title: `The forecasts of ${formatLongDate(seal.date)}`,
      summary: `${results.void ? "Void. " : ""}${counted(seal.forecasts, "forecast")} on ${counted(results.markets.length, "question")}, sealed with SHA-256 ${seal.sha256}.`,
      path: sweepPath(seal.date),
      at: seal.sealed_at,
    })),
    ...rounds
      .filter(({ state }) => state !== "running")
      .map((round) => ({
        id: `round:${round.round_id}:${round.started_at}`,
        title: `Round ${round.round_id}: ${round.question}`,
        summary: round.winner === null ? `${roundResultWords(round)}.` : `The result was ${round.winner}.`,
        path: roundPath(round.round_id),
        at: round.resolved_at ?? round.ended_at ?? round.started_at,
      })),
    ...incidents.slice(-mostEntries).map(({ id, date, title, what, opened_at }) => ({
      id: `incident:${id}:${opened_at}`,
      title: `Incident: ${title}`,
      summary: what,
      path: `${monthPath("incidents", date.slice(0, 7))}#${incidentAnchor(id)}`,
      at: opened_at,
    })),
  ];
}

function feedText(
  { benchmark, rehearsal, operator, rootAddress }: Masthead,
  verdict: string,
  at: number,
  entries: Entry[],
): string {
  const element = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;
  const link = (rel: string, path: string): string =>
    `<link rel="${rel}" href="${escaped((rootAddress ?? "") + path)}"/>`;
  const updated = (time: number): string => element("updated", isoOf(time * secondMs));
  const marked = (text: string): string => (rehearsal ? `Rehearsal: ${text}` : text);
  return [
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element("id", rootAddress ?? `urn:pitboss:${rehearsal ? "rehearsal" : "benchmark"}`),
    element("title", marked(benchmark)),
    element("subtitle", verdict),
    `<author>${element("name", operator ?? benchmark)}</author>`,
    updated(at),
    link("self", sitePaths.feed),
    link("alternate", sitePaths.home),
    ...entries.map(
      (entry) =>
        `<entry>${element("id", `urn:pitboss:${entry.id}`)}${element("title", marked(entry.title))}${updated(entry.at)}` +
        `${link("alternate", entry.path)}${element("summary", entry.summary)}</entry>`,
    ),
    "</feed>\n",
  ].join("\n");
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
